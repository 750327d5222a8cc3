#pragma once

#include "sim/analysis/compare/comparison.hpp"
#include "sim/analysis/run_results.hpp"

namespace swsim {

/// Reads the observations and finds the modelled values for each gauge, or else the reason why there are
/// none.
Comparison match_gauges(const RunResults& run, const ComparisonRequest& request, Reporter& reporter);

}  // namespace swsim
