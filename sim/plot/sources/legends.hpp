// What a map's colours mean, in everyday words.
#pragma once

#include "sim/io/results/meaning.hpp"

namespace swsim::plot {

/// As "chance of flooding deeper than 1 m". `level` is the threshold, the quantile or the mode, if it has
/// one. The meaning must have a source.
std::string legend_of(const Meaning& meaning, double level = 0);

/// Whether the map is one of an ensemble's that answer a forecaster's question, and so deserves the heading.
bool is_forecast_product(const Meaning& meaning);

struct ShownUnits {
  std::string name;
  double factor = 1;  ///< from the file's
};

/// Those of the file, except that rain is shown in mm/h.
ShownUnits shown_units(std::string_view variable, std::string_view units);

}  // namespace swsim::plot
