#include <algorithm>
#include <cmath>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"

namespace swsim::config {
namespace {

/// Holds both kinds of grid while the keys are read, since the keys themselves tell which kind is meant.
struct GridDraft {
  PlaneSettings plane;
  SphereSettings sphere;
  bool spherical = false;
};

void order_longitudes(std::array<double, 2>& lon) {
  constexpr double widest_wrap_deg = 270;  // a wider region more likely has its edges swapped
  if (lon[1] < lon[0] && lon[1] + 360 - lon[0] <= widest_wrap_deg) {
    lon[1] += 360;
  }
  if (lon[1] <= lon[0]) {
    throw InputError("give the west edge first; to go on eastward round the globe, write [{}, {}]", lon[0],
                     lon[1] + 360);
  }
  if (lon[1] - lon[0] > 360 + 1e-9) {
    throw InputError("the edges are more than 360° apart; bring them closer");
  }
}

void check_latitudes(const std::array<double, 2>& lat) {
  if (lat[1] <= lat[0]) {
    throw InputError("give the south edge first, and a north edge above it");
  }
  if (lat[0] == -90 || lat[1] == 90) {
    throw InputError("cells have no width at a pole; stop short of it");
  }
}

void check_whole_cells(const std::array<double, 2>& edges, double resolution_deg, const Place& place) {
  if (!place.problems.clear_of({place.key, "grid.resolution"})) {
    return;
  }
  const double cells = (edges[1] - edges[0]) / resolution_deg;
  const double whole = std::round(cells);
  if (whole < min_cells_a_side || whole > max_cells_a_side) {
    place.problems.add(place.key,
                       fmt::format("spans {:g} cells, but must span {} to {}; change grid.resolution", cells,
                                   min_cells_a_side, max_cells_a_side));
  } else if (std::abs(cells - whole) > 1e-3) {
    place.problems.add(place.key,
                       fmt::format("spans {:.8g} cells, not a whole number; end it at {:.10g}, or change "
                                   "grid.resolution, which may be a fraction such as 1/12",
                                   cells, edges[0] + whole * resolution_deg));
  }
}

Value origin_pair(Position& origin_m) {
  constexpr Measure measure{Dimension::length, {-1e9, 1e9}};
  return {"pair: length",
          [&origin_m, measure](const Node& node, const Place&) {
            const auto [x, y] = read_pair(node, measure);
            origin_m = {x, y};
          },
          [&origin_m, measure] {
            return numbers_node(std::array{origin_m.x, origin_m.y}, measure);
          }};
}

Value grid_keys(GridDraft& draft) {
  const Condition if_plane{"on a plane", [&draft] { return !draft.spherical; }};
  const Condition if_sphere{"on a sphere", [&draft] { return draft.spherical; }};
  constexpr Measure cell_size{Dimension::length, {0, 1e7, true}};
  auto& plane = draft.plane;
  auto& sphere = draft.sphere;
  const Value lon = then(edge_pair(sphere.lon_deg, Hemispheres::east_west, {-360, 720}),
                         [&sphere](const Node&, const Place&) { order_longitudes(sphere.lon_deg); });
  const Value lat = then(edge_pair(sphere.lat_deg, Hemispheres::north_south, {-90, 90}),
                         [&sphere](const Node&, const Place&) { check_latitudes(sphere.lat_deg); });
  return section({
      {"nx", count(plane.nx, min_cells_a_side, max_cells_a_side), "cells from west to east", required,
       if_plane},
      {"ny", count(plane.ny, min_cells_a_side, max_cells_a_side), "cells from south to north", required,
       if_plane},
      {"dx", number(plane.dx_m, cell_size), "width of a cell", required, if_plane},
      {"dy", number(plane.dy_m, cell_size), "height of a cell", "dx", if_plane},
      {"origin", origin_pair(plane.origin_m),
       "x and y of the south-west corner, in the coordinates of files, formulas, stations and tracks", "",
       if_plane},
      {"crs", free_text(plane.crs), "the map projection of x and y, as EPSG:32617",
       "that of the relief's file", if_plane},
      {"f0", number(plane.f0_per_s, {}), "Coriolis parameter halfway up the grid, 1/s", "", if_plane},
      {"beta", number(plane.beta_per_m_s, {}), "its northward gradient, 1/(m s)", "", if_plane},
      {"lon", lon, "west and east edge; [170, -170] crosses the date line", required, if_sphere},
      {"lat", lat, "south and north edge, short of the poles", required, if_sphere},
      {"resolution", number(sphere.resolution_deg, {Dimension::angle, positive}),
       "size of a cell, which must divide both extents", required, if_sphere},
  });
}

}  // namespace

Value grid_section(Settings& settings) {
  const auto draft = std::make_shared<GridDraft>();
  if (const auto* sphere = std::get_if<SphereSettings>(&settings.grid)) {
    *draft = {{}, *sphere, true};
  } else {
    draft->plane = std::get<PlaneSettings>(settings.grid);
  }
  Value grid = grid_keys(*draft);
  grid.read = [draft, read_keys = grid.read](const Node& node, const Place& place) {
    draft->spherical = node.find("lon") != nullptr || node.find("lat") != nullptr;
    read_keys(node, place);
    if (draft->spherical) {
      check_whole_cells(draft->sphere.lon_deg, draft->sphere.resolution_deg, place.inside("lon"));
      check_whole_cells(draft->sphere.lat_deg, draft->sphere.resolution_deg, place.inside("lat"));
      place.settings.grid = draft->sphere;
      return;
    }
    if (node.find("dy") == nullptr) {
      draft->plane.dy_m = draft->plane.dx_m;
    }
    place.settings.grid = draft->plane;
  };
  return grid;
}

}  // namespace swsim::config
