// Which colours a variable gets, and the bar that explains them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/io/results/meaning.hpp"
#include "sim/plot/drawing/axes.hpp"

namespace swsim::plot {

/// The quantile `share` of the absolute values. The values must be finite; none give 0.
double magnitude_quantile(std::vector<double> values, double share);

/// The values in the frames of a figure.
struct ValueSpread {
  Interval all;
  double bulk = 0;  ///< the 99th percentile of their magnitude, in the frame where that is largest
  std::vector<Interval> frames{};
  Interval with_outliers{};  ///< which are drawn too, but have no say in the scale

  void add_frame(const std::vector<double>& finite_values);
  /// `all`, unless a disturbance at the start is so large that it would leave the later frames blank.
  Interval usual() const;
};

struct ColourScale {
  ColourMap colours;
  Interval range;
  bool exceeded_below = false;
  bool exceeded_above = false;

  Colour colour_of(double value) const { return colours.at(range.fraction(value)); }
};

/// Round ends as far below zero as above it, which hold the data.
Interval centred_range(Interval data);

/// Diverging about zero for a signed variable, and sequential otherwise. `asked` overrides the range.
ColourScale choose_colour_scale(const Meaning& meaning, const ValueSpread& spread,
                                std::optional<Interval> asked);

/// An end is drawn as a point if the data exceed it. The bar is upright unless the box is wider than tall.
void draw_colour_bar(Canvas& canvas, const Box& box, const ColourScale& scale, const std::string& name,
                     const std::string& units);

}  // namespace swsim::plot
