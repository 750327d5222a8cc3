// The `output` section.
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value output_section(Settings& settings) {
  OutputSettings& output = settings.output;
  const Value file{"path", [&output](const Node& node, const Place&) { output.file = read_path(node); },
                   [&output] { return text_node(output.file); }};
  return section({
      {"file", file, "the snapshots; the other files are named after it", "the config's name, with .nc"},
      {"every", number_or_auto(output.every_s, positive_time),
       "time between snapshots; auto is duration / 20"},
      {"variables", snapshot_variable_list(output.variables), "what a snapshot holds",
       "eta, u and v of each layer, and [the peaks](#defaults) of a storm or an earthquake"},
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
