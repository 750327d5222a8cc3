// Small configs for tests to change.
#pragma once

#include <string>
#include <vector>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"

namespace swsim::test {

/// Four lines, so that what a test appends starts on line 5.
inline const std::string plane_config =
    "grid: {nx: 20, ny: 10, dx: 10 km}\n"
    "bathymetry: {depth: 1000}\n"
    "layers: {upper_thickness: 200}\n"
    "time: {duration: 2 days, start: 2008-09-10}\n";

inline const std::string on_a_sphere = "grid={lon: [-98, -80], lat: [18, 31], resolution: 0.5}";

inline Settings parsed(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_config(text, "/cases/sea.yaml", overrides);
}

inline Settings plane_with(const std::vector<std::string>& overrides) {
  return parsed(plane_config, overrides);
}

}  // namespace swsim::test
