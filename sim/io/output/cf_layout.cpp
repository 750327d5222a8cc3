#include "sim/io/output/cf_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/typed_text.hpp"
#include "sim/core/version.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/io/output/map_window.hpp"

namespace swsim {
namespace {

/// `first` is the coordinate of the first point. Returns the name of the axis.
std::string add_even_axis(FileLayout& layout, FileVariable axis, int points, double first, double spacing) {
  auto name = axis.name;
  if (std::ranges::none_of(layout.dimensions, [&](const auto& one) { return one.name == name; })) {
    layout.dimensions.push_back({name, static_cast<std::size_t>(points)});
    axis.dimensions = {name};
    for (int n = 0; n < points; ++n) {
      axis.values.push_back(first + n * spacing);
    }
    layout.variables.push_back(std::move(axis));
  }
  return name;
}

std::size_t label_length(const std::vector<std::string>& labels) {
  std::size_t length = 1;
  for (const auto& label : labels) {
    length = std::max(length, label.size());
  }
  return length;
}

}  // namespace

std::string padded_config(std::string_view config, std::size_t present_size) {
  constexpr std::size_t slack = 128;
  std::string text(trimmed(config));
  text.resize(text.size() < present_size ? present_size - 1 : text.size() + slack, ' ');
  return text + '\n';
}

FileAttributes provenance(const std::string& title, std::string_view config, const std::string& device,
                          double step_s) {
  return {{"Conventions", "CF-1.8"},
          {"title", title.empty() ? "swsim run" : title},
          {"source", "swsim, a two-layer shallow-water ocean model"},
          {"history", fmt::format("written by swsim {}", version())},
          {"swsim_config", padded_config(config)},
          {"swsim_version", std::string(version())},
          {"swsim_format", file_format_version},
          {"device", device},
          {"time_step", step_s}};
}

FileAttributes described(std::string_view long_name, std::string_view units, std::string_view standard_name) {
  FileAttributes attributes{{"long_name", std::string(long_name)}, {"units", std::string(units)}};
  if (!standard_name.empty()) {
    attributes["standard_name"] = std::string(standard_name);
  }
  return attributes;
}

std::array<FileVariable, 2> horizontal_coordinates(const Grid& grid) {
  if (grid.spherical) {
    return {{{.name = "lon", .attributes = described("longitude", "degrees_east", "longitude")},
             {.name = "lat", .attributes = described("latitude", "degrees_north", "latitude")}}};
  }
  return {{{.name = "x", .attributes = described("distance east", "m", "projection_x_coordinate")},
           {.name = "y", .attributes = described("distance north", "m", "projection_y_coordinate")}}};
}

std::string crs_of(const Grid& grid) {
  if (!grid.spherical) {
    return grid.crs.empty() ? "" : grid_mapping_of(grid.crs).wkt;
  }
  return R"wkt(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)wkt"
         R"wkt(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]])wkt";
}

void add_crs(FileLayout& layout, const Grid& grid) {
  if (std::ranges::count(layout.variables, crs_name, &FileVariable::name) > 0 || crs_of(grid).empty()) {
    return;
  }
  const GridMapping mapping =
      grid.spherical ? GridMapping{crs_of(grid),
                                   "latitude_longitude",
                                   {{"semi_major_axis", 6378137}, {"inverse_flattening", 298.257223563}}}
                     : grid_mapping_of(grid.crs);
  FileAttributes attributes{{"long_name", "coordinate reference system"}, {"crs_wkt", mapping.wkt}};
  attributes.insert(mapping.parameters.begin(), mapping.parameters.end());
  if (!mapping.name.empty()) {
    attributes["grid_mapping_name"] = mapping.name;
  }
  layout.variables.push_back({crs_name, StoredType::int32, {}, attributes, false, {0}});
}

FileAttributes time_attributes(std::string_view long_name, Date start) {
  auto since = format_date(start);
  std::ranges::replace(since, 'T', ' ');
  auto attributes = described(long_name, "seconds since " + since);
  attributes["calendar"] = "proleptic_gregorian";
  return attributes;
}

void add_time_axis(FileLayout& layout, Date start) {
  auto attributes = time_attributes("time", start);
  attributes["standard_name"] = "time";
  attributes["axis"] = "T";
  layout.dimensions.push_back({record_dimension});
  layout.variables.push_back({record_dimension, StoredType::float64, {record_dimension}, attributes});
}

void add_time_bounds(FileLayout& layout) {
  layout.variables.front().attributes["bounds"] = time_bounds_name;
  layout.dimensions.push_back({"bounds", 2});
  layout.variables.push_back({time_bounds_name, StoredType::float64, {record_dimension, "bounds"}});
}

void add_labels(FileLayout& layout, const std::string& variable, const std::string& dimension,
                const std::vector<std::string>& labels, FileAttributes attributes) {
  layout.dimensions.push_back({dimension, labels.size()});
  const std::string length = dimension == "section" ? "section_name_length" : "name_length";
  layout.dimensions.push_back({length, label_length(labels)});
  attributes["_Encoding"] = "utf-8";
  layout.variables.push_back({variable, StoredType::text, {dimension, length}, std::move(attributes)});
}

std::string packed_labels(const std::vector<std::string>& labels) {
  const auto length = label_length(labels);
  std::string text;
  for (const auto& label : labels) {
    text.append(label).append(length - label.size(), '\0');
  }
  return text;
}

std::vector<std::string> add_grid_axes(FileLayout& layout, const Grid& grid, Staggering staggering) {
  const bool west = staggering == Staggering::west_face;
  const bool south = staggering == Staggering::south_face;
  add_crs(layout, grid);
  auto [x, y] = horizontal_coordinates(grid);
  x.name += west ? "_u" : "";
  y.name += south ? "_v" : "";
  x.attributes["axis"] = "X";
  y.attributes["axis"] = "Y";
  return {add_even_axis(layout, y, grid.ny + (south ? 1 : 0), south ? grid.y_face(0) : grid.y_centre(0),
                        grid.spacing.y),
          add_even_axis(layout, x, grid.nx + (west ? 1 : 0), west ? grid.x_face(0) : grid.x_centre(0),
                        grid.spacing.x)};
}

FileVariable snapshot_variable_in(FileLayout& layout, const Grid& grid, std::string_view variable,
                                  const Settings& settings) {
  const auto& info = info_of(variable);
  auto dimensions = add_grid_axes(layout, output_grid(settings, grid), info.staggering);
  dimensions.insert(dimensions.begin(), record_dimension);
  const auto [long_name, units, standard_name] = description_of(variable, settings);
  return {std::string(variable), stored_type(settings.compute.precision), dimensions,
          described(long_name, units, standard_name), info.staggering == Staggering::centre};
}

FileVariable depth_variable(std::vector<std::string> dimensions, StoredType type) {
  return {"depth", type, std::move(dimensions),
          described("depth at rest, 0 on land", "m", "sea_floor_depth_below_mean_sea_level")};
}

FileLayout snapshot_layout(const Settings& settings, const Grid& grid) {
  const auto type = stored_type(settings.compute.precision);
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  layout.variables.push_back(
      depth_variable(add_grid_axes(layout, output_grid(settings, grid), Staggering::centre), type));
  for (const auto& variable : settings.output.variables) {
    layout.variables.push_back(snapshot_variable_in(layout, grid, variable, settings));
  }
  return layout;
}

}  // namespace swsim
