// The `forcing.cyclone` section.
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value cyclone_section(CycloneSettings& cyclone, const Settings& settings) {
  return section({
      {"profile", choice(cyclone.profile, {"holland", "wind_radii"}),
       "a symmetric vortex, or one fitted to the track's wind radii and outer isobar"},
      {"radius", number_or_auto(cyclone.radius_m, {Dimension::length, {1e3, 2e6}}),
       "of maximum wind, for the track's rows that have none"},
      {"shift_x", number(cyclone.shift_x_m, {Dimension::length}), "moves the track east"},
      {"shift_y", number(cyclone.shift_y_m, {Dimension::length}), "moves the track north"},
      {"delay", number(cyclone.delay_s, {Dimension::time}), "makes the storm later"},
      {"wind_factor", number(cyclone.wind_factor, {Dimension::none, {0, 10}}), "scales its wind"},
      // Last, because reading it depends on the keys above.
      {"track", cyclone_track(cyclone, settings), "the storm's path and strength", required},
  });
}

}  // namespace swsim::config
