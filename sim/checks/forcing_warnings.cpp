// Each check gives its warning, or an empty string.
#include "sim/checks/forcing_warnings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/core/quantity.hpp"
#include "sim/fields/each_part.hpp"
#include "sim/model/cyclone.hpp"

namespace swsim {
namespace {

std::string check_tide(const Member& member) {
  const auto& outside = member.settings.boundaries.outside;
  if (!member.inputs->outside_varies() || !outside.eta1 || outside.u1 || outside.v1) {
    return {};
  }
  return "boundaries.outside gives eta1 but no velocity, so a tide enters at half its amplitude. Add the "
         "inward velocity, eta1 * sqrt(g / depth), to both layers";
}

using Frames = std::map<std::string, SharedField>;  ///< by key

Frames all_frames_at(OceanInputs& inputs, double time_s) {
  Frames frames;
  const auto keep_under = [&](const std::string& section) {
    return [&frames, section](const SharedField& field, const char* name, FieldUnit /*unit*/) {
      return field && frames.emplace(section + name, field).second;
    };
  };
  each_part(inputs.weather(time_s), keep_under("forcing."));
  each_part(inputs.outside(time_s), keep_under("boundaries.outside."));
  return frames;
}

/// Compares each field, within a few intervals, with the straight line that the run draws across them.
std::string check_sampling(const Member& member) {
  constexpr double along = 0.382;  // no simple fraction, at which a wave that fits the interval would hide
  constexpr double tolerance = 0.03;
  constexpr double negligible_si = 1e-4;  // the far tail of a pulse changes fast, and does nothing
  OceanInputs& inputs = *member.inputs;
  if (!inputs.weather_varies() && !inputs.outside_varies()) {
    return {};
  }
  const double interval_s = member.settings.forcing.interval_s;
  const double intervals = member.settings.time.duration_s / interval_s;
  std::map<std::string, double> errors;
  std::map<std::string, double> sizes;
  for (const double first :
       std::set{std::floor(0.23 * intervals), std::floor(0.59 * intervals), std::floor(0.91 * intervals)}) {
    const Frames before = all_frames_at(inputs, first * interval_s);
    const Frames between = all_frames_at(inputs, (first + along) * interval_s);
    const Frames after = all_frames_at(inputs, (first + 1) * interval_s);
    for (const auto& [key, field] : between) {
      const Field& from = *before.at(key);
      const Field& to = *after.at(key);
      double& error = errors[key];
      double& size = sizes[key];
      for (std::size_t n = 0; n < field->size(); ++n) {
        error = std::max(error, std::abs((*field)[n] - std::lerp(from[n], to[n], along)));
        size = std::max({size, std::abs((*field)[n]), std::abs(from[n]), std::abs(to[n])});
      }
    }
  }
  for (const auto& [key, error] : errors) {
    if (sizes[key] > negligible_si && error > tolerance * sizes[key]) {
      return fmt::format(
          "{} changes too fast to be sampled every {}: between samples the run misses it by {:.0f}% of its "
          "size. Shorten forcing.interval",
          key, format_quantity(interval_s, Dimension::time), 100 * error / sizes[key]);
    }
  }
  return {};
}

/// The storm at many moments of the run, wherever it blows at all.
std::vector<Vortex> storm_samples(const Settings& settings, const Grid& grid,
                                  const CycloneSettings& cyclone) {
  constexpr int samples_a_leg = 64;
  const auto run_time_s = [&](std::size_t row) {
    const TrackPoint& point = cyclone.track[std::min(row, cyclone.track.size() - 1)];
    return std::clamp(point.time_s + cyclone.delay_s, 0.0, settings.time.duration_s);
  };
  std::vector<Vortex> samples;
  for (std::size_t row = 0; row < cyclone.track.size(); ++row) {
    for (int sample = 0; sample < samples_a_leg; ++sample) {
      const double time_s = std::lerp(run_time_s(row), run_time_s(row + 1), 1.0 * sample / samples_a_leg);
      if (const Vortex storm = vortex_at(settings.forcing, grid, time_s);
          storm.wind_scale > 0 || storm.pressure_drop_pa > 0) {
        samples.push_back(storm);
      }
    }
  }
  return samples;
}

double distance_from_region_m(Position centre, const Grid& grid) {
  const Position metres{grid.dx_m(grid.ny / 2) / grid.spacing.x, grid.dy_m() / grid.spacing.y};
  const Position half{grid.nx * grid.spacing.x / 2, grid.ny * grid.spacing.y / 2};
  const double east = centre.x - grid.origin.x - half.x;
  const double north = centre.y - grid.origin.y - half.y;
  return std::hypot(
      std::max(std::abs(grid.spherical ? std::remainder(east, 360.0) : east) - half.x, 0.0) * metres.x,
      std::max(std::abs(north) - half.y, 0.0) * metres.y);
}

std::string check_cyclone(const Settings& settings, const Grid& grid, const CycloneSettings& cyclone) {
  constexpr double reach_in_radii = 10;
  const auto samples = storm_samples(settings, grid, cyclone);
  if (samples.empty()) {
    return fmt::format(
        "forcing.cyclone: no storm blows between the run's start and its end, and the track spans {} to {} "
        "after the start. Check time.start",
        format_quantity(cyclone.track.front().time_s + cyclone.delay_s, Dimension::time),
        format_quantity(cyclone.track.back().time_s + cyclone.delay_s, Dimension::time));
  }
  double nearest_m = HUGE_VAL;
  bool reaches_region = false;
  for (const Vortex& storm : samples) {
    const double distance_m = distance_from_region_m(storm.centre, grid);
    nearest_m = std::min(nearest_m, distance_m);
    if (distance_m > reach_in_radii * storm.radius_m) {
      continue;
    }
    reaches_region = true;
    const double leap_m =
        std::hypot(storm.velocity_m_s[0], storm.velocity_m_s[1]) * settings.forcing.interval_s;
    if (leap_m > storm.radius_m) {
      return fmt::format(
          "forcing.cyclone: the storm moves {} between samples, more than its radius of {}, so it will hop. "
          "Shorten forcing.interval",
          format_quantity(leap_m, Dimension::length), format_quantity(storm.radius_m, Dimension::length));
    }
  }
  if (reaches_region) {
    return {};
  }
  return fmt::format(
      "forcing.cyclone: during the run the storm never comes within {} of the region. Check the "
      "track's positions and time.start",
      format_quantity(nearest_m, Dimension::length));
}

}  // namespace

std::vector<std::string> forcing_warnings(const Member& member, const Grid& grid) {
  const auto& cyclone = member.settings.forcing.cyclone;
  std::vector warnings{check_tide(member), check_sampling(member),
                       cyclone ? check_cyclone(member.settings, grid, *cyclone) : ""};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
