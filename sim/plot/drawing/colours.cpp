#include "sim/plot/drawing/colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace swsim::plot {
namespace {

constexpr int colour_levels = 201;  // odd, so that zero has a colour of its own

struct Oklch {
  double lightness;
  double chroma;
  double hue;  ///< degrees
};

std::array<double, 3> linear_rgb(const Oklch& colour) {
  const double a = colour.chroma * std::cos(colour.hue * std::numbers::pi / 180);
  const double b = colour.chroma * std::sin(colour.hue * std::numbers::pi / 180);
  const double l = std::pow(colour.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(colour.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(colour.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
          -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
          -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

/// A colour outside the sRGB gamut loses chroma, and keeps its lightness and hue.
Colour to_srgb(Oklch colour) {
  const auto displayable = [](double channel) { return channel >= 0 && channel <= 1; };
  while (!std::ranges::all_of(linear_rgb(colour), displayable)) {
    colour.chroma *= 0.99;
  }
  Colour packed = 0;
  for (const double linear : linear_rgb(colour)) {
    const double encoded = linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
    packed = (packed << 8) | static_cast<Colour>(std::lround(255 * encoded));
  }
  return packed;
}

Colour sequential_colour(double fraction) {
  return to_srgb({std::lerp(0.98, 0.25, fraction), 0.11 - 0.07 * std::exp(-8 * fraction),
                  std::lerp(100.0, 305.0, fraction)});
}

Colour diverging_colour(double fraction) {
  const double strength = std::abs(2 * fraction - 1);
  const double hue = fraction < 0.5 ? std::lerp(228.0, 266.0, strength) : std::lerp(58.0, 16.0, strength);
  return to_srgb({std::lerp(0.985, 0.33, strength), 0.15 * std::sin(2.3 * strength), hue});
}

Colour cyclic_colour(double fraction) {
  return to_srgb({0.72 + 0.14 * std::cos(2 * std::numbers::pi * fraction), 0.11, 100 + 360 * fraction});
}

}  // namespace

ColourMap::ColourMap(Colour (*colour_at)(double)) {
  for (int level = 0; level < colour_levels; ++level) {
    levels_.push_back(colour_at(level / (colour_levels - 1.0)));
  }
}

ColourMap ColourMap::sequential() { return ColourMap(sequential_colour); }

ColourMap ColourMap::reversed() {
  return ColourMap([](double fraction) { return sequential_colour(1 - fraction); });
}

ColourMap ColourMap::diverging() { return ColourMap(diverging_colour); }

ColourMap ColourMap::cyclic() { return ColourMap(cyclic_colour); }

Colour ColourMap::at(double fraction) const {
  return levels_[std::lround(std::clamp(fraction, 0.0, 1.0) * (colour_levels - 1))];
}

Colour line_colour(std::size_t index) {
  static constexpr std::array<Oklch, line_colour_count> colours{{{0.48, 0.14, 255},
                                                                 {0.64, 0.17, 45},
                                                                 {0.62, 0.12, 165},
                                                                 {0.45, 0.16, 340},
                                                                 {0.77, 0.15, 85},
                                                                 {0.74, 0.11, 230}}};
  return to_srgb(colours.at(index % colours.size()));
}

}  // namespace swsim::plot
