// Chooses the readings to assimilate, and sets each beside the members' values.
#pragma once

#include "sim/analysis/assimilate/assimilation.hpp"
#include "sim/analysis/assimilate/kalman_transform.hpp"
#include "sim/analysis/member_inventory.hpp"

namespace swsim {

struct GaugeReadings {
  std::string name;
  Position position;  ///< of the cell that the members sampled
  std::size_t station = 0;
  ScaledReadings readings{};
};

/// `ground_m` has the height of each station's ground, which stands for the level in members that are dry
/// there. Warns of each gauge and reading that is dropped, and throws InputError if none is left.
std::vector<GaugeReadings> choose_readings(const AssimilationRequest& request,
                                           const MemberInventory& inventory,
                                           const std::vector<double>& ground_m, Reporter& reporter);

}  // namespace swsim
