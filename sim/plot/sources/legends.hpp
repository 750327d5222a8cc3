// What a map's colours mean, in everyday words.
#pragma once

#include "sim/io/results/meaning.hpp"

namespace swsim::plot {

/// As "chance of flooding deeper than 1 m". `level` is the threshold, the quantile or the mode, if it has
/// one. The meaning must have a source.
std::string legend_of(const Meaning& meaning, double level = 0);

}  // namespace swsim::plot
