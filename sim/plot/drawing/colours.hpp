// Colour maps, laid out in Oklab (Ottosson 2020) so that equal steps of data are equal steps of lightness.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace swsim::plot {

/// sRGB, as 0xRRGGBB.
using Colour = std::uint32_t;

constexpr int red_of(Colour colour) { return static_cast<int>((colour >> 16) & 0xff); }
constexpr int green_of(Colour colour) { return static_cast<int>((colour >> 8) & 0xff); }
constexpr int blue_of(Colour colour) { return static_cast<int>(colour & 0xff); }
constexpr Colour grey(int level) { return 0x010101U * level; }

inline constexpr Colour background_colour = grey(255);
inline constexpr Colour text_colour = grey(25);
inline constexpr Colour coast_colour = grey(60);
inline constexpr Colour land_colour = grey(170);
inline constexpr Colour absent_colour = grey(225);

class ColourMap {
 public:
  /// Pale yellow through green and blue to dark violet.
  static ColourMap sequential();
  /// The same from dark to pale, for where the least is the worst.
  static ColourMap reversed();
  /// Dark blue through white to dark red.
  static ColourMap diverging();

  /// For phases: both ends have the same colour.
  static ColourMap cyclic();

  /// `fraction` is clamped to 0..1.
  Colour at(double fraction) const;

  /// Few enough to share the palette of a GIF with the greys of its labels.
  const std::vector<Colour>& levels() const { return levels_; }

 private:
  explicit ColourMap(Colour (*colour_at)(double));

  std::vector<Colour> levels_;
};

inline constexpr std::size_t line_colour_count = 6;

/// Colours for the lines of a graph, which differ in lightness as well as hue. They repeat after the count.
Colour line_colour(std::size_t index);

}  // namespace swsim::plot
