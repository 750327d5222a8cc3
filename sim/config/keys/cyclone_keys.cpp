// The `forcing.cyclone` section.
#include <algorithm>

#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value cyclone_section(CycloneSettings& cyclone, const Settings& settings) {
  const Value track = cyclone_track(cyclone, settings);
  const Value keys = section({
      {"profile", choice(cyclone.profile, {"holland", "wind_radii", "holland_gradient"}),
       "a symmetric vortex, or one fitted to the track's wind radii and outer isobar; see [the "
       "profiles](storms.md#the-profiles)",
       "wind_radii if the track has radii"},
      {"radius", number_or_auto(cyclone.radius_m, {Dimension::length, {1e3, 2e6}}),
       "of maximum wind, for the track's rows that have none"},
      {"shift_x", number(cyclone.shift_x_m, {Dimension::length}), "moves the track east"},
      {"shift_y", number(cyclone.shift_y_m, {Dimension::length}), "moves the track north"},
      {"delay", number(cyclone.delay_s, {Dimension::time}), "makes the storm later"},
      {"wind_factor", number(cyclone.wind_factor, {Dimension::none, {0, 10}}), "scales its wind"},
      {"rain", flag(cyclone.rains), "adds the rain that is usual for its strength"},
      // Last, because reading it depends on the keys above.
      {"track", track, "the storm's path and strength", required},
  });
  return then(keys, [&cyclone, track](const Node& node, const Place& place) {
    const auto has_radii = [](const TrackPoint& point) {
      return std::ranges::any_of(point.wind_radii_m.front(), [](double radius_m) { return radius_m > 0; });
    };
    if (node.find("profile") == nullptr && place.problems.clear_of({place.key}) &&
        std::ranges::any_of(cyclone.given_track, has_radii)) {
      cyclone.profile = CycloneProfile::wind_radii;
      read_value(track, *node.find("track"), place.inside("track"));
    }
  });
}

}  // namespace swsim::config
