// Currents as arrows on a regular grid, each the mean of the water around it.
#pragma once

#include <vector>

#include "sim/plot/drawing/canvas.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

struct Arrow {
  Point place;
  double u;  ///< m/s
  double v;
};

std::vector<Arrow> sample_arrows(const Currents& currents, const Viewport& view);

/// The speed that sets the scale of the arrows: about their 97th percentile, in m/s.
double reference_speed(const std::vector<Arrow>& arrows);

/// An arrow of the reference speed about reaches its neighbour.
void draw_arrows(Canvas& canvas, const std::vector<Arrow>& arrows, double reference_m_s);

/// Draws an arrow of a round speed and its label, ending at `end`.
void draw_arrow_key(Canvas& canvas, Point end, double reference_m_s);

}  // namespace swsim::plot
