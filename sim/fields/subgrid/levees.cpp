#include "sim/fields/subgrid/levees.hpp"

#include <cmath>

#include "sim/fields/field_request.hpp"
#include "sim/io/tables/line_files.hpp"
#include "sim/model/places.hpp"

namespace swsim {

std::vector<Levee> levees_of(const BathymetrySettings& settings, const Grid& grid) {
  std::vector<Levee> levees;
  for (const LeveeSettings& given : settings.levees) {
    const auto read = [&] {
      return given.file.empty() ? std::vector<std::vector<LinePoint>>{given.points}
                                : read_levee_lines(given, grid);
    };
    for (const auto& line : with_context("bathymetry.levees." + given.name, read)) {
      const bool is_ring = line.size() > 2 && line.front().position == line.back().position;
      Levee levee{given.name, {}, given.efficiency, given.closed_s, given.polder.value_or(is_ring)};
      for (const auto& [position, height_m] : line) {
        levee.points.push_back(
            {in_cells(position, grid), height_m.value_or(given.crest_m.value_or(0)) - settings.sea_level_m});
      }
      levees.push_back(std::move(levee));
    }
  }
  return levees;
}

bool passes_between_cells(const LeveeSettings& levee, const Grid& grid) {
  BathymetrySettings alone;
  alone.levees = {levee};
  return std::ranges::any_of(levees_of(alone, grid), [&](const Levee& line) {
    return std::ranges::adjacent_find(line.points, [&](const Levee::Point& from, const Levee::Point& to) {
             return !crossings_of(from.place, to.place, grid).empty();
           }) != line.points.end();
  });
}

LeveesByFace levees_on_faces(const std::vector<Levee>& levees, const Grid& grid, const PlaceInCell& hub_in) {
  LeveesByFace faces;
  std::map<std::string, bool> raises_any;
  for (const Levee& levee : levees) {
    bool& raises = raises_any[levee.name];
    for (std::size_t n = 1; n < levee.points.size(); ++n) {
      const auto& [from, from_m] = levee.points[n - 1];
      const auto& [to, to_m] = levee.points[n];
      for (const Crossing& crossing : crossings_of(from, to, grid, hub_in)) {
        // A staircase of faces is longer than the slanting levee that it stands for.
        const double east_m = std::abs(to.x - from.x) * grid.dx_m(crossing.cell.j);
        const double north_m = std::abs(to.y - from.y) * grid.dy_m();
        faces[{crossing.direction, grid.index(crossing.cell)}].push_back(
            {&levee, std::lerp(from_m, to_m, crossing.along),
             levee.efficiency * std::hypot(east_m, north_m) / (east_m + north_m)});
        raises = true;
      }
    }
  }
  for (const auto& [name, raises] : raises_any) {
    if (!raises) {
      throw InputError(
          "bathymetry.levees.{}: it passes between no two cells of the grid. Check its coordinates{}, or "
          "lengthen it",
          name, grid.spherical ? ", which are [longitude, latitude]" : " and grid.crs");
    }
  }
  return faces;
}

}  // namespace swsim
