// A map of one variable: a single picture, or frames that share their scales.
#pragma once

#include "sim/plot/drawing/colour_scale.hpp"
#include "sim/plot/figures/map_layout.hpp"
#include "sim/plot/figures/map_markers.hpp"
#include "sim/plot/sources/drifter_paths.hpp"

namespace swsim::plot {

/// Those of the field, or of the drifters over a field that does not vary. `drifters` may be null.
std::optional<TimeAxis> frame_times(const MapSource& source, const DrifterPaths* drifters);

class MapFigure {
 public:
  /// Reads through `records` to choose the scales. The source, the markers and the drifters must outlive the
  /// figure.
  MapFigure(const MapSource& source, const MapMarkers& markers, const Request& request, std::string title,
            const std::vector<std::size_t>& records, const DrifterPaths* drifters = nullptr);

  Size size() const { return layout_.size; }
  const ColourMap& colours() const { return scale_.colours; }

  void draw(Canvas& canvas, std::size_t record) const;

 private:
  /// What the frames hold within the view.
  struct Contents {
    ValueSpread spread;
    double reference_speed = 0;  ///< m/s; 0 without arrows
    bool land = false;
    bool lacks_relief = false;
    bool gaps = false;  ///< water in which the variable has no value
  };

  Contents scan_frames(const MapSource& source, const std::vector<std::size_t>& records, bool arrows) const;
  void choose_contours(const std::string& name, const std::vector<std::size_t>& records);
  std::string caption(std::size_t record) const;
  void draw_gaps(Canvas& canvas, const Box& box) const;
  void draw_axes(Canvas& canvas) const;
  /// Returns the height of its last row on the figure.
  double draw_key(Canvas& canvas) const;

  const MapSource& source_;
  const DrifterPaths* drifters_;
  bool plain_sea_;  ///< the drifters alone are shown
  std::string title_;
  bool is_product_;  ///< what the map shows is its heading, and the title joins the caption
  MapLayout layout_;
  Contents contents_;
  ColourScale scale_;
  const MapMarkers& markers_;
  std::vector<Box> sponges_;
  std::optional<MapSource> contoured_;
  std::vector<double> contour_levels_;
};

}  // namespace swsim::plot
