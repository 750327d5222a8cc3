// A vertical section along a line: the surface enlarged, and under it both layers over the bed.
#pragma once

#include "sim/plot/drawing/axes.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

/// Heights above still water, in metres, at even steps along the line.
struct SectionProfile {
  std::vector<double> bed;
  std::vector<double> interface;  ///< on the bed where there is no lower layer
  std::vector<double> surface;    ///< NaN where the bed is dry
};

class SectionSource {
 public:
  /// `ends` are X0, Y0, X1 and Y1. The file must outlive the source.
  SectionSource(const OutputReader& file, const std::vector<std::string>& ends);

  const MapSource& surface() const { return surface_; }
  bool has_lower_layer() const { return lower_.has_value(); }
  const std::vector<double>& distances_m() const { return distances_m_; }
  /// As "95°W 29°N to 90°W 25°N".
  const std::string& route() const { return route_; }

  SectionProfile read(std::size_t record) const;

 private:
  void choose_lower_layer(const OutputReader& file);
  std::vector<double> sample(const MapField& field) const;

  MapSource surface_;
  std::optional<StoredMap> lower_;             ///< its thickness, or the interface's height
  std::optional<double> resting_interface_m_;  ///< present in the second case
  std::vector<Point> points_;
  std::vector<double> distances_m_;
  std::vector<double> bed_m_;
  std::string route_;
};

class SectionFigure {
 public:
  /// Reads through `records` to choose the scales. The source must outlive the figure.
  SectionFigure(const SectionSource& source, const Request& request, std::string title,
                const std::vector<std::size_t>& records);

  Size size() const { return {layers_view_.box.right() + 32, layers_view_.box.bottom() + 80}; }
  const ColourMap& colours() const { return colours_; }
  const Viewport& layers_view() const { return layers_view_; }
  Colour layer_colour(int layer) const { return colours_.at(layer == 0 ? 0.4 : 0.2); }

  void draw(Canvas& canvas, std::size_t record) const;

 private:
  void draw_panel(Canvas& canvas, const Viewport& view, const SectionProfile& profile) const;

  const SectionSource& source_;
  std::string title_;
  ColourMap colours_ = ColourMap::diverging();
  Viewport surface_view_;
  Viewport layers_view_;
};

}  // namespace swsim::plot
