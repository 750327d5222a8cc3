// Encodes frames as a looping GIF. Only this class calls giflib.
#pragma once

#include <memory>
#include <string>

#include "sim/plot/drawing/canvas.hpp"

namespace swsim::plot {

class Animation {
 public:
  /// All frames share one palette, of the map's colours, greys and those of lines, so that nothing flickers.
  Animation(const ColourMap& colours, double frames_per_second);
  ~Animation();
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  /// Every frame must have the size of the first.
  void add(const Raster& frame);

  /// The bytes of the file.
  std::string finish();

 private:
  struct Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace swsim::plot
