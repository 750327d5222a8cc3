#include "sim/plot/colour_scale.hpp"

#include <initializer_list>

namespace swsim::plot {
namespace {

bool starts_with_any(const std::string& name, std::initializer_list<const char*> prefixes) {
  return std::ranges::any_of(prefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

bool is_signed_variable(const std::string& name, Range data) {
  if (name.ends_with("_std") || name.ends_with("_exceedance") || name.starts_with("eta1_max")) {
    return false;
  }
  return starts_with_any(name, {"eta", "u", "v", "hu", "hv", "tau", "pressure"}) ||
         (data.low < 0 && data.high > 0);
}

Range natural_range(const std::string& name, const Spread& spread) {
  constexpr int intervals = 16;
  if (name.ends_with("_exceedance")) {
    return {0, 1};
  }
  Range data = spread.all.empty() ? Range{0, 0} : spread.all;
  // These peak in a few cells, at a coast or where a layer is thin, which would leave the rest blank.
  if (starts_with_any(name, {"vorticity", "pv"}) && spread.bulk > 0) {
    data = {std::max(data.low, -spread.bulk), std::min(data.high, spread.bulk)};
  }
  if (is_signed_variable(name, data)) {
    return rounded_outward({-data.magnitude(), data.magnitude()}, intervals);
  }
  if (data.magnitude() == 0) {
    return {0, 1};
  }
  if (data.low < 0 && -data.low < data.high / intervals) {
    data.low = 0;
  }
  return rounded_outward(data, intervals);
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

void Spread::include(const std::vector<double>& finite_values) {
  for (const double value : finite_values) {
    all.include(value);
  }
  bulk = std::max(bulk, magnitude_quantile(finite_values, 0.99));
}

ColourScale choose_colour_scale(const std::string& variable, const Spread& spread,
                                std::optional<Range> asked) {
  const Range range = asked.value_or(natural_range(variable, spread));
  const double unseen = 1e-3 * range.span();
  return {range.low == -range.high ? ColourMap::diverging() : ColourMap::sequential(), range,
          spread.all.low<range.low - unseen, spread.all.high> range.high + unseen};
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
  draw_axis(canvas, box, upright ? Edge::right : Edge::bottom, number_scale(scale.range, 9, name, units));
}

}  // namespace swsim::plot
