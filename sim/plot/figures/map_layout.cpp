#include "sim/plot/figures/map_layout.hpp"

#include <numbers>

namespace swsim::plot {

MapLayout lay_out_map(Interval x, Interval y, bool on_sphere) {
  constexpr Size largest{640, 560};
  constexpr double narrowest = 10;                           // the long side over the short one
  const double left = on_sphere && y.span() < 1 ? 104 : 84;  // for latitudes with several decimals
  constexpr double top = 58;
  constexpr double axis_depth = 56;
  constexpr double bar_thickness = 16;

  const double shrink = on_sphere ? std::cos((y.low + y.high) / 2 * std::numbers::pi / 180) : 1;
  const double true_aspect = y.span() / (x.span() * shrink);
  const double aspect = std::clamp(true_aspect, 1 / narrowest, narrowest);
  const double width = std::min(largest.width, largest.height / aspect);
  const Box box{left, top, std::round(width), std::round(width * aspect)};

  MapLayout layout{.size = {}, .view = {box, x, y}, .colour_bar = {}, .stretch = aspect / true_aspect};
  double bottom = box.bottom() + axis_depth;
  if (box.height >= 280) {
    // The bar starts low enough that its pointed end stays under a caption that is wider than the map.
    constexpr double headroom = 14;
    layout.colour_bar = {box.right() + 28, top + headroom, bar_thickness, box.height - headroom};
    layout.size.width = std::max(layout.colour_bar.right() + 96, 400.0);
  } else {
    layout.colour_bar = {left + 0.15 * box.width, bottom + 8, 0.7 * box.width, bar_thickness};
    layout.size.width = box.right() + 32;
    bottom = layout.colour_bar.bottom() + axis_depth;
  }
  layout.key_y = bottom + 4;
  layout.size.height = bottom + 20;
  return layout;
}

}  // namespace swsim::plot
