#include "sim/observers/shared_variables.hpp"

#include <algorithm>

#include "sim/io/output/cf_layout.hpp"

namespace swsim {
namespace {

std::vector<std::string> station_names(const MemberOutput& output) {
  const auto& stations = output.member.settings.output.stations;
  std::vector<std::string> names(stations.size());
  std::ranges::transform(stations, names.begin(), &Station::name);
  return names;
}

}  // namespace

void add_bed(FileLayout& layout, const Settings& settings, const Grid& grid) {
  const auto type = stored_type(settings.compute.precision);
  const auto axes = add_grid_axes(layout, grid, Staggering::centre);
  if (std::ranges::count(layout.variables, "depth", &FileVariable::name) == 0) {
    layout.variables.push_back(depth_variable(axes, type));
  }
  layout.variables.push_back(
      {"elevation", type, axes, described("height of the ground above still water", "m"), true});
}

void write_bed(const MemberOutput& output, const Grid& grid, OutputWriter& file) {
  const SharedBed bed = output.member.inputs->bed();
  Field values_m = bed->rest_depths_m();
  file.write("depth", std::span<const double>(values_m));
  for (std::size_t cell = 0; cell < values_m.size(); ++cell) {
    values_m[cell] = bed->depth_m[cell] > -unsurveyed_height_m ? bed->ground_m(cell, grid) : fill_value;
  }
  file.write("elevation", std::span<const double>(values_m));
}

void add_station_places(FileLayout& layout, const MemberOutput& output, const Grid& grid) {
  if (output.station_places.empty()) {
    return;
  }
  add_labels(layout, "station_name", "station", station_names(output),
             {{"long_name", "station name"}, {"cf_role", "timeseries_id"}});
  auto [x, y] = horizontal_coordinates(grid);
  auto depth = depth_variable({}, StoredType::float64);
  const SharedBed bed = output.member.inputs->bed();
  for (const auto& [cell, sill_m] : output.station_places) {
    x.values.push_back(grid.x_centre(cell.i));
    y.values.push_back(grid.y_centre(cell.j));
    depth.values.push_back(bed->rest_depth_m(grid.index(cell.i, cell.j)));
  }
  for (auto* const place : {&x, &y, &depth}) {
    place->name = station_variable_name(place->name);
    place->dimensions = {"station"};
    layout.variables.push_back(*place);
  }
}

void write_station_names(const MemberOutput& output, const Grid& /*grid*/, OutputWriter& file) {
  if (const auto names = packed_labels(station_names(output)); !names.empty()) {
    file.write("station_name", std::span<const char>(names));
  }
}

FileVariable at_stations(FileVariable map, const Grid& grid) {
  const auto [x, y] = horizontal_coordinates(grid);
  map.name = station_variable_name(map.name);
  map.type = StoredType::float64;
  map.dimensions.resize(map.has_records() ? 1 : 0);
  map.dimensions.emplace_back("station");
  map.attributes["coordinates"] =
      station_variable_name(y.name) + " " + station_variable_name(x.name) + " station_name";
  return map;
}

}  // namespace swsim
