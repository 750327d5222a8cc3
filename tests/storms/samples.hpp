// Loading a track from a file that the test has written.
#pragma once

#include "sim/core/typed_text.hpp"
#include "sim/storms/cyclone_relations.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::test {

using Track = std::vector<TrackPoint>;
using Overrides = std::vector<std::string>;

inline constexpr double nmi_m = 1852;
inline const std::string fitted = "forcing.cyclone.profile=wind_radii";
inline const std::string track_header = "time,lon,lat,max_wind (kt),central_pressure (hPa),radius (km)\n";

inline std::string track_key(const std::string& assignment) { return "forcing.cyclone.track." + assignment; }

/// On a sphere, for two days from 10 September 2008.
inline Settings settings_with_track(const std::string& file_bytes, Overrides overrides = {}) {
  const ScratchFolder folder;
  folder.write("storm.txt", file_bytes);
  overrides.insert(overrides.begin(),
                   {on_a_sphere, "forcing.cyclone.profile=holland", track_key("file=storm.txt")});
  return load_config(folder.write("sea.yaml", plane_config), overrides);
}

inline Track track_from(const std::string& file_bytes, const Overrides& overrides = {}) {
  return settings_with_track(file_bytes, overrides).forcing.cyclone.value().track;
}

inline QuadrantRadii in_nmi(double ne, double se, double sw, double nw) {
  return {ne * nmi_m, se * nmi_m, sw * nmi_m, nw * nmi_m};
}

}  // namespace swsim::test
