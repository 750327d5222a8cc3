// Axes, headings, keys and lines, which all kinds of figure share.
#pragma once

#include <functional>
#include <string>

#include "sim/plot/drawing/canvas.hpp"
#include "sim/plot/drawing/scales.hpp"

namespace swsim::plot {

enum class Edge { left, right, bottom };

/// Draws the ticks outside that edge of the box, with their labels and the scale's title beyond them.
/// `title_distance` from the edge lines up the titles of several boxes; 0 puts it next to the labels.
void draw_axis(Canvas& canvas, const Box& box, Edge edge, const Scale& scale, double title_distance = 0);

/// The scale that `make` gives for the most intervals, up to `most`, at which its labels stay apart along a
/// horizontal axis.
Scale uncrowded_scale(Canvas& canvas, double axis_length, int most, const std::function<Scale(int)>& make);

/// Writes text that must fit in `room`: it is made smaller if need be, and then cut short.
void write_within(Canvas& canvas, std::string text, Point place, TextStyle style, double room);

/// The title and a smaller caption, above the box. Either may be empty.
void draw_heading(Canvas& canvas, const Box& box, const std::string& title, const std::string& caption,
                  double figure_width);

/// A gap in the values breaks the line. Of the points in one column of pixels, only the first, the last, the
/// lowest and the highest are kept, which looks the same. `x` rises.
std::vector<Path> lines_through(const Viewport& view, const std::vector<double>& x,
                                const std::vector<double>& y);

void draw_grid_lines(Canvas& canvas, const Viewport& view, const Scale& x, const Scale& y);

/// A row of symbols, each with its label. What would pass `right` goes on in a row below.
class KeyRow {
 public:
  KeyRow(Canvas& canvas, Point start, double right = HUGE_VAL)
      : canvas_(canvas), left_(start.x), right_(right), next_(start) {}

  /// Takes this much room, and returns where it starts.
  Point reserve(double width);
  /// Writes the label, and returns the box for its symbol.
  Box add(const std::string& label, double symbol_width = 18);
  void add_swatch(Colour colour, const std::string& label);
  /// Returns the line to draw as its symbol.
  std::vector<Path> add_line(const std::string& label);
  /// Of the last row.
  double y() const { return next_.y; }

 private:
  Canvas& canvas_;
  double left_;
  double right_;
  Point next_;
};

/// Keeps the labels on a map inside its frame and clear of each other.
class MapLabels {
 public:
  explicit MapLabels(const Box& frame) : frame_(frame) {}

  void reserve(const Box& box) { taken_.push_back(box); }
  /// Returns false, and writes nothing, if there is no room.
  bool write(Canvas& canvas, const std::string& text, Point place, TextStyle style);

 private:
  Box frame_;
  std::vector<Box> taken_;
};

}  // namespace swsim::plot
