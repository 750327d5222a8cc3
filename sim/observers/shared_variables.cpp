#include "sim/observers/shared_variables.hpp"

#include <algorithm>

#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/map_window.hpp"

namespace swsim {
namespace {

std::vector<std::string> station_names(const MemberOutput& output) {
  const auto& stations = output.member.settings.output.stations;
  std::vector<std::string> names(stations.size());
  std::ranges::transform(stations, names.begin(), &Station::name);
  return names;
}

FileVariable elevation_variable(std::vector<std::string> dimensions, StoredType type) {
  return {"elevation", type, std::move(dimensions), described("height of the ground above still water", "m"),
          true};
}

double elevation_m(const Bed& bed, std::size_t cell, const Grid& grid) {
  return bed.depth_m[cell] > -unsurveyed_height_m ? bed.ground_m(cell, grid) : fill_value;
}

}  // namespace

void add_bed(FileLayout& layout, const Settings& settings, const Grid& grid) {
  const auto type = stored_type(settings.compute.precision);
  const auto axes = add_grid_axes(layout, output_grid(settings, grid), Staggering::centre);
  if (std::ranges::count(layout.variables, "depth", &FileVariable::name) == 0) {
    layout.variables.push_back(depth_variable(axes, type));
  }
  layout.variables.push_back(elevation_variable(axes, type));
}

Record bed_maps(const Member& member, const Grid& grid) {
  const SharedBed bed = member.inputs->bed();
  Field ground_m(grid.cell_count());
  for (std::size_t cell = 0; cell < ground_m.size(); ++cell) {
    ground_m[cell] = elevation_m(*bed, cell, grid);
  }
  Record maps;
  maps["depth"] = bed->rest_depths_m();
  maps["elevation"] = std::move(ground_m);
  for (auto& map : maps) {
    crop_to_window(map.second, Staggering::centre, member.settings, grid);
  }
  return maps;
}

void write_bed(const MemberOutput& output, const Grid& grid, OutputWriter& file) {
  for (const auto& [name, values] : bed_maps(output.member, grid)) {
    file.write(name, span_of(values));
  }
}

std::vector<Record> within_region(std::vector<Record> records, const std::vector<SnapshotVariable>& variables,
                                  const Settings& settings, const Grid& grid) {
  for (Record& record : records) {
    for (const auto& variable : variables) {
      if (const auto map = record.find(variable); map != record.end()) {
        crop_to_window(map->second, info_of(variable).staggering, settings, grid);
      }
    }
  }
  return records;
}

void add_station_places(FileLayout& layout, const MemberOutput& output, const Grid& grid) {
  if (output.station_places.empty()) {
    return;
  }
  add_labels(layout, "station_name", "station", station_names(output),
             {{"long_name", "station name"}, {"cf_role", "timeseries_id"}});
  auto [x, y] = horizontal_coordinates(grid);
  auto depth = depth_variable({}, StoredType::float64);
  auto ground = elevation_variable({}, StoredType::float64);
  const SharedBed bed = output.member.inputs->bed();
  for (const auto& [cell, sill_m] : output.station_places) {
    x.values.push_back(grid.x_centre(cell.i));
    y.values.push_back(grid.y_centre(cell.j));
    depth.values.push_back(bed->rest_depth_m(grid.index(cell.i, cell.j)));
    ground.values.push_back(std::max(elevation_m(*bed, grid.index(cell), grid), sill_m));
  }
  std::vector places{&x, &y, &depth};
  // The maps of the bed may not reach the station, or show the level at which its pixel dries.
  if (const Settings& settings = output.member.settings;
      settings.output.region || settings.bathymetry.subgrid > 1) {
    places.push_back(&ground);
  }
  for (auto* const place : places) {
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
