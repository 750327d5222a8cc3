// The `forcing.cyclone` section.
#include <algorithm>

#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

Value blend_value(std::optional<std::array<double, 2>>& radii) {
  const auto read = [&radii](const Node& node, const Place&) {
    if (is_one_of(lower_case(node.text), {"none", "false", "no", "off"})) {
      radii.reset();
      return;
    }
    if (!node.is_list()) {
      throw InputError("give two multiples of the radius of maximum wind, as [3, 5], or none");
    }
    radii = read_pair(node, {Dimension::none, {0, 1000}});
    if (radii->back() - radii->front() < 0.01) {
      throw InputError("the second radius must lie beyond the first, as in [3, 5]");
    }
  };
  return {"pair of numbers, or none", read,
          [&radii] { return radii ? numbers_node(*radii) : word_node("none"); }};
}

}  // namespace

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
      {"later_wind_factor", number(cyclone.later_wind_factor, {Dimension::none, {0, 10}}),
       "scales it again, fully from six hours after the forecast's lead 0, or else after the start"},
      {"later_rise", number(cyclone.later_rise_m, {Dimension::length, {-100, 100}}),
       "raises the sea outside the open sides, smoothly in the day after that lead 0 or start"},
      {"rain", flag(cyclone.rains), "adds the rain that is usual for its strength"},
      {"blend", blend_value(cyclone.blend_radii),
       "radii of maximum wind over which the vortex gives way to wind_u, wind_v and pressure, if those are "
       "given; none adds it to them"},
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
