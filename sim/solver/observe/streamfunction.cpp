#include "sim/solver/observe/streamfunction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/model/sponge.hpp"

namespace swsim {
namespace {

/// Disjoint sets, each of which is known by its lowest element.
class CornerSets {
 public:
  explicit CornerSets(int count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  int root_of(int corner) {
    while (parent_[corner] != corner) {
      corner = parent_[corner] = parent_[parent_[corner]];
    }
    return corner;
  }
  void join(int one, int other) {
    const auto [low, high] = std::minmax({root_of(one), root_of(other)});
    parent_[high] = low;
  }

 private:
  std::vector<int> parent_;
};

}  // namespace

bool Streamfunction::is_land(int i, int j) const {
  const int nx = grid_.nx;
  const int ny = grid_.ny;
  const bool in_wall = (i < 0 && sides_.west == Side::wall) || (i == nx && sides_.east == Side::wall) ||
                       (j < 0 && sides_.south == Side::wall) || (j == ny && sides_.north == Side::wall);
  return in_wall || !bed_->is_wet(grid_.index(std::clamp(i, 0, nx - 1), std::clamp(j, 0, ny - 1)));
}

Streamfunction::Nodes Streamfunction::number_nodes() const {
  const int nx = grid_.nx;
  const int ny = grid_.ny;
  CornerSets sets(corner(nx, ny) + 1);
  for (int j = 0; j <= ny; ++j) {
    for (int i = 0; i <= nx; ++i) {
      if (j < ny && (is_land(i - 1, j) || is_land(i, j))) {
        sets.join(corner(i, j), corner(i, j + 1));
      }
      if (i < nx && (is_land(i, j - 1) || is_land(i, j))) {
        sets.join(corner(i, j), corner(i + 1, j));
      }
    }
  }
  // ψ comes back to its value around a periodic direction only if a wall stops all net flow across it.
  for (int j = 0; j <= ny && grid_.periodic_x && (sides_.south == Side::wall || sides_.north == Side::wall);
       ++j) {
    sets.join(corner(0, j), corner(nx, j));
  }
  for (int i = 0; i <= nx && grid_.periodic_y && (sides_.west == Side::wall || sides_.east == Side::wall);
       ++i) {
    sets.join(corner(i, 0), corner(i, ny));
  }
  Nodes nodes;
  for (int n = 0; n <= corner(nx, ny); ++n) {
    const int root = sets.root_of(n);
    nodes.of_corner.push_back(root == n ? static_cast<int>(nodes.places.size()) : nodes.of_corner[root]);
    if (root == n) {
      nodes.places.push_back({n % (nx + 1), n / (nx + 1)});
    }
  }
  return nodes;
}

void Streamfunction::for_each_face(const auto& visit) const {
  // Water enters and leaves within the zones of open sides, so the faces there count for little. The
  // outermost are closed, and take the transport of the next.
  constexpr double zone_weight = 1e-3;
  const CellBox interior = interior_block(sides_, grid_);
  const auto holder = [](int face, int cells, bool periodic) {
    return periodic ? face % cells : std::clamp(face, 1, cells - 1);
  };
  // The face on a periodic side comes twice.
  const auto share = [](int face, int cells, bool periodic) {
    return periodic && face % cells == 0 ? 0.5 : 1;
  };
  const auto offer = [&](const Face& face) {
    if (face.link.from != face.link.to) {
      visit(face);
    }
  };
  const double dy_m = grid_.dy_m();
  for (int j = 0; j <= grid_.ny; ++j) {
    const double dx_m = grid_.dx_m(std::min(j, grid_.ny - 1));
    const double dx_south_m = grid_.dx_south_m(j);
    for (int i = 0; i <= grid_.nx; ++i) {
      const bool inside =
          i >= interior.west && i <= interior.east && j >= interior.south && j <= interior.north;
      const double weight = inside ? 1 : zone_weight;
      const int node = nodes_.of_corner[corner(i, j)];
      if (j < grid_.ny) {
        offer({{nodes_.of_corner[corner(i, j + 1)], node,
                weight * share(i, grid_.nx, grid_.periodic_x) * dx_m / dy_m},
               grid_.index(holder(i, grid_.nx, grid_.periodic_x), j),
               true,
               dy_m});
      }
      if (i < grid_.nx) {
        offer({{node, nodes_.of_corner[corner(i + 1, j)],
                weight * share(j, grid_.ny, grid_.periodic_y) * dy_m / dx_south_m},
               grid_.index(i, holder(j, grid_.ny, grid_.periodic_y)),
               false,
               dx_south_m});
      }
    }
  }
}

GraphPoisson Streamfunction::equations() const {
  std::vector<GraphPoisson::Link> links;
  for_each_face([&](const Face& face) { links.push_back(face.link); });
  std::vector<int> corners(nodes_.places.size());
  for (const int node : nodes_.of_corner) {
    ++corners[node];
  }
  return {nodes_.places, links, static_cast<int>(std::ranges::max_element(corners) - corners.begin())};
}

Streamfunction::Streamfunction(Grid grid, const BoundarySettings& sides, SharedBed bed)
    : grid_(std::move(grid)),
      sides_(sides),
      bed_(std::move(bed)),
      nodes_(number_nodes()),
      poisson_(equations()) {}

Field Streamfunction::of(const Field& eastward, const Field& northward) const {
  Field sources(nodes_.places.size());
  for_each_face([&](const Face& face) {
    const double pull = face.link.weight * face.length_m * (face.is_west ? eastward : northward)[face.cell];
    sources[face.link.to] += pull;
    sources[face.link.from] -= pull;
  });
  const Field at_nodes = poisson_.solve(sources);
  const auto at = [&](int i, int j) { return at_nodes[nodes_.of_corner[corner(i, j)]]; };
  Field centred(grid_.cell_count());
  for (std::size_t cell = 0; cell < centred.size(); ++cell) {
    const auto [i, j] = grid_.cell_at(cell);
    centred[cell] =
        bed_->is_wet(cell) ? (at(i, j) + at(i + 1, j) + at(i, j + 1) + at(i + 1, j + 1)) / 4 : std::nan("");
  }
  return centred;
}

}  // namespace swsim
