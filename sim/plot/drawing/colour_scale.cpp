#include "sim/plot/drawing/colour_scale.hpp"

namespace swsim::plot {
namespace {

constexpr int colour_intervals = 16;

bool needs_diverging_colours(const Meaning& meaning, Interval data) {
  if (meaning.statistic == Statistic::eof) {
    return true;
  }
  if (meaning.statistic == Statistic::standard_deviation || meaning.is_of("eta1_max")) {
    return false;
  }
  const bool keeps_sign = meaning.statistic != Statistic::other;
  const bool has_both_signs = std::min(-data.low, data.high) > 1e-4 * data.span();  // by more than rounding
  return (keeps_sign && meaning.traits().centred_on_zero) || has_both_signs;
}

Interval natural_range(const Meaning& meaning, const ValueSpread& spread) {
  if (meaning.statistic == Statistic::exceedance || meaning.statistic == Statistic::probability) {
    return {0, 1};
  }
  Interval data = spread.all.empty() ? Interval{0, 0} : spread.usual();
  if (meaning.traits().heavy_tailed && spread.bulk > 0) {
    data = {std::max(data.low, -spread.bulk), std::min(data.high, spread.bulk)};
  }
  if (needs_diverging_colours(meaning, data)) {
    return centred_range(data);
  }
  if (data.magnitude() == 0) {
    return {0, 1};
  }
  if (data.low < 0 && -data.low < data.high / colour_intervals) {
    data.low = 0;
  }
  return rounded_outward(data, colour_intervals);
}

void draw_pointed_end(Canvas& canvas, const Path& corners, Colour colour) {
  canvas.fill(std::vector<Path>{corners}, colour);
  canvas.stroke({corners}, {});
}

}  // namespace

double magnitude_quantile(std::vector<double> values, double share) {
  if (values.empty()) {
    return 0;
  }
  const auto place = values.begin() + std::lround(share * (values.size() - 1.0));
  std::ranges::nth_element(values, place, {}, [](double value) { return std::abs(value); });
  return std::abs(*place);
}

void ValueSpread::add_frame(const std::vector<double>& finite_values) {
  Interval frame;
  for (const double value : finite_values) {
    frame.include(value);
    all.include(value);
  }
  if (!frame.empty()) {
    frames.push_back(frame);
  }
  bulk = std::max(bulk, magnitude_quantile(finite_values, 0.99));
}

Interval ValueSpread::usual() const {
  const auto widest = std::ranges::max_element(frames, {}, &Interval::span);
  if (frames.size() < 4 || 4 * (widest - frames.begin()) >= std::ssize(frames)) {
    return all;
  }
  Interval later;
  for (std::size_t frame = frames.size() / 4; frame < frames.size(); ++frame) {
    later.include(frames[frame].low);
    later.include(frames[frame].high);
  }
  const double margin = later.span() / 4;
  return margin > 0 ? Interval{std::max(all.low, later.low - margin), std::min(all.high, later.high + margin)}
                    : all;
}

Interval centred_range(Interval data) {
  const double most = data.empty() ? 0 : data.magnitude();
  return rounded_outward({-most, most}, colour_intervals);
}

ColourScale choose_colour_scale(const Meaning& meaning, const ValueSpread& spread,
                                std::optional<Interval> asked) {
  const Interval range = asked.value_or(natural_range(meaning, spread));
  const double tolerance = 1e-3 * range.span();
  return {range.low == -range.high ? ColourMap::diverging() : ColourMap::sequential(), range,
          (std::min(spread.all.low, spread.with_outliers.low) < range.low - tolerance),
          (std::max(spread.all.high, spread.with_outliers.high) > range.high + tolerance)};
}

void draw_colour_bar(Canvas& canvas, const Box& box, const ColourScale& scale, const std::string& name,
                     const std::string& units) {
  const bool upright = box.height > box.width;
  const int count = static_cast<int>(scale.colours.levels().size());
  Raster strip{upright ? 1 : count, upright ? count : 1, scale.colours.levels()};
  if (upright) {
    std::ranges::reverse(strip.pixels);
  }
  canvas.paint(strip, box);

  const auto on_bar = [&](double along, double across) {
    return upright ? Point{box.left + across * box.width, box.bottom() - along}
                   : Point{box.left + along, box.top + across * box.height};
  };
  const double length = std::max(box.width, box.height);
  const double tip = 12;
  if (scale.exceeded_below) {
    draw_pointed_end(canvas, {on_bar(0, 0), on_bar(-tip, 0.5), on_bar(0, 1)}, scale.colours.at(0));
  }
  if (scale.exceeded_above) {
    draw_pointed_end(canvas, {on_bar(length, 0), on_bar(length + tip, 0.5), on_bar(length, 1)},
                     scale.colours.at(1));
  }
  canvas.outline(box);
  const auto ticks = [&](int intervals) { return number_scale(scale.range, intervals, name, units); };
  draw_axis(canvas, box, upright ? Edge::right : Edge::bottom,
            upright ? ticks(9) : uncrowded_scale(canvas, length, 9, ticks));
}

}  // namespace swsim::plot
