// A run beside observations: a panel for each gauge's series, or modelled against observed values.
#pragma once

#include "sim/analysis/compare/comparison.hpp"
#include "sim/plot/drawing/figure_file.hpp"

namespace swsim::plot {

/// The bytes of a PNG, PDF or SVG file.
std::string draw_comparison(const Comparison& comparison, Format format, Reporter& reporter);

}  // namespace swsim::plot
