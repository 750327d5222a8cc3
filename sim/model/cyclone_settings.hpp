// The `forcing.cyclone` section of a config.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/model/grid_settings.hpp"

namespace swsim {

struct TrackPoint {
  double time_s = 0;  ///< since the start of the run
  Position centre;
  double max_wind_m_s = 0;
  double central_pressure_pa = 0;
  double max_wind_radius_m = 0;
  bool operator==(const TrackPoint&) const = default;
};

struct CycloneSettings {
  std::vector<TrackPoint> track;  ///< not empty, in rising time
  double shift_x_m = 0;
  double shift_y_m = 0;
  double delay_s = 0;
  double wind_factor = 1;
  std::filesystem::path track_file{};  ///< where `track` was read from, if anywhere; no part of equality
  bool operator==(const CycloneSettings& other) const {
    return track == other.track && shift_x_m == other.shift_x_m && shift_y_m == other.shift_y_m &&
           delay_s == other.delay_s && wind_factor == other.wind_factor;
  }
};

}  // namespace swsim
