#pragma once

#include <map>
#include <string>

#include "sim/model/schedule.hpp"

namespace swsim {

/// The step at which a resumed or branched run began to gather something new. The names are those of snapshot
/// variables, "means", "means.VARIABLE", "harmonics" and "drifters.RELEASE".
using AddedOutput = std::map<std::string, Step>;

/// 0 for what the run has had from its start.
inline Step step_added(const AddedOutput& added, const std::string& name) {
  const auto found = added.find(name);
  return found == added.end() ? 0 : found->second;
}

}  // namespace swsim
