// The `earthquake` section of a config.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// A rectangle on which the rock slips evenly, in the conventions of Aki and Richards.
struct Fault {
  Position position;
  double depth_m = 0;     ///< below the sea bed
  double strike_deg = 0;  ///< clockwise from north, with the fault dipping to the right
  double dip_deg = 0;
  double rake_deg = 0;  ///< 0 is left-lateral, and 90 a thrust
  double slip_m = 0;
  double length_m = 0;  ///< along the strike
  double width_m = 0;   ///< down the dip
  bool operator==(const Fault&) const = default;
};

/// The point of a fault that its position and depth give.
enum class FaultPoint { centroid, top_centre };

struct EarthquakeSettings {
  std::vector<Fault> faults;
  std::filesystem::path file;  ///< empty if the faults were inline
  FaultPoint point = FaultPoint::centroid;
  double slip_factor = 1;
  bool lifts_water = true;
  bool had_rupture_times = false;  ///< in the file; they are not used

  /// A resolved config holds the faults themselves, so the file and its rupture times are no part of the
  /// comparison.
  bool operator==(const EarthquakeSettings& other) const {
    return faults == other.faults && point == other.point && slip_factor == other.slip_factor &&
           lifts_water == other.lifts_water;
  }
};

}  // namespace swsim
