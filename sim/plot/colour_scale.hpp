// Which colours a variable gets, and the bar that explains them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/plot/axes.hpp"

namespace swsim::plot {

/// The size that `share` of the values stay within. The values must be finite; none give 0.
double magnitude_quantile(std::vector<double> values, double share);

/// What the frames of a figure hold.
struct Spread {
  Range all;
  double bulk = 0;  ///< the size that all but the rarest values stay within

  void include(const std::vector<double>& finite_values);
};

struct ColourScale {
  ColourMap colours;
  Range range;
  bool exceeded_below = false;
  bool exceeded_above = false;

  Colour colour_of(double value) const { return colours.at(range.fraction(value)); }
};

/// Diverging about zero for a signed variable, and sequential otherwise. `asked` overrides the range.
ColourScale choose_colour_scale(const std::string& variable, const Spread& spread,
                                std::optional<Range> asked);

/// An end that the data pass is pointed. The bar is upright unless the box is wider than tall.
void draw_colour_bar(Canvas& canvas, const Box& box, const ColourScale& scale, const std::string& name,
                     const std::string& units);

}  // namespace swsim::plot
