// A surface to draw on. Only this class calls cairo.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/plot/drawing/colours.hpp"
#include "sim/plot/drawing/geometry.hpp"

namespace swsim::plot {

enum class Format { png, gif, pdf, svg };

/// Pixels, top row first.
struct Raster {
  /// A transparent pixel.
  static constexpr Colour clear = 0xff000000;

  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

using Path = std::vector<Point>;

struct Pen {
  Colour colour = text_colour;
  double width = 1;
  double dash = 0;  ///< length of a dash; 0 is a solid line
  double opacity = 1;
};

struct TextStyle {
  double anchor = 0;  ///< the share of the text that lies before its place: 0.5 centres it
  double size = 14;
  Colour colour = text_colour;
  bool upwards = false;
  bool halo = false;  ///< a pale outline, for text over a map
};

class Canvas {
 public:
  /// White at first. `magnification` is in pixels per point.
  Canvas(Size size, Format format, double magnification);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  void stroke(const std::vector<Path>& paths, const Pen& pen);
  void fill(const std::vector<Path>& polygons, Colour colour, double opacity = 1);
  void fill(const Box& box, Colour colour);
  void dot(Point centre, double diameter, Colour colour);
  void outline(const Box& box);

  /// Stretches the raster over the box, with sharp edges between its pixels.
  void paint(const Raster& raster, const Box& box);

  /// `place` is level with the middle of a capital letter. Control characters are drawn as spaces.
  void write(const std::string& text, Point place, const TextStyle& style = {});
  double width_of(const std::string& text, double size = TextStyle{}.size);

  /// Confines later drawing to a box, or frees it.
  void clip(const std::optional<Box>& box);

  /// What is drawn so far on a PNG or GIF canvas.
  Raster raster();

  /// The bytes of a PNG, PDF or SVG file. Nothing may be drawn afterwards.
  std::string finish();

 private:
  struct Cairo;
  std::unique_ptr<Cairo> cairo_;
};

}  // namespace swsim::plot
