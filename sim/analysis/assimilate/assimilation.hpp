// `swsim assimilate`: the statistics of an ensemble after gauge readings have updated it.
#pragma once

#include "sim/analysis/observation_options.hpp"
#include "sim/core/reporter.hpp"

namespace swsim {

/// The options as typed.
struct AssimilationRequest {
  std::filesystem::path ensemble;  ///< its folder or its statistics
  ObservationOptions observed;
  std::filesystem::path output;
  std::string error;     ///< the standard deviation of a reading's error
  std::string every{};   ///< the least time between two readings of a gauge; empty: use all
  std::string radius{};  ///< beyond which a gauge changes nothing; empty: no localisation
  double inflation = 1;  ///< multiplies the members' spread before the update
  double outlier_deviations = 5;
  std::optional<std::string> members{};  ///< as "0-7,12"; absent: all
  std::vector<std::string> overrides{};  ///< as for statistics
  std::string device = "auto";
};

/// Reads the members' files and never changes them.
void assimilate(const AssimilationRequest& request, Reporter& reporter);

}  // namespace swsim
