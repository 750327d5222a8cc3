// The errors of a forecast that each member is dealt.
#pragma once

#include "sim/storms/forecast_errors.hpp"

namespace swsim {

/// An independent, standard normal Markov chain for each kind. They follow from the seed and the member
/// alone.
UnitErrors draw_forecast_errors(std::uint64_t seed, int member, std::size_t knots);

/// The surge model's own, independent of those and of each other.
struct ModelErrors {
  double log_stress;
  double level_m;
};
ModelErrors draw_model_errors(const Settings& forecast, int member);

}  // namespace swsim
