// The `forcing.cyclone` section of a config.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// The wind speeds whose extent forecasting agencies report.
inline constexpr std::array isotachs_kt{34, 50, 64};

/// To the north-east, south-east, south-west and north-west; 0 where there is none.
using QuadrantRadii = std::array<double, 4>;

struct TrackPoint {
  double time_s = 0;  ///< since the start of the run
  Position centre;
  double max_wind_m_s = 0;
  double central_pressure_pa = 0;
  double max_wind_radius_m = 0;
  double outer_pressure_pa = 0;  ///< of the outermost closed isobar; 0 if unknown
  double outer_radius_m = 0;
  double averaging_s = 60;  ///< the period over which the maximum wind and the isotachs are means
  std::array<QuadrantRadii, isotachs_kt.size()> wind_radii_m{};
  bool operator==(const TrackPoint&) const = default;
};

enum class CycloneProfile { holland, wind_radii, holland_gradient };

struct CycloneSettings {
  std::vector<TrackPoint> track;  ///< not empty, in rising time
  double shift_x_m = 0;
  double shift_y_m = 0;
  double delay_s = 0;
  double wind_factor = 1;
  CycloneProfile profile = CycloneProfile::holland;
  std::optional<double> radius_m{};  ///< of maximum wind; it is already in the rows that had none
  bool rains = false;
  /// Between these multiples of its radius of maximum wind, the vortex gives way to the wind and the pressure
  /// that are given. Absent: it adds to them.
  std::optional<std::array<double, 2>> blend_radii = std::array{3.0, 5.0};
  std::optional<std::size_t> lead_0_row{};  ///< of `track`, if it is a forecast: the last row that is known
  /// The forecast as it was issued, from which members are drawn. Times are leads, and 0 is an unknown
  /// pressure or radius.
  std::vector<TrackPoint> forecast{};
  double later_wind_factor = 1;  ///< grows from 1 in the six hours after lead 0
  double later_rise_m = 0;       ///< of the sea outside, in the day after lead 0

  // No part of equality:
  std::filesystem::path track_file{};               ///< where `track` was read from, if anywhere
  std::map<std::string, std::string> track_keys{};  ///< those beside `file`, such as `storm`
  bool track_is_varied = false;           ///< by an ensemble, whose members then need the file and its keys
  std::vector<TrackPoint> given_track{};  ///< `track` with NaN in the gaps that were filled
  std::vector<std::string> notes{};       ///< on the values that were estimated

  /// When the forecast begins, since the start of the run. Up to and at this time, the members that are drawn
  /// from it have the same storm.
  std::optional<double> lead_0_s() const {
    return lead_0_row ? std::optional(track.at(*lead_0_row).time_s + delay_s) : std::nullopt;
  }

  bool operator==(const CycloneSettings& other) const {
    return track == other.track && shift_x_m == other.shift_x_m && shift_y_m == other.shift_y_m &&
           delay_s == other.delay_s && wind_factor == other.wind_factor && profile == other.profile &&
           radius_m == other.radius_m && rains == other.rains && blend_radii == other.blend_radii &&
           lead_0_row == other.lead_0_row && forecast == other.forecast &&
           later_wind_factor == other.later_wind_factor && later_rise_m == other.later_rise_m;
  }
};

}  // namespace swsim
