#include "sim/analysis/compare/skill.hpp"

#include "sim/model/grid.hpp"

namespace swsim {
namespace {

/// Over the items for which `measure` is a number.
double mean_over(const auto& items, const auto& measure) {
  double sum = 0;
  double count = 0;
  for (const auto& item : items) {
    if (const double value = measure(item); !std::isnan(value)) {
      sum += value;
      ++count;
    }
  }
  return count > 0 ? sum / count : NAN;
}

double rms_over(const auto& items, const auto& measure) {
  return std::sqrt(mean_over(items, [&](const auto& item) { return std::pow(measure(item), 2); }));
}

}  // namespace

Skill skill_of(const std::vector<MatchedValue>& values) {
  const auto error = [](const MatchedValue& value) { return value.modelled.mean - value.observed; };
  Skill skill{values.size(), mean_over(values, error), rms_over(values, error)};
  skill.unbiased_rms_error = rms_over(values, [&](const auto& value) { return error(value) - skill.bias; });

  const double observed_mean = mean_over(values, [](const auto& value) { return value.observed; });
  const auto observed = [&](const MatchedValue& value) { return value.observed - observed_mean; };
  const auto modelled = [&](const MatchedValue& value) {
    return value.modelled.mean - observed_mean - skill.bias;
  };
  const double scale = rms_over(values, observed) * rms_over(values, modelled);
  if (values.size() > 2 && scale > 1e-18) {
    skill.correlation =
        mean_over(values, [&](const auto& value) { return observed(value) * modelled(value); }) / scale;
  }

  skill.spread = rms_over(values, [](const auto& value) { return value.modelled.spread; });
  skill.share_in_range = mean_over(values, [](const MatchedValue& value) {
    const bool inside = value.observed >= value.modelled.least && value.observed <= value.modelled.most;
    return std::isnan(value.modelled.least) ? NAN : static_cast<double>(inside);
  });
  return skill;
}

void ErrorSums::add(double error) {
  if (!std::isnan(error)) {
    ++count;
    sum += error;
    squares += error * error;
  }
}

Skill ErrorSums::skill() const {
  const auto values = static_cast<double>(count);
  return {count, sum / values, std::sqrt(squares / values)};
}

double MatchedTide::phase_error_deg() const {
  return std::arg(modelled * std::conj(observed)) / radians_per_degree;
}

double phase_deg(std::complex<double> tide) {
  return std::fmod(std::arg(tide) / radians_per_degree + 360, 360);
}

TidalSkill tidal_skill_of(const std::vector<MatchedTide>& tides) {
  std::complex<double> turn = 0;
  for (const auto& [observed, modelled] : tides) {
    turn += modelled * std::conj(observed);
  }
  const double difference_m = rms_over(tides, [](const auto& tide) { return tide.vector_difference_m(); });
  return {tides.size(),
          mean_over(tides, [](const auto& tide) { return tide.amplitude_error_m(); }),
          std::arg(turn) / radians_per_degree,
          difference_m,
          difference_m / std::sqrt(2),
          rms_over(tides, [](const auto& tide) { return std::abs(tide.observed); }) / std::sqrt(2)};
}

}  // namespace swsim
