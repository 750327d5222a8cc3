#include "sim/plot/colour_scale.hpp"
#include "sim/plot/lettering.hpp"
#include "sim/plot/map_layout.hpp"
#include "tests/support/catch.hpp"

namespace swsim::plot {
namespace {

std::string labels_of(const Scale& scale) {
  std::string labels = scale.title + ":";
  for (const Tick& tick : scale.ticks) {
    labels += " " + tick.label;
  }
  return labels;
}

/// CIE L*, a measure of lightness independent of the one that the maps are built with.
double cie_lightness(Colour colour) {
  const auto linear = [](int channel) { return std::pow((channel / 255.0 + 0.055) / 1.055, 2.4); };
  return 116 * std::cbrt(0.2126 * linear(red_of(colour)) + 0.7152 * linear(green_of(colour)) +
                         0.0722 * linear(blue_of(colour))) -
         16;
}

}  // namespace

TEST_CASE("ticks fall on round numbers, lettered as in print") {
  CHECK(labels_of(number_scale({-0.3, 0.3}, 4, "speed", "m s-1")) == "Speed (m s⁻¹): −0.2 0.0 0.2");
  CHECK(labels_of(number_scale({0, 3e15}, 3, "energy", "J")) == "Energy (10¹⁵ J): 0 1 2 3");
  CHECK(labels_of(number_scale({-2e-9, 0}, 2, "drift", "1")) == "Drift (10⁻⁹): −2 −1 0");
  CHECK(labels_of(distance_scale({0, 2e6}, 4, "x", true)) == "x (km): 0 500 1000 1500 2000");
  CHECK(labels_of(longitude_scale({160, 200}, 4)) == "Longitude: 160°E 170°E 180° 170°W 160°W");
  CHECK(labels_of(latitude_scale({-0.5, 0.5}, 2)) == "Latitude: 0.5°S 0.0° 0.5°N");
  CHECK(labels_of(time_scale({0, 102 * 3600}, 5, "time")) == "Time (h): 0 24 48 72 96");
  CHECK(number_text(-2e-6) == "−2×10⁻⁶");
}

TEST_CASE("a rounded range holds the data and has a width") {
  const Range data = GENERATE(Range{0, 0}, Range{7, 7}, Range{-3e-17, 1e-16}, Range{0.13, 9.2e15});
  const Range rounded = rounded_outward(data, 7);
  CHECK((rounded.span() > 0 && rounded.holds(data.low) && rounded.holds(data.high)));
  CHECK(number_scale(rounded, 8, "", "").ticks.size() >= 2);
}

TEST_CASE("colour maps change evenly in lightness, and alike on both sides of zero") {
  const ColourMap sequential = ColourMap::sequential();
  const ColourMap diverging = ColourMap::diverging();
  const double tenth = (cie_lightness(sequential.at(0)) - cie_lightness(sequential.at(1))) / 10;
  CHECK(tenth > 7);
  for (int step = 1; step <= 10; ++step) {
    const double fall =
        cie_lightness(sequential.at((step - 1) / 10.0)) - cie_lightness(sequential.at(step / 10.0));
    CHECK_THAT(fall, WithinRel(tenth, 0.15));
    const Colour negative = diverging.at(0.5 - step / 20.0);
    const Colour positive = diverging.at(0.5 + step / 20.0);
    CHECK_THAT(cie_lightness(negative), WithinAbs(cie_lightness(positive), 4));
    CHECK((blue_of(negative) > red_of(negative) && red_of(positive) > blue_of(positive)));
  }
}

TEST_CASE("only signed variables are centred on zero, and a clipped end is marked") {
  const Spread spread{{0.5, 2}, 1};
  CHECK(choose_colour_scale("u1_mean", spread, {}).range.low == -2);
  CHECK(choose_colour_scale("u1_std", spread, {}).range.low == 0.5);
  CHECK(choose_colour_scale("eta1_max", spread, {}).range.low == 0.5);
  CHECK_FALSE(choose_colour_scale("eta1", spread, {}).exceeded_above);
  CHECK(choose_colour_scale("vorticity1", spread, {}).exceeded_above);
  CHECK(choose_colour_scale("h1", spread, Range{1, 3}).exceeded_below);
}

TEST_CASE("only a very narrow channel loses its true aspect") {
  CHECK(lay_out_map({0, 800}, {0, 100}, false).stretch == 1);
  CHECK_THAT(lay_out_map({0, 1000}, {0, 5}, false).stretch, WithinRel(20.0, 1e-12));
}

}  // namespace swsim::plot
