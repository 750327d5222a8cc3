// The errors of a forecast that each member is dealt.
#pragma once

#include "sim/storms/forecast_errors.hpp"

namespace swsim {

/// An independent, standard normal Markov chain for each kind. They follow from the seed and the member
/// alone.
UnitErrors draw_forecast_errors(std::uint64_t seed, int member, std::size_t knots);

/// A standard normal number, independent of those.
double draw_model_error(std::uint64_t seed, int member);

}  // namespace swsim
