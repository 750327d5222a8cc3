// The `ensemble` section of a config.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/variables.hpp"

namespace swsim {

enum class Distribution { listed, normal, uniform };

enum class Combination { paired, product };

/// What the members of an ensemble leave behind.
enum class Keep { members, statistics };

struct Variation {
  Distribution distribution = Distribution::listed;
  std::vector<double> values;  ///< SI: a list, {mean, standard deviation} or {low, high}
  /// In place of `values`, for a key that names a file or chooses a part of one.
  std::vector<std::string> texts{};
  /// If `texts` is a wildcard: its files. Members share them, and configs hold only the wildcard, so that
  /// neither grows with the ensemble.
  std::shared_ptr<const std::vector<std::string>> matches{};
  /// In a product, lists with the same group stay paired. Empty for a list that stands alone.
  std::string group{};

  const std::vector<std::string>& listed_texts() const { return matches ? *matches : texts; }
  std::size_t list_length() const { return values.size() + listed_texts().size(); }

  bool operator==(const Variation& other) const {
    return distribution == other.distribution && values == other.values && texts == other.texts &&
           !matches == !other.matches && group == other.group;
  }
};

struct Perturbation {
  double amplitude_m = 0;
  double length_m = 0;
  bool operator==(const Perturbation&) const = default;
};

enum class CycloneBasin { automatic, atlantic, east_pacific, west_pacific, southern };

/// How far the members' storms stray from the forecast.
struct ForecastSpread {
  CycloneBasin basin = CycloneBasin::automatic;
  double spread = 1;           ///< multiplies the basin's usual errors
  double model_error = 0.25;   ///< the standard deviation of the logarithm of the wind's stress
  double level_error_m = 0.3;  ///< that of the level of the whole sea
  bool operator==(const ForecastSpread&) const = default;
};

/// Whose chances a forecast maps, unless it is given others.
inline constexpr std::array usual_flood_depths_m{0.3, 1.0, 2.0};

struct EnsembleSettings {
  int members = 0;
  std::uint64_t seed = 0;
  std::map<std::string, Variation> vary;  ///< by dotted key
  std::optional<Perturbation> perturb_eta1;
  std::optional<Perturbation> perturb_eta2;
  std::map<SnapshotVariable, std::vector<double>> thresholds;
  Combination combine = Combination::paired;
  std::vector<double> quantiles{0.1, 0.5, 0.9};
  Keep keep = Keep::members;
  std::optional<ForecastSpread> forecast{};
  bool operator==(const EnsembleSettings&) const = default;
};

}  // namespace swsim
