#pragma once

#include <optional>
#include <string>

#include "sim/model/member.hpp"

namespace swsim {

struct SamplingMiss {
  std::string key;
  double share = 0;  ///< of the field's size
};

/// Compares each varying field, within a few intervals, with a straight line across them. Gives the first
/// that departs by over 3%, as does a wave with under 12 intervals to its period.
std::optional<SamplingMiss> sampling_miss(const Member& member, double interval_s);

}  // namespace swsim
