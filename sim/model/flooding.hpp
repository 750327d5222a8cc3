// Where the water is at the start of a run with wetting and drying, and where it can get to.
#pragma once

#include "sim/model/member.hpp"

namespace swsim {

/// Otherwise wetting and drying, if any, is for the layers alone.
inline bool land_floods(const Settings& settings) {
  return settings.physics.wet_dry && !settings.bathymetry.high_land && !settings.layers.reduced_gravity;
}

/// The part of the background level that `initial.eta1` lacks.
double first_rise_m(const Settings& settings);

/// `initial.eta1`, lowered to the bed on ground that the sea does not reach, unless lakes are kept. The
/// background level raises the sea, and all that it then reaches. It may be null.
SharedField initial_surface(const Member& member, const Grid& grid);

struct InitialWater {
  double highest_m = 0;  ///< above still water, and at least 0
  double deepest_m = 0;  ///< 0 if the config gives no surface
};
InitialWater initial_water(const Member& member, const Grid& grid);

/// The fastest current that a jump in the first surface sets off, by its Riemann invariant.
double dam_break_speed_m_s(const Member& member, const Grid& grid);

/// The height that no water should reach. It allows for water that starts high to run up as far again,
/// and for the height of the ground that rain and rivers fall on.
double flood_ceiling_m(const Member& member, const Grid& grid);

/// Land under less water is not flooded. Rain wets it all.
inline double least_flood_m(const Settings& settings) {
  return std::max(settings.physics.dry_thickness_m, has_rain(settings) ? 0.05 : 0);
}

/// The cells that must be stepped: those below the ceiling and their neighbours, so that water which climbs
/// too high is seen to.
std::vector<bool> active_cells(const Bed& bed, const Grid& grid, double ceiling_m);

}  // namespace swsim
