// Where the parts of a map go on the figure.
#pragma once

#include "sim/plot/drawing/geometry.hpp"

namespace swsim::plot {

struct MapLayout {
  Size size;
  Viewport view;
  Box colour_bar;
  double key_y = 0;    ///< of the row that explains land, gaps, markers and arrows
  double stretch = 1;  ///< of y against x; 1 is the true aspect, which only a very narrow channel loses
};

/// On a sphere the aspect is true at the middle latitude.
MapLayout lay_out_map(Interval x, Interval y, bool on_sphere);

}  // namespace swsim::plot
