// Each check gives its warning, or an empty string.
#include "sim/fields/setup_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/model/layers.hpp"

namespace swsim {
namespace {

std::string length_text(double metres) { return format_quantity(metres, Dimension::length); }

std::string check_deformation_radius(const Grid& grid, const OceanSurvey& survey) {
  const double cell_m = std::max(grid.dx_m(survey.middle_row), grid.dy_m());
  if (!survey.deformation_radius_m || *survey.deformation_radius_m >= 2 * cell_m) {
    return {};
  }
  return fmt::format(
      "the deformation radius, {}, is under two cells of {}, so eddies and coastal waves on the "
      "interface are not resolved. Refine the grid if they matter",
      length_text(*survey.deformation_radius_m), length_text(cell_m));
}

std::string check_boundary_layer(const Member& member, const Grid& grid, const OceanSurvey& survey) {
  constexpr double gyre_time_s = 30 * 86400;
  const Settings& settings = member.settings;
  const auto& weather = settings.forcing.weather;
  const bool lasting_wind = (weather.tau_x || weather.tau_y || weather.wind_u || weather.wind_v) &&
                            (!member.inputs->weather_varies() || settings.time.duration_s > gyre_time_s);
  const bool has_coast = !grid.periodic_x || survey.wet_cells < grid.cell_count();
  const double beta = beta_per_m_s(grid, survey.middle_row);
  const double cell_m = grid.dx_m(survey.middle_row);
  if (!lasting_wind || !has_coast || beta == 0) {
    return {};
  }
  const double munk_m = std::cbrt(settings.physics.viscosity_m2_s / beta);
  const double stommel_m = settings.physics.linear_drag_m_s / (beta * survey.max_depth_m);
  if (std::max(munk_m, stommel_m) >= cell_m) {
    return {};
  }
  return fmt::format(
      "the western boundary layer (Munk {}, Stommel {}) is thinner than a cell of {}, so a gyre will "
      "be noisy. Refine the grid, or raise physics.viscosity to {:.2g} m2/s",
      length_text(munk_m), length_text(stommel_m), length_text(cell_m), 1.1 * beta * std::pow(cell_m, 3));
}

std::string check_depth_units(const Grid& grid, const OceanSurvey& survey) {
  constexpr double deepest_trench_km = 11;
  const bool all_deepened = survey.deepened_cells == survey.wet_cells;
  const bool sea_sized = std::min(grid.nx * grid.dx_m(survey.middle_row), grid.ny * grid.dy_m()) >= 100e3;
  if (!all_deepened && (survey.max_depth_m > deepest_trench_km || !sea_sized)) {
    return {};
  }
  return fmt::format(
      "bathymetry: no water is deeper than {}, so the depths look like kilometres. Give metres, or "
      "`units: km` for a file",
      length_text(survey.max_depth_m));
}

std::string check_initial_interface(const Member& member, const Grid& grid) {
  const auto initial = member.inputs->initial();
  const SharedField depth = member.inputs->depth();
  const LayerSettings& layers = member.settings.layers;
  std::size_t held = 0;
  std::size_t first = 0;
  for (std::size_t n = 0; n < depth->size() && (initial.eta1 || initial.eta2); ++n) {
    const auto [upper_m, lower_m] = rest_thickness_m((*depth)[n], layers);
    const double eta1 = initial.eta1 ? (*initial.eta1)[n] : 0;
    const double eta2 = initial.eta2 ? (*initial.eta2)[n] : 0;
    const bool too_thin =
        lower_m > 0 && std::min(upper_m + eta1 - eta2, lower_m + eta2) < layers.min_thickness_m;
    if (too_thin && held++ == 0) {
      first = n;
    }
  }
  if (held == 0) {
    return {};
  }
  return fmt::format(
      "initial.eta2 leaves a layer under layers.min_thickness in {} cells, first at {}. It is held "
      "there, which can drive a spurious current. Reduce it, or change layers.upper_thickness",
      held, grid.describe({static_cast<int>(first % grid.nx), static_cast<int>(first / grid.nx)}));
}

std::string check_tide(const Member& member) {
  const auto& outside = member.settings.boundaries.outside;
  if (!member.inputs->outside_varies() || !outside.eta1 || outside.u1 || outside.v1) {
    return {};
  }
  return "boundaries.outside gives eta1 but no velocity, so a tide enters at half its amplitude. Add the "
         "inward "
         "velocity, eta1 * sqrt(g / depth), to both layers";
}

std::string check_sponges(const BoundarySettings& sides, const Grid& grid) {
  const auto share = [&](Side low, Side high, int cells) {
    return (static_cast<double>(low == Side::open) + static_cast<double>(high == Side::open)) *
           sides.sponge_width_cells / cells;
  };
  const double filled =
      std::max(share(sides.west, sides.east, grid.nx), share(sides.south, sides.north, grid.ny));
  if (filled < 0.75) {
    return {};
  }
  return fmt::format(
      "the sponge zones fill {:.0f}% of the domain's width, and hold it close to boundaries.outside. "
      "Lower boundaries.sponge_width, or enlarge the grid",
      100 * std::min(filled, 1.0));
}

/// How far a storm's centre lies outside the grid.
double distance_from_region_m(Position centre, const CycloneSettings& cyclone, const Grid& grid) {
  const Position metres{grid.dx_m(grid.ny / 2) / grid.spacing.x, grid.dy_m() / grid.spacing.y};
  const Position half{grid.nx * grid.spacing.x / 2, grid.ny * grid.spacing.y / 2};
  const double east = centre.x + cyclone.shift_x_m / metres.x - grid.origin.x - half.x;
  const double north = centre.y + cyclone.shift_y_m / metres.y - grid.origin.y - half.y;
  return std::hypot(
      std::max(std::abs(grid.spherical ? std::remainder(east, 360.0) : east) - half.x, 0.0) * metres.x,
      std::max(std::abs(north) - half.y, 0.0) * metres.y);
}

std::string check_cyclone(const CycloneSettings& cyclone, double duration_s, const Grid& grid) {
  constexpr double fade_s = 6 * 3600;
  constexpr int samples_a_leg = 64;
  const auto& track = cyclone.track;
  const double from_s = -cyclone.delay_s - fade_s;
  const double to_s = duration_s - cyclone.delay_s + fade_s;
  if (track.back().time_s <= from_s || track.front().time_s >= to_s) {
    return fmt::format(
        "forcing.cyclone: the track lies wholly {} the run, so no storm blows. Check time.start",
        track.back().time_s <= from_s ? "before" : "after");
  }
  double nearest_m = HUGE_VAL;
  double reach_m = 0;
  for (std::size_t leg = 0; leg < track.size(); ++leg) {
    const TrackPoint& a = track[leg];
    const TrackPoint& b = track[std::min(leg + 1, track.size() - 1)];
    const double eastward =
        grid.spherical ? std::remainder(b.centre.x - a.centre.x, 360.0) : b.centre.x - a.centre.x;
    for (int sample = 0; sample <= samples_a_leg && a.time_s < to_s && b.time_s > from_s; ++sample) {
      const double time_s =
          std::lerp(std::max(a.time_s, from_s), std::min(b.time_s, to_s), 1.0 * sample / samples_a_leg);
      const double along = b.time_s > a.time_s ? (time_s - a.time_s) / (b.time_s - a.time_s) : 0;
      const Position centre{a.centre.x + along * eastward, std::lerp(a.centre.y, b.centre.y, along)};
      nearest_m = std::min(nearest_m, distance_from_region_m(centre, cyclone, grid));
      reach_m = std::max(reach_m, 10 * a.max_wind_radius_m);
    }
  }
  if (nearest_m <= reach_m) {
    return {};
  }
  return fmt::format(
      "forcing.cyclone: during the run the storm never comes within {} of the region. Check the "
      "track's positions and time.start",
      length_text(nearest_m));
}

}  // namespace

double beta_per_m_s(const Grid& grid, int row) {
  return std::abs(grid.coriolis_at(grid.y_face(row + 1)) - grid.coriolis_at(grid.y_face(row))) / grid.dy_m();
}

std::vector<std::string> setup_warnings(const Member& member, const Grid& grid, const OceanSurvey& survey) {
  const Settings& settings = member.settings;
  const auto& cyclone = settings.forcing.cyclone;
  std::vector warnings{check_depth_units(grid, survey),
                       check_deformation_radius(grid, survey),
                       check_boundary_layer(member, grid, survey),
                       check_initial_interface(member, grid),
                       check_tide(member),
                       check_sponges(settings.boundaries, grid),
                       cyclone ? check_cyclone(*cyclone, settings.time.duration_s, grid) : ""};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
