// The `output` section.
#include "sim/config/keys/named_sections.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/model/lines.hpp"

namespace swsim::config {
namespace {

Value section_map(Settings& settings) {
  const auto read = [&settings](const Node& node, const Place& place) {
    for_each_entry(node, place, [&](const Node& entry, const Place&) {
      FluxSection section{entry.key, {}};
      for (const LinePoint& point : read_line(entry, on_sphere(settings), false)) {
        section.points.push_back(point.position);
      }
      if (place.problems.clear_of({"grid"}) && crossings_of(section.points, Grid(settings)).empty()) {
        throw InputError("it passes between no two cells of the grid; check its coordinates, or lengthen it");
      }
      settings.output.sections.push_back(section);
    });
  };
  const auto write = [&settings] {
    Node map = map_node();
    for (const FluxSection& section : settings.output.sections) {
      std::vector<LinePoint> points;
      std::ranges::transform(section.points, std::back_inserter(points),
                             [](Position at) { return LinePoint{at}; });
      map.add(section.name, line_node(points, on_sphere(settings)));
    }
    return map.items.empty() ? Node{} : map;
  };
  return {"name: list of places", read, write};
}

std::array<double, 4> read_region(const Node& node, bool spherical) {
  if (!node.is_list() || node.items.size() != 4) {
    throw InputError("expected [west, east, south, north]");
  }
  const Position first = read_position(node.items[0], node.items[2], spherical);
  Position last = read_position(node.items[1], node.items[3], spherical);
  constexpr double widest_wrap_deg = 180;  // a wider region more likely has its edges swapped
  if (spherical && last.x + 360 - first.x <= widest_wrap_deg) {
    last.x += 360;
  }
  if (last.x <= first.x || last.y <= first.y) {
    throw InputError("give its west, east, south and north edge, in that order");
  }
  return {first.x, last.x, first.y, last.y};
}

Value region_edges(Settings& settings) {
  auto& region = settings.output.region;
  const auto read = [&](const Node& node, const Place& place) {
    region = read_region(node, on_sphere(settings));
    if (place.problems.clear_of({"grid"})) {
      output_window(settings, Grid(settings));
    }
  };
  return {"[west, east, south, north]", read,
          [&] { return region ? numbers_node(*region, coordinate_measure(on_sphere(settings))) : Node{}; }};
}

/// Which maps there can be is known only once the defaults are chosen, so a run checks the names.
Value statistic_list(std::vector<std::string>& names) {
  const auto read = [&names](const Node& node, const Place&) {
    names.clear();
    std::ranges::transform(read_items(node), std::back_inserter(names), read_scalar);
  };
  const auto write = [&names] {
    Node list = list_node({});
    std::ranges::transform(names, std::back_inserter(list.items), word_node);
    return names.empty() ? Node{} : list;
  };
  return {"list of names", read, write};
}

}  // namespace

Value output_section(Settings& settings) {
  OutputSettings& output = settings.output;
  const Value file{"path", [&output](const Node& node, const Place&) { output.file = read_path(node); },
                   [&output] { return text_node(output.file); }};
  return section({
      {"file", file, "the snapshots; the other files are named after it", "the config's name, with .nc"},
      {"every", number_or_auto(output.every_s, positive_time),
       "time between snapshots; auto is duration / 20, or 3 h with ensemble.forecast"},
      {"after", time_or_date(output.after_s), "snapshots but the first begin only then",
       "0, or lead 0 of an ensemble.forecast that has no `every`"},
      {"peaks_after", time_or_date(output.peaks_after_s),
       "the peaks and arrival_time begin afresh at this time", "0, or a forecast's lead 0"},
      {"variables", snapshot_variable_list(output.variables), "what a snapshot holds",
       "eta, u and v of each layer, and [the peaks](#defaults) of a storm, an earthquake or a flood"},
      {"region", region_edges(settings), "the part of the grid that maps cover", "all of it"},
      {"statistics", statistic_list(output.statistics),
       "the [maps of an ensemble](ensembles.md#statistics) to write, as eta1_max_exceedance, or mean for "
       "every mean",
       "all"},
      {"arrival_threshold", number(output.arrival_threshold_m, positive_length),
       "arrival_time is when the surface first departs this far from rest"},
      {"arrival_origin", optional_date(output.arrival_origin), "date from which arrival_time counts",
       "time.start, or a parent run's"},
      {"format", choice(output.format, {"classic", "netcdf4"}), "netcdf4 is compressed"},
      {"diagnostics_every", number_or_auto(output.diagnostics_every_s, positive_time),
       "time between points of the time series; auto is every, or less if there are stations"},
      {"stations", station_map(settings),
       "places with a time series, each at the nearest wet cell; see [stations from a "
       "file](comparing.md#stations-from-a-file)"},
      {"sections", section_map(settings),
       "lines whose flux is in the time series; it is positive to the right"},
      {"drifters_every", number_or_auto(output.drifters_every_s, positive_time),
       "time between the drifters' positions; auto is every"},
      {"means", optional_section(output.means, means_section), "averages over time, in NAME.mean.nc"},
      {"harmonics", optional_section(output.harmonics, harmonics_section),
       "tidal constants, in NAME.harmonics.nc"},
      {"checkpoint_every", number_or_auto(output.checkpoint_every_s, positive_time),
       "model time between checkpoints, beside those at the end, on a stop signal and by the wall clock"},
  });
}

}  // namespace swsim::config
