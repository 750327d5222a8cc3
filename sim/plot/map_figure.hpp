// A map of one variable: a single picture, or frames that share their scales.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/plot/colour_scale.hpp"
#include "sim/plot/map_layout.hpp"
#include "sim/plot/map_source.hpp"
#include "sim/plot/plot.hpp"

namespace swsim::plot {

class MapFigure {
 public:
  /// Reads through `records` to choose the scales. The source must outlive the figure.
  MapFigure(const MapSource& source, const Request& request, std::string title,
            const std::vector<std::size_t>& records);

  Size size() const { return layout_.sheet; }
  const ColourMap& colours() const { return scale_.colours; }

  void draw(Canvas& canvas, std::size_t record) const;

 private:
  /// What the frames hold within the view.
  struct Contents {
    Spread spread;
    double brisk_speed = 0;  ///< m/s; 0 without arrows
    bool land = false;
    bool absent_layer = false;
  };

  Contents survey(const std::vector<std::size_t>& records, bool arrows) const;
  void draw_frame(Canvas& canvas, std::size_t record) const;
  void draw_key(Canvas& canvas) const;

  const MapSource& source_;
  std::string title_;
  MapLayout layout_;
  Contents contents_;
  ColourScale scale_;
};

}  // namespace swsim::plot
