// A hurricane that strikes a flat sea all at once sends waves of half a metre to distant shores.
#include <algorithm>

#include "sim/core/quantity.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/fields/derived/bathymetry.hpp"
#include "sim/model/places.hpp"
#include "sim/storms/cyclone.hpp"

namespace swsim {
namespace {

/// Whether its eye or its strongest winds lie over land.
bool touches_land(const Vortex& storm, const Grid& grid, const Ground& ground) {
  const Position unit_m = grid.metres_per_unit(storm.centre.y);
  return std::ranges::any_of(std::to_array<Position>({{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}),
                             [&](Position way) {
                               const Position at{storm.centre.x + way.x * storm.radius_m / unit_m.x,
                                                 storm.centre.y + way.y * storm.radius_m / unit_m.y};
                               return lies_in_grid(at, grid) &&
                                      ground.depth_m[grid.index(cell_under(in_cells(at, grid), grid))] <= 0;
                             });
}

/// A ramp takes half of its length from the time in which the surge builds up, so it must be short beside
/// that.
double harmless_ramp_s(const Settings& settings, const Grid& grid, const Ground& ground) {
  constexpr int hour_s = 3600;
  constexpr int longest_hours = 6;
  constexpr int ramps_to_landfall = 6;
  int hours = 0;
  while (hours < longest_hours * ramps_to_landfall && hours * hour_s < settings.time.duration_s &&
         !touches_land(vortex_at(settings.forcing, grid, hours * hour_s), grid, ground)) {
    ++hours;
  }
  return 1.0 * hours * hour_s / ramps_to_landfall;
}

}  // namespace

void ramp_cyclone(Choice& choice, const Ground& ground) {
  Settings& settings = choice.settings;
  const bool is_sudden = choice.parent ? !has_storm(*choice.parent) : choice.starts_at_rest();
  if (!settings.forcing.cyclone || !is_sudden || !choice.is_open("forcing.ramp") ||
      !choice.is_open("forcing.ramp_start")) {
    return;
  }
  // A nest may have its parent's ramps so far, which were the tide's.
  if (settings.tides) {
    choice.choose("tides.ramp", settings.tides->ramp_s,
                  std::max(settings.tides->ramp_s - time_ramped_s(settings), 0.0));
  }
  settings.forcing.ramp_start.reset();
  const double ramp_s = settings.forcing.ramp_s = harmless_ramp_s(settings, choice.grid, ground);
  if (ramp_s > 0) {
    choice.notes.push_back("a ramp of " + format_quantity(ramp_s, Dimension::time) + " for the storm");
    choice.choose("boundaries.outside.ramp", settings.boundaries.ramp_outside, false);
  }
}

}  // namespace swsim
