// How quickly things happen in a run. Each time is infinite if the run has no such motion.
#pragma once

#include <cmath>

#include "sim/model/member.hpp"

namespace swsim {

/// The typical period of the waves in a surface, which has NaN or any value where `depth_m` is not positive.
double surface_wave_period_s(const Field& surface_m, const Field& depth_m, const Grid& grid,
                             double gravity_m_s2);

/// Of the waves that the initial surface sets off.
double first_wave_period_s(const Member& member, const Grid& grid);

/// Beyond this many radii of maximum wind, a cyclone does little.
inline constexpr double storm_reach_in_radii = 10;

/// The least time in which the cyclone moves by its radius, while it is near the region.
double storm_passage_s(const Settings& settings, const Grid& grid);

/// The time that a surface wave takes to cross the sea at its mean depth, and come back.
double seiche_period_s(const Member& member, const Grid& grid);

/// The longest interval that resolves some motion, and that motion's name for messages.
struct Resolution {
  double interval_s = HUGE_VAL;
  const char* motion = "";

  void include(const Resolution& other) { *this = other.interval_s < interval_s ? other : *this; }
};

/// Of the quickest motion that the first state or the forcing sets off.
Resolution needed_resolution(const Member& member, const Grid& grid);

}  // namespace swsim
