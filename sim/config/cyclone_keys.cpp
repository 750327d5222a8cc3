// The `forcing.cyclone` section.
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value cyclone_section(CycloneSettings& cyclone, const Settings& settings) {
  return section({
      {"track", cyclone_track(cyclone, settings), "the storm's path and strength", required},
      {"shift_x", number(cyclone.shift_x_m, {Dimension::length}), "moves the track east"},
      {"shift_y", number(cyclone.shift_y_m, {Dimension::length}), "moves the track north"},
      {"delay", number(cyclone.delay_s, {Dimension::time}), "makes the storm later"},
      {"wind_factor", number(cyclone.wind_factor, {Dimension::none, {0, 10}}), "scales its wind"},
  });
}

}  // namespace swsim::config
