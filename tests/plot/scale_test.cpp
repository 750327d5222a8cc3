#include <numeric>

#include "sim/plot/drawing/colour_scale.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/figures/contours.hpp"
#include "sim/plot/figures/map_layout.hpp"
#include "sim/plot/sources/legends.hpp"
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

TEST_CASE("ticks fall on round numbers, with typeset labels") {
  CHECK(labels_of(number_scale({-0.3, 0.3}, 4, "speed", "m s-1")) == "Speed (m s⁻¹): −0.2 0.0 0.2");
  CHECK(labels_of(number_scale({0, 3e15}, 3, "energy", "J")) == "Energy (10¹⁵ J): 0 1 2 3");
  CHECK(labels_of(number_scale({-2e-9, 0}, 2, "drift", "1")) == "Drift (10⁻⁹): −2 −1 0");
  CHECK(labels_of(distance_scale({0, 2e6}, 4, "x", true)) == "x (km): 0 500 1000 1500 2000");
  CHECK(labels_of(longitude_scale({160, 200}, 4)) == "Longitude: 160°E 170°E 180° 170°W 160°W");
  CHECK(labels_of(latitude_scale({-0.5, 0.5}, 2)) == "Latitude: 0.5°S 0.0° 0.5°N");
  CHECK(labels_of(time_scale({0, 102 * 3600}, 5, "time")) == "Time (h): 0 24 48 72 96");
  CHECK(number_text(-2e-6) == "−2×10⁻⁶");
}

TEST_CASE("travel times are in hours and minutes") {
  CHECK(duration_text(15000) == "4 h 10 min");
  CHECK(duration_text(1800) == "30 min");
  CHECK(duration_text(45) == "45 s");
  CHECK(usual_contour_levels({0, 7000}, false, true).at(2) == 1800);
  const Scale bar = number_scale({0, 20000}, 9, "arrival time", "s");
  CHECK((bar.title == "Arrival time (h)" && bar.ticks.at(2).value == 7200 && bar.ticks.at(2).label == "2"));
}

TEST_CASE("legends are in everyday words, with chances in per cent") {
  const auto legend = [](const char* name, Statistic statistic, double level) {
    return legend_of({&info_of(name), statistic}, level);
  };
  CHECK(legend("flood_depth_max", Statistic::exceedance, 1) == "chance of flooding deeper than 1 m");
  CHECK(legend("eta1_max", Statistic::quantile, 0.9) == "peak water level, 10% chance of more");
  CHECK(legend("arrival_time", Statistic::exceedance, 5400) == "chance of arrival later than 1 h 30 min");
  for (const VariableInfo& variable : snapshot_variables()) {
    CHECK_THAT(legend_of({&variable, Statistic::exceedance}, 1), !mentions("_"));
  }
  CHECK(number_scale({0, 1}, 9, "chance", "%").ticks.back().label == "100");
}

TEST_CASE("labels of longitude keep apart, and a long key goes on in a second row") {
  Canvas canvas({1, 1}, Format::png, 1);
  for (const Interval range : {Interval{-95, -89}, Interval{-120.6, -120}, Interval{170, 170.06}}) {
    const auto ticks =
        uncrowded_scale(canvas, 640, 12, [&](int most) { return longitude_scale(range, most); }).ticks;
    REQUIRE(ticks.size() > 3);
    CHECK(640 * (ticks[1].value - ticks[0].value) / range.span() > canvas.width_of(ticks[1].label, 13) + 10);
  }
  KeyRow key(canvas, {0, 0}, 150);
  CHECK(key.add("Storm track").left == 0);
  const Box second = key.add("Not reached");
  CHECK((second.left == 0 && second.top > 6));
}

TEST_CASE("ticks of dates fall on whole hours, days, months or years") {
  const Date start = parse_date("2008-09-10T05:00");
  CHECK(labels_of(date_scale({0, 2 * 86400}, 4, start)) == "Date in 2008 (UTC): 12:00 11 Sep 12:00 12 Sep");
  CHECK(labels_of(date_scale({0, 3600}, 2, start)) == "Time on 10 Sep 2008 (UTC): 05:00 05:30 06:00");
  CHECK(labels_of(date_scale({0, 300 * 86400}, 4, start)) == "Date: Oct 2008 Jan 2009 Apr 2009 Jul 2009");
  CHECK(labels_of(date_scale({0, 5e8}, 4, start)) == "Date: 2010 2015 2020");
}

TEST_CASE("a large disturbance at the start does not blank an animation, and a late peak is shown whole") {
  const auto high_end = [](const std::vector<double>& peaks) {
    ValueSpread spread;
    for (const double peak : peaks) {
      spread.add_frame({0, peak});
    }
    return spread.usual().high;
  };
  CHECK(high_end({10, 3, 1, 0.8, 0.7, 0.6, 0.5, 0.5}) == 1.25);
  CHECK(high_end({0, 0.1, 0.1, 0.2, 0.3, 10, 1, 0.5}) == 10);
}

TEST_CASE("a long series is thinned to the figure's width, and keeps its spikes and gaps") {
  std::vector<double> times(200'000);
  std::iota(times.begin(), times.end(), 0);
  std::vector<double> values(times.size());
  values[77'777] = 1;
  values[150'000] = NAN;
  const auto lines = lines_through({{0, 0, 600, 100}, {0, times.back()}, {0, 1}}, times, values);
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].size() + lines[1].size() < 5000);
  CHECK(std::ranges::min(lines[0], {}, &Point::y).y == 0);
}

TEST_CASE("a rounded range holds the data and has a width") {
  const Interval data =
      GENERATE(Interval{0, 0}, Interval{7, 7}, Interval{-3e-17, 1e-16}, Interval{0.13, 9.2e15});
  const Interval rounded = rounded_outward(data, 7);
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
  const auto scale_of = [](std::string_view name, Statistic statistic, std::optional<Interval> asked = {}) {
    const auto table = snapshot_variables();
    return choose_colour_scale({&*std::ranges::find(table, name, &VariableInfo::name), statistic},
                               {{0.5, 2}, 1}, asked);
  };
  CHECK(scale_of("u1", Statistic::mean).range.low == -2);
  CHECK(scale_of("u1", Statistic::standard_deviation).range.low == 0.5);
  CHECK(scale_of("eta1_max", Statistic::none).range.low == 0.5);
  CHECK_FALSE(scale_of("eta1", Statistic::none).exceeded_above);
  CHECK(scale_of("vorticity1", Statistic::none).exceeded_above);
  CHECK(scale_of("h1", Statistic::none, Interval{1, 3}).exceeded_below);
}

TEST_CASE("only a very narrow channel loses its true aspect") {
  CHECK(lay_out_map({0, 800}, {0, 100}, false).stretch == 1);
  CHECK_THAT(lay_out_map({0, 1000}, {0, 5}, false).stretch, WithinRel(20.0, 1e-12));
}

}  // namespace swsim::plot
