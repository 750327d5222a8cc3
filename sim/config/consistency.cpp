// Checks that involve several keys. Each is skipped when a key that it needs already has a problem.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/model/grid.hpp"

namespace swsim::config {
namespace {

void check_layers(const Settings& settings, Problems& problems) {
  const LayerSettings& layers = settings.layers;
  const auto [upper, lower] = layers.density_kg_m3;
  if (problems.clear_of({"layers.density"}) && lower <= upper) {
    problems.add("layers.density",
                 fmt::format("the lower layer ({}) must be denser than the upper ({}); give the upper first",
                             lower, upper));
  }
  if (layers.count() == 2 && !settings.physics.wet_dry &&
      problems.clear_of({"layers.upper_thickness", "layers.min_thickness"}) &&
      (layers.min_thickness_m > layers.upper_thickness_m || layers.min_thickness_m == 0)) {
    problems.add(
        "layers.min_thickness",
        fmt::format("{} m does not fit in layers.upper_thickness, {} m; lower the one or raise the other",
                    layers.min_thickness_m, layers.upper_thickness_m));
  }
}

void check_subgrid(const Settings& settings, Problems& problems) {
  const BathymetrySettings& bathymetry = settings.bathymetry;
  if (bathymetry.subgrid == 1 || !problems.clear_of({"grid", "bathymetry"})) {
    return;
  }
  const auto is_smoothed = [](const OptionalField& relief) { return relief && relief->smooth; };
  if (bathymetry.min_depth_m > 0 || bathymetry.high_land || is_smoothed(bathymetry.depth) ||
      is_smoothed(bathymetry.elevation) || std::ranges::any_of(bathymetry.overlays, is_smoothed)) {
    problems.add("bathymetry.subgrid",
                 "takes the relief as it is; remove min_depth, high_land and smooth from the bathymetry");
  }
  if (const double pixels = std::pow(bathymetry.subgrid, 2) * Grid(settings).cell_count();
      pixels > max_pixels) {
    problems.add("bathymetry.subgrid",
                 fmt::format("{:.3g} pixels are over the limit of {:g}; lower it", pixels, max_pixels));
  }
}

void check_bathymetry(const BathymetrySettings& bathymetry, Problems& problems) {
  if (bathymetry.depth && bathymetry.elevation) {
    problems.add("bathymetry.elevation", "bathymetry.depth is given too; keep one of them");
  } else if (!bathymetry.depth && !bathymetry.elevation && problems.clear_of({"bathymetry"})) {
    problems.add("bathymetry.depth", "missing; add it (positive down), or elevation (positive up)");
  }
}

void check_periodic_pair(Side first, Side second, const std::string& first_key, const std::string& second_key,
                         Problems& problems) {
  if (problems.clear_of({first_key, second_key}) && (first == Side::periodic) != (second == Side::periodic)) {
    const bool first_is = first == Side::periodic;
    problems.add(
        first_is ? first_key : second_key,
        fmt::format("periodic sides come in pairs; make {} periodic too", first_is ? second_key : first_key));
  }
}

void check_boundaries(const Settings& settings, Problems& problems, bool settled) {
  const BoundarySettings& sides = settings.boundaries;
  check_periodic_pair(sides.west, sides.east, "boundaries.west", "boundaries.east", problems);
  if (on_sphere(settings) && (sides.south == Side::periodic || sides.north == Side::periodic)) {
    problems.add(sides.south == Side::periodic ? "boundaries.south" : "boundaries.north",
                 "south and north cannot be periodic on a sphere; use wall, open or level");
  }
  check_periodic_pair(sides.south, sides.north, "boundaries.south", "boundaries.north", problems);
  const bool is_closed =
      problems.clear_of({"boundaries"}) && !sides.any_open() && (settled || !settings.bathymetry.from_file());
  if (is_closed && settings.fields.any(FieldUse::outside)) {
    problems.add("boundaries.outside",
                 "has no effect without an open side or a level one; make one, or remove this");
  }
  if (is_closed && settings.tides && settings.tides->at_sides()) {
    problems.add(settings.tides->atlas.empty() ? "tides.boundary" : "tides.atlas",
                 "has no effect without an open side or a level one; make one, or remove this");
  }
  if (problems.clear_of({"time.start"}) && settings.forcing.ramp_start > settings.time.start) {
    problems.add("forcing.ramp_start", "lies after time.start; give an earlier date");
  }
}

/// A message if the weights would move the state sideways, change its mean, or amplify or invert a wave.
std::string running_weights_problem(const std::vector<double>& weights) {
  constexpr double tolerance = 1e-9;
  if (weights.size() % 2 == 0 || !std::equal(weights.begin(), weights.end(), weights.rbegin())) {
    return "needs an odd number of weights, symmetric about the middle one";
  }
  const std::size_t radius = weights.size() / 2;
  const std::size_t samples = 32 * weights.size();
  for (std::size_t sample = 0; sample <= samples; ++sample) {
    const double wavenumber = std::numbers::pi * static_cast<double>(sample) / static_cast<double>(samples);
    double response = weights[radius];
    for (std::size_t n = 1; n <= radius; ++n) {
      response += 2 * weights[radius + n] * std::cos(wavenumber * static_cast<double>(n));
    }
    if (sample == 0 && !(std::abs(response - 1) <= tolerance)) {
      return fmt::format("the weights sum to {:.12g}; make them sum to 1", response);
    }
    if (!(std::abs(response - 0.5) <= 0.5 + tolerance)) {
      return fmt::format(
          "the response to a wave of {:.3g} cells leaves 0..1; use weights such as [0.25, 0.5, 0.25]",
          2 * std::numbers::pi / wavenumber);
    }
  }
  return "";
}

void check_running_filter(const FilterSpec& filter, Problems& problems) {
  if (filter.shape == FilterShape::full) {
    problems.add("smoothing.kernel", "the running state takes no 2-D kernel; give one list of weights");
  } else if (filter.shape == FilterShape::separable) {
    if (const std::string problem = running_weights_problem(filter.rows.at(0)); !problem.empty()) {
      problems.add("smoothing.kernel", problem);
    }
  }
}

void check_intervals(const Settings& settings, Problems& problems) {
  const auto check = [&](const std::string& key, std::optional<double> interval_s, double most) {
    const double shortest_s = settings.time.duration_s / most;
    if (interval_s && *interval_s < shortest_s && problems.clear_of({key, "time.duration"})) {
      problems.add(key,
                   fmt::format("{} would come more than {:g} times in time.duration; make it at least {}",
                               format_quantity(*interval_s, Dimension::time), most,
                               format_quantity(shortest_s, Dimension::time)));
    }
  };
  check("time.step", settings.time.step_s, max_steps);
  check("forcing.interval", settings.forcing.interval_s, max_events);
  check("output.every", settings.output.every_s, max_events);
  check("output.diagnostics_every", settings.output.diagnostics_every_s, max_events);
  check("output.checkpoint_every", settings.output.checkpoint_every_s, max_events);
  check("output.drifters_every", settings.output.drifters_every_s, max_events);
  if (settings.output.means) {
    check("output.means.every", settings.output.means->every_s, max_events);
  }
  check("mixing.every", settings.mixing.every_s, max_events);
  if (settings.smoothing) {
    check("smoothing.every", settings.smoothing->every_s, max_events);
  }
}

void check_thresholds(const EnsembleSettings& ensemble, const OutputSettings& output, Problems& problems) {
  for (const auto& threshold : ensemble.thresholds) {
    if (problems.clear_of({"output.variables"}) &&
        std::ranges::find(output.variables, threshold.first) == output.variables.end()) {
      problems.add(fmt::format("ensemble.thresholds.{}", threshold.first),
                   "this variable is not written; add it to output.variables");
    }
  }
}

}  // namespace

std::string key_that_needs_flooding(const Settings& settings) {
  const std::initializer_list<std::pair<bool, std::string_view>> keys{
      {settings.bathymetry.subgrid > 1, "bathymetry.subgrid"},
      {!settings.bathymetry.levees.empty(), "bathymetry.levees"},
      {!settings.rivers.empty(), "rivers"},
      {settings.fields[input::rain].has_value(), input::rain},
      {has_rain(settings), "forcing.cyclone.rain"},
      {settings.fields[input::infiltration].has_value(), input::infiltration},
      {!settings.tracers.empty(), "tracers"},
      {has_entrainment(settings), "mixing"}};
  const auto* const first = std::ranges::find(keys, true, [](const auto& key) { return key.first; });
  return first == keys.end() ? "" : std::string(first->second);
}

void check_consistency(const Settings& settings, Problems& problems, bool settled) {
  if (const std::string key = key_that_needs_flooding(settings); !key.empty() && !settings.physics.wet_dry) {
    problems.add(key, "needs `physics.wet_dry: true`");
  }
  check_subgrid(settings, problems);
  check_mixing(settings, problems);
  check_reduced_gravity(settings, problems);
  check_layers(settings, problems);
  if (settings.physics.wet_dry && settings.time.filter > 0.25) {
    problems.add("time.filter",
                 "with wet_dry, water must be left in a cell after filtering; give at most 0.25");
  }
  check_bathymetry(settings.bathymetry, problems);
  check_boundaries(settings, problems, settled);
  if (settings.earthquake && settings.initial.balance == Balance::geostrophic) {
    problems.add("initial.balance",
                 "it would balance the earthquake's uplift too; give the first velocities instead");
  }
  check_intervals(settings, problems);
  if (settings.smoothing) {
    check_running_filter(settings.smoothing->filter, problems);
  }
  const bool may_gain_peaks = !settled && !settings.given.contains("output.variables") &&
                              (has_storm(settings) || settings.earthquake || is_nest(settings) ||
                               has_sources(settings) || settings.bathymetry.needs_survey());
  if (settings.ensemble && !may_gain_peaks) {
    check_thresholds(*settings.ensemble, settings.output, problems);
  }
}

}  // namespace swsim::config
