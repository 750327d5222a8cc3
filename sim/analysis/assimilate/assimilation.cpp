#include "sim/analysis/assimilate/assimilation.hpp"

#include <algorithm>

#include "sim/analysis/assimilate/kalman_update.hpp"
#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/station_series.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/io/output/map_window.hpp"

namespace swsim {
namespace {

UpdateSite site_of(const MemberInventory& inventory, const Grid& grid) {
  const StationList stations{OutputReader(series_file_of(inventory, inventory.used.front()))};
  if (stations.names().empty()) {
    throw InputError(
        "the members in {} have no stations to set beside the gauges. Run them with `output.stations: "
        "{{file: ...}}`",
        inventory.folder.string());
  }
  const PhysicsSettings& physics = inventory.settings.physics;
  UpdateSite site{GroundRange(snapshot_files(inventory)),
                  physics.wet_dry ? std::optional(physics.dry_thickness_m) : std::nullopt, grid};
  for (std::size_t station = 0; station < stations.names().size(); ++station) {
    const auto cell = cell_in_window(stations.cell_centre(station), grid);
    if (!cell) {
      throw InputError(
          "the station {} lies outside output.region, and an update needs the maps at every station. "
          "Run the members with a wider region, or without that station",
          stations.names()[station]);
    }
    site.stations.push_back(*cell);
    site.station_ground_m.push_back(site.ground.lowest_m[grid.index(*cell)]);
  }
  return site;
}

/// Reports the misfit of the members' mean, and warns if it stays well above the readings' stated error.
void report_fit(const std::vector<GaugeReadings>& gauges, const UpdateSite& site, LocalWeights& weights,
                double error_m, Reporter& reporter) {
  double count = 0;
  double squares_before = 0;
  double squares_after = 0;
  for (const auto& [name, position, station, readings] : gauges) {
    const auto shifts =
        column_means(weights.at(site.stations[station]).increments(transposed(readings.anomalies)));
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
                    "small. Check the datum (--offset) and the tide (--minus), or give --error {:.2g}",
                    error_m * misfit));
  }
}

}  // namespace

void assimilate(const AssimilationRequest& request, Reporter& reporter) {
  require_place_for(update_product, request.output, {request.ensemble, request.observed.file});
  std::optional<double> radius_m;
  if (!request.radius.empty()) {
    radius_m = option_quantity(request.radius, "--radius", Dimension::length);
  }
  const MemberInventory inventory =
      list_member_files(ensemble_folder_of(request.ensemble).value_or(request.ensemble), request.members);
  if (inventory.used.size() < 2) {
    throw InputError("an update needs two finished members or more, and {} has one",
                     inventory.folder.string());
  }
  inventory.warnings.repeat(reporter);
  const Settings settings = statistics_settings(inventory, request.overrides);
  const Grid grid = output_grid(settings, Grid(settings));
  if (radius_m && *radius_m < grid.dy_m()) {
    throw InputError("--radius {} is under one cell. Give it with its unit, as in 300km", request.radius);
  }
  UpdateSite site = site_of(inventory, grid);
  const auto gauges = choose_readings(request, inventory, site.station_ground_m, reporter);
  LocalWeights weights(gauges, radius_m, grid);
  const double error_m = option_quantity(request.error, "--error", Dimension::length);
  report_fit(gauges, site, weights, error_m, reporter);

  FileAttributes attributes{
      {"history", "swsim assimilate"},
      {update_product.attribute, request.observed.file.string()},
      {"assimilated_until", request.observed.until.empty() ? "last" : request.observed.until},
      {"reading_error", error_m},
      {"inflation", request.inflation}};
  if (radius_m) {
    attributes["localisation_radius"] = *radius_m;
  }
  Device device(request.device);
  ProductSum product(device, settings.compute.precision);
  KalmanUpdate update(inventory, std::move(weights), request.inflation, std::move(site), product, attributes);
  write_statistics(inventory, settings, request.output, reporter, &update);
  for (const auto& [key, change] : update.parameters()) {
    const auto& [before, after] = change;
    reporter.note(fmt::format("  {}: {:.4g} ± {:.2g} becomes {:.4g} ± {:.2g}", key, before.mean,
                              before.spread, after.mean, after.spread));
  }
}

}  // namespace swsim
