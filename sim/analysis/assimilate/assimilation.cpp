#include "sim/analysis/assimilate/assimilation.hpp"

#include <algorithm>

#include "sim/analysis/assimilate/kalman_update.hpp"
#include "sim/analysis/dense_algebra.hpp"
#include "sim/analysis/station_series.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/io/results/stored_map.hpp"

namespace swsim {
namespace {

/// Where the members' beds differ, this is the lowest, so that no member's own result lies under it.
std::vector<double> lowest_ground_m(const MemberInventory& inventory) {
  std::vector<double> lowest_m;
  for (const auto& path : snapshot_files(inventory).paths) {
    const auto own_m = read_bed_elevation(OutputReader(path, OutputReader::Length::trusted)).value().values;
    lowest_m.resize(own_m.size(), NAN);
    std::ranges::transform(lowest_m, own_m, lowest_m.begin(),
                           [](double a, double b) { return std::fmin(a, b); });
  }
  return lowest_m;
}

UpdateSite site_of(const MemberInventory& inventory, const Grid& grid) {
  const StationList stations{OutputReader(series_file_of(inventory, inventory.used.front()))};
  if (stations.names().empty()) {
    throw InputError(
        "the members in {} have no stations to set beside the gauges. Run them with `output.stations: "
        "{{file: ...}}`",
        inventory.folder.string());
  }
  UpdateSite site{{lowest_ground_m(inventory)}};
  if (inventory.settings.physics.wet_dry) {
    site.ground.dry_thickness_m = inventory.settings.physics.dry_thickness_m;
  }
  const MapField ground{{grid.origin.x, grid.spacing.x, grid.nx},
                        {grid.origin.y, grid.spacing.y, grid.ny},
                        site.ground.heights_m};
  for (std::size_t station = 0; station < stations.names().size(); ++station) {
    const Position centre = site.stations.emplace_back(stations.cell_centre(station));
    site.station_ground_m.push_back(ground.nearest(centre.x, centre.y));
  }
  return site;
}

/// Tells how near the members' mean comes to the readings, and warns if it cannot come as near as their error
/// claims.
void report_fit(const std::vector<GaugeReadings>& gauges, const LocalWeights& weights, double error_m,
                Reporter& reporter) {
  double count = 0;
  double squares_before = 0;
  double squares_after = 0;
  for (const auto& [name, position, readings] : gauges) {
    const auto shifts = column_means(transposed(matrix_product(readings.anomalies, weights.at(position))));
    for (std::size_t n = 0; n < shifts.size(); ++n) {
      ++count;
      squares_before += std::pow(readings.innovations[n], 2);
      squares_after += std::pow(readings.innovations[n] - shifts[n], 2);
    }
  }
  const double misfit = std::sqrt(squares_after / count);
  reporter.note(
      fmt::format("Used {} readings at {} gauge{}. The members' mean misses them by {:.3g} m RMS before the "
                  "update, and {:.3g} m after",
                  count, gauges.size(), gauges.size() == 1 ? "" : "s",
                  error_m * std::sqrt(squares_before / count), error_m * misfit));
  if (misfit > 1.5) {
    reporter.warn(
        fmt::format("no mix of the members fits the readings to within --error, so the updated spread is too "
                    "small. Check the datum "
                    "(--offset) and the tide (--minus), or give --error {:.2g}",
                    error_m * misfit));
  }
}

}  // namespace

void assimilate(const AssimilationRequest& request, Reporter& reporter) {
  require_replaceable_by_statistics(request.output);
  std::optional<double> radius_m;
  if (!request.radius.empty()) {
    radius_m = option_quantity(request.radius, "--radius", Dimension::length);
  }
  const MemberInventory inventory = list_members(
      ensemble_folder_of(request.ensemble).value_or(request.ensemble), Configs::compared, request.members);
  if (inventory.used.size() < 2) {
    throw InputError("an update needs two finished members or more, and {} has one",
                     inventory.folder.string());
  }
  const Settings settings = statistics_settings(inventory, request.overrides);
  const Grid grid(settings);
  if (radius_m && *radius_m < grid.dy_m()) {
    throw InputError("--radius {} is under one cell. Give it with its unit, as in 300km", request.radius);
  }
  UpdateSite site = site_of(inventory, grid);
  const auto gauges = choose_readings(request, inventory, site.station_ground_m, reporter);
  LocalWeights weights(gauges, radius_m, grid);
  const double error_m = option_quantity(request.error, "--error", Dimension::length);
  report_fit(gauges, weights, error_m, reporter);

  FileAttributes attributes{
      {"history", "swsim assimilate"},
      {"assimilated_file", request.observed.file.string()},
      {"assimilated_until", request.observed.until.empty() ? "last" : request.observed.until},
      {"reading_error", error_m},
      {"inflation", request.inflation}};
  if (radius_m) {
    attributes["localisation_radius"] = *radius_m;
  }
  Device device(request.device);
  ProductSum product(device, settings.compute.precision);
  KalmanUpdate update(std::move(weights), request.inflation, std::move(site), product, attributes);
  write_statistics(inventory, settings, request.output, reporter, &update);
  for (const auto& [key, change] : update.parameters()) {
    const auto& [before, after] = change;
    reporter.note(fmt::format("  {}: {:.4g} ± {:.2g} becomes {:.4g} ± {:.2g}", key, before.mean,
                              before.spread, after.mean, after.spread));
  }
}

}  // namespace swsim
