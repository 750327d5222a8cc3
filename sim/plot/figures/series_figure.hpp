// Panels of time series, one above another on one time axis.
#pragma once

#include <string>
#include <vector>

#include "sim/plot/drawing/canvas.hpp"
#include "sim/plot/drawing/scales.hpp"
#include "sim/plot/sources/series_source.hpp"

namespace swsim::plot {

class SeriesFigure {
 public:
  SeriesFigure(SeriesSet series, std::string title);

  Size size() const { return size_; }
  const Viewport& view(std::size_t panel) const { return views_[panel]; }

  void draw(Canvas& canvas) const;

 private:
  void draw_curves(Canvas& canvas, const Viewport& view, const Panel& panel) const;
  void draw_panel(Canvas& canvas, std::size_t index) const;

  SeriesSet series_;
  std::string title_;
  Scale time_;
  std::vector<Viewport> views_;
  Size size_;
};

}  // namespace swsim::plot
