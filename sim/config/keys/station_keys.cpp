// `output.stations`: named places, given in the config or taken from a file of gauges.
#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/model/stations.hpp"

namespace swsim::config {
namespace {

Station read_station(const Node& entry, bool spherical) {
  if (!entry.is_list() || entry.items.size() != 2 || entry.key.empty()) {
    throw InputError("a station is 'name: [{}]', with a point for decimals", spherical ? "lon, lat" : "x, y");
  }
  return {entry.key, read_position(entry.items[0], entry.items[1], spherical)};
}

/// A list of gauges often covers more than the grid, so those outside are only noted.
void add_stations_from_file(GaugeRequest request, Settings& settings) {
  OutputSettings& output = settings.output;
  request.file = output.station_file.path;
  const Grid grid(settings);
  for (const Gauge& gauge : read_gauges(request).gauges) {
    if (gauge.name.size() > max_name_bytes || !is_utf8(gauge.name) || printable(gauge.name) != gauge.name) {
      throw InputError(
          "{}: the name {} must be at most {} bytes of plain text, with no tab or other control character",
          request.file.string(), excerpt(gauge.name), max_name_bytes);
    }
    if (!gauge.position || !lies_in_grid(*gauge.position, grid)) {
      output.station_file.left_out.push_back(gauge.name);
    } else if (std::ranges::count(output.stations, gauge.name, &Station::name) == 0) {
      output.stations.push_back({gauge.name, *gauge.position});
    }
    if (output.stations.size() > max_names) {
      throw InputError(
          "{} has over {} stations on the grid. High-water marks need none: swsim compare reads eta1_max",
          request.file.string(), max_names);
    }
  }
  if (output.stations.empty()) {
    throw InputError("none of the stations in {} lies on the grid", request.file.string());
  }
}

}  // namespace

Value station_map(Settings& settings) {
  const auto read = [&settings](const Node& node, const Place& place) {
    GaugeRequest request{{}, on_sphere(settings), true};
    for_each_entry(node, place, [&](const Node& entry, const Place& inside) {
      if (entry.key == "file" && entry.is_scalar()) {
        input_path(settings.output.station_file.path).read(entry, inside);
      } else if (entry.key == "where" && entry.is_map()) {
        for (const Node& filter : entry.items) {
          request.where[filter.key] = filter.is_null() ? "" : read_scalar(filter);
        }
      } else {
        settings.output.stations.push_back(read_station(entry, request.on_sphere));
      }
    });
    if (settings.output.station_file.path.empty() && !request.where.empty()) {
      throw InputError("`where` chooses rows of a `file`; give one");
    }
    if (!settings.output.station_file.path.empty() && place.problems.clear_of({"grid"})) {
      add_stations_from_file(request, settings);
    }
  };
  const auto write = [&settings] {
    const Measure measure = coordinate_measure(on_sphere(settings));
    Node map = map_node();
    for (const auto& [name, position] : settings.output.stations) {
      map.add(name, numbers_node(std::array{position.x, position.y}, measure));
    }
    return map;
  };
  return {"name: [lon, lat] or [x, y]; or {file: path}", read, write};
}

}  // namespace swsim::config
