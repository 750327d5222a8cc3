#include "sim/model/time_scales.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/model/constituents.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/places.hpp"

namespace swsim {

/// Of the waves that the first surface sets off. One with currents or an interface beside it is taken to be
/// in balance with them, unless an earthquake has lifted it.
double first_wave_period_s(const Member& member, const Grid& grid) {
  const Settings& settings = member.settings;
  const bool is_balanced = settings.initial.balance == Balance::geostrophic ||
                           settings.fields[input::initial.eta2] ||
                           settings.fields.from_file(input::initial.u1);
  const bool is_lifted = settings.earthquake && settings.earthquake->lifts_water;
  if (!is_lifted && (!settings.fields[input::initial.eta1] || is_balanced)) {
    return HUGE_VAL;
  }
  return surface_wave_period_s(*member.inputs->field(input::initial.eta1),
                               member.inputs->bed()->rest_depths_m(), grid, wave_gravity_m_s2(settings));
}

// The Rayleigh quotient of the wave equation.
double surface_wave_period_s(const Field& surface_m, const Field& depth_m, const Grid& grid,
                             double gravity_m_s2) {
  const auto is_sea = [&](std::size_t cell) { return depth_m[cell] > 0 && !std::isnan(surface_m[cell]); };
  double heights_m2 = 0;
  double slopes_m = 0;
  for (int j = 0; j < grid.ny; ++j) {
    const double dx_m = grid.dx_m(j);
    for (int i = 0; i < grid.nx; ++i) {
      const std::size_t cell = grid.index(i, j);
      const auto slope = [&](CellIndex behind, double spacing_m) {
        return is_sea(grid.index(behind)) ? (surface_m[cell] - surface_m[grid.index(behind)]) / spacing_m : 0;
      };
      if (is_sea(cell)) {
        heights_m2 += std::pow(surface_m[cell], 2);
        slopes_m += depth_m[cell] * (std::pow(slope(grid.nearest_cell(i - 1, j), dx_m), 2) +
                                     std::pow(slope(grid.nearest_cell(i, j - 1), grid.dy_m()), 2));
      }
    }
  }
  return slopes_m > 0 ? 2 * std::numbers::pi * std::sqrt(heights_m2 / (gravity_m_s2 * slopes_m)) : HUGE_VAL;
}

double storm_passage_s(const Settings& settings, const Grid& grid) {
  double quickest_s = HUGE_VAL;
  const auto& cyclone = settings.forcing.cyclone;
  for (std::size_t row = 1; cyclone && row < cyclone->track.size(); ++row) {
    const TrackPoint& from = cyclone->track[row - 1];
    const TrackPoint& to = cyclone->track[row];
    if (to.time_s + cyclone->delay_s <= 0 || from.time_s + cyclone->delay_s >= settings.time.duration_s) {
      continue;
    }
    const Position unit_m = grid.metres_per_unit((from.centre.y + to.centre.y) / 2);
    const double leg_m =
        std::hypot((to.centre.x - from.centre.x) * unit_m.x, (to.centre.y - from.centre.y) * unit_m.y);
    const double radius_m = std::min(from.max_wind_radius_m, to.max_wind_radius_m);
    const double reach_m =
        storm_reach_in_radii * radius_m + leg_m + std::hypot(cyclone->shift_x_m, cyclone->shift_y_m);
    if (distance_from_region_m(from.centre, grid) <= reach_m) {
      quickest_s = std::min(quickest_s, radius_m / leg_m * (to.time_s - from.time_s));
    }
  }
  return quickest_s;
}

double seiche_period_s(const Member& member, const Grid& grid) {
  const SharedBed bed = member.inputs->bed();
  double cells = 0;
  double depths_m = 0;
  for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
    cells += bed->is_wet(cell) ? 1 : 0;
    depths_m += bed->rest_depth_m(cell);
  }
  const double length_m = std::max(grid.nx * grid.dx_m(grid.ny / 2), grid.ny * grid.dy_m());
  return cells > 0 ? 2 * length_m / std::sqrt(wave_gravity_m_s2(member.settings) * depths_m / cells)
                   : HUGE_VAL;
}

// docs/reference/equations.md gives the errors that these numbers allow.
Resolution needed_resolution(const Member& member, const Grid& grid) {
  constexpr double intervals_a_period = 48;
  constexpr double intervals_a_passage = 12;
  const Settings& settings = member.settings;
  Resolution needed{first_wave_period_s(member, grid) / intervals_a_period, "the first waves"};
  if (settings.forcing.cyclone) {  // a slow one still raises quick waves in shallow water
    needed.include(
        {std::min(storm_passage_s(settings, grid) / intervals_a_passage, ForcingSettings{}.interval_s),
         "the storm"});
  }
  if (settings.forcing.cyclone &&
      !settings.boundaries.any(Side::open)) {  // nothing then stops the basin's ringing
    needed.include({seiche_period_s(member, grid) / intervals_a_period, "the basin's seiches"});
  }
  for (const std::string& name : settings.tides ? settings.tides->constituents : std::vector<std::string>{}) {
    needed.include({constituent_named(name).period_s() / intervals_a_period, "the tide"});
  }
  const bool may_vary = settings.fields.any(FieldUse::forcing) || settings.fields.any(FieldUse::outside) ||
                        !settings.rivers.empty();
  if (may_vary && settings.forcing.interval_s < ForcingSettings{}.interval_s) {
    needed.include({settings.forcing.interval_s, "the forcing"});
  }
  return needed;
}

}  // namespace swsim
