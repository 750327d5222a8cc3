#include "sim/model/subgrid/pixel_reach.hpp"

#include <cmath>
#include <queue>
#include <unordered_map>

#include "sim/model/lines.hpp"

namespace swsim {
namespace {

/// A priority flood from the cells' hubs (Barnes et al. 2014), in which levees raise the edges between
/// pixels.
class PixelFlood {
 public:
  PixelFlood(const PixelPatch& patch, const std::vector<Levee>& levees, const Grid& grid)
      : patch_(patch), pixels_(grid.refined(patch.box, patch.n)) {
    pixels_.periodic_x = pixels_.periodic_y = false;
    const auto in_pixels = [&](Position place) {
      return Position{(place.x - patch.box.west) * patch.n, (place.y - patch.box.south) * patch.n};
    };
    for (const Levee& levee : levees) {
      for (std::size_t n = 1; n < levee.points.size(); ++n) {
        const auto& [from, from_m] = levee.points[n - 1];
        const auto& [to, to_m] = levee.points[n];
        for (const Crossing& crossing : crossings_of(in_pixels(from), in_pixels(to), pixels_)) {
          double& crest_m =
              crests_m_.try_emplace(edge_of(crossing.cell, crossing.direction), -HUGE_VAL).first->second;
          crest_m = std::max(crest_m, std::lerp(from_m, to_m, crossing.along));
        }
      }
    }
  }

  /// From the hub of each cell of `cells`, through their pixels alone.
  void spread(CellBox cells, PixelReach::Way PixelReach::*way, std::vector<PixelReach>& reach,
              const std::function<double(CellIndex)>& ground_m = {}) {
    const int n = patch_.n;
    const CellBox within{(cells.west - patch_.box.west) * n, (cells.east - patch_.box.west) * n,
                         (cells.south - patch_.box.south) * n, (cells.north - patch_.box.south) * n};
    const auto not_below_ground = [&](CellIndex cell, double level_m) {
      return std::fmax(level_m, ground_m ? ground_m(cell) : NAN);
    };
    const auto offer = [&](CellIndex pixel, CellIndex cell, double level_m) {
      const std::size_t index = pixels_.index(pixel);
      level_m = std::max(level_m, patch_.height_m[index]);
      if (level_m < (reach[index].*way).sill_m) {
        reach[index].*way = {cell, level_m};
        front_.emplace(level_m, offers_++, index);
      }
    };
    for (int j = cells.south; j < cells.north; ++j) {
      for (int i = cells.west; i < cells.east; ++i) {
        patch_.copy_cell({i, j}, heights_m_);
        const CellIndex hub = hub_of(heights_m_, n);
        offer({(i - patch_.box.west) * n + hub.i, (j - patch_.box.south) * n + hub.j}, {i, j},
              not_below_ground({i, j}, -HUGE_VAL));
      }
    }
    while (!front_.empty()) {
      const auto [level_m, order, index] = front_.top();
      front_.pop();
      const CellIndex at = pixels_.cell_at(index);
      for (const auto [east, north] : {CellIndex{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const CellIndex next{at.i + east, at.j + north};
        if (next.i >= within.west && next.i < within.east && next.j >= within.south &&
            next.j < within.north) {
          PixelReach::Way from{(reach[index].*way).cell, level_m};
          if (!is_near(next, from.cell)) {  // the pixel's own cell carries on from here
            from = reach[index].own;
            from.sill_m = not_below_ground(from.cell, std::max(from.sill_m, level_m));
          }
          offer(next, from.cell,
                std::max(from.sill_m, crest_m(east + north > 0 ? next : at, std::abs(north))));
        }
      }
    }
  }

 private:
  /// Whether the pixel lies in the cell or in one of the eight around it.
  bool is_near(CellIndex pixel, CellIndex cell) const {
    return std::abs(patch_.box.west + pixel.i / patch_.n - cell.i) <= 1 &&
           std::abs(patch_.box.south + pixel.j / patch_.n - cell.j) <= 1;
  }
  std::size_t edge_of(CellIndex pixel, int direction) const { return 2 * pixels_.index(pixel) + direction; }
  double crest_m(CellIndex pixel, int direction) const {
    const auto found = crests_m_.find(edge_of(pixel, direction));
    return found == crests_m_.end() ? -HUGE_VAL : found->second;
  }

  using Offer = std::tuple<double, std::size_t, std::size_t>;  ///< at one level, the nearest hub comes first

  const PixelPatch& patch_;
  Grid pixels_;
  std::unordered_map<std::size_t, double> crests_m_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> front_;
  std::size_t offers_ = 0;
  Field heights_m_;
};

}  // namespace

std::vector<PixelReach> reach_of_pixels(const PixelPatch& patch, const std::vector<Levee>& levees,
                                        const Grid& grid, const std::function<double(CellIndex)>& ground_m) {
  std::vector<PixelReach> reach(patch.height_m.size(), {{{}, HUGE_VAL}, {{}, HUGE_VAL}});
  PixelFlood flood(patch, levees, grid);
  for (int j = patch.box.south; j < patch.box.north; ++j) {
    for (int i = patch.box.west; i < patch.box.east; ++i) {
      flood.spread({i, i + 1, j, j + 1}, &PixelReach::own, reach);
    }
  }
  flood.spread(patch.box, &PixelReach::other, reach, ground_m);
  return reach;
}

CellBox with_rim(CellBox box, const Grid& grid) {
  return {std::max(box.west - 1, 0), std::min(box.east + 1, grid.nx), std::max(box.south - 1, 0),
          std::min(box.north + 1, grid.ny)};
}

}  // namespace swsim
