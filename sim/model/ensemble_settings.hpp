// The `ensemble` section of a config.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/variables.hpp"

namespace swsim {

enum class Distribution { listed, normal, uniform };

struct Variation {
  Distribution distribution = Distribution::listed;
  std::vector<double> values;  ///< SI: one a member, {mean, standard deviation} or {low, high}
  bool operator==(const Variation&) const = default;
};

struct Perturbation {
  double amplitude_m = 0;
  double length_m = 0;
  bool operator==(const Perturbation&) const = default;
};

struct EnsembleSettings {
  int members = 0;
  std::uint64_t seed = 0;
  std::map<std::string, Variation> vary;  ///< by dotted key
  std::optional<Perturbation> perturb_eta1;
  std::optional<Perturbation> perturb_eta2;
  std::map<SnapshotVariable, std::vector<double>> thresholds;
  std::vector<double> quantiles{0.1, 0.5, 0.9};
  bool operator==(const EnsembleSettings&) const = default;
};

}  // namespace swsim
