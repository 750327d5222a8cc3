#include "sim/plot/drawing/axes.hpp"

#include <set>
#include <utility>

namespace swsim::plot {
namespace {

constexpr double tick_length = 5;
constexpr double tick_label_size = 13;
constexpr double tick_label_gap = tick_length + 4;

void draw_bottom_axis(Canvas& canvas, const Box& box, const Scale& scale) {
  for (const Tick& tick : scale.ticks) {
    const double x = box.left + box.width * scale.range.fraction(tick.value);
    canvas.stroke({{{x, box.bottom()}, {x, box.bottom() + tick_length}}}, {});
    canvas.write(tick.label, {x, box.bottom() + 16}, {.anchor = 0.5, .size = tick_label_size});
  }
  canvas.write(scale.title, {box.centre().x, box.bottom() + 39}, {.anchor = 0.5});
}

/// A long title takes a second line, on the side `outwards` (1 or -1) from its place.
void write_upright_title(Canvas& canvas, const std::string& title, Point place, double outwards,
                         double room) {
  const TextStyle style{.anchor = 0.5, .upwards = true};
  const auto space = title.rfind(' ', title.size() * 6 / 10);
  if (canvas.width_of(title) <= room || space == std::string::npos) {
    write_within(canvas, title, place, style, room);
    return;
  }
  const double middle = place.x + 6 * outwards;
  write_within(canvas, title.substr(0, space), {middle - 8, place.y}, style, room);
  write_within(canvas, title.substr(space + 1), {middle + 8, place.y}, style, room);
}

}  // namespace

void draw_axis(Canvas& canvas, const Box& box, Edge edge, const Scale& scale, double title_distance) {
  if (edge == Edge::bottom) {
    draw_bottom_axis(canvas, box, scale);
    return;
  }
  const bool left = edge == Edge::left;
  const double x = left ? box.left : box.right();
  const double outwards = left ? -1 : 1;
  double widest = 0;
  for (const Tick& tick : scale.ticks) {
    widest = std::max(widest, canvas.width_of(tick.label, tick_label_size));
  }
  // Labels end level with each other on either side, so that their decimal points line up.
  const double labels_end = left ? x - tick_label_gap : x + tick_label_gap + widest;
  for (const Tick& tick : scale.ticks) {
    const double y = box.bottom() - box.height * scale.range.fraction(tick.value);
    canvas.stroke({{{x, y}, {x + outwards * tick_length, y}}}, {});
    canvas.write(tick.label, {labels_end, y}, {.anchor = 1, .size = tick_label_size});
  }
  const double distance = std::max(title_distance, tick_label_gap + widest + 16);
  write_upright_title(canvas, scale.title, {x + outwards * distance, box.centre().y}, outwards,
                      box.height + 24);
}

Scale uncrowded_scale(Canvas& canvas, double axis_length, int most, const std::function<Scale(int)>& make) {
  for (int intervals = most;; --intervals) {
    Scale scale = make(intervals);
    const auto collide = [&](const Tick& a, const Tick& b) {
      const double widths =
          canvas.width_of(a.label, tick_label_size) + canvas.width_of(b.label, tick_label_size);
      return axis_length * (b.value - a.value) / scale.range.span() < widths / 2 + tick_label_size;
    };
    if (std::ranges::adjacent_find(scale.ticks, collide) == scale.ticks.end()) {
      return scale;
    }
    if (intervals <= 1) {
      scale.ticks.resize(1);
      return scale;
    }
  }
}

void write_within(Canvas& canvas, std::string text, Point place, TextStyle style, double room) {
  const double smallest = 0.7 * style.size;
  while (canvas.width_of(text, style.size) > room && style.size > smallest) {
    style.size -= 0.5;
  }
  while (canvas.width_of(text, style.size) > room && text.find(' ') != std::string::npos) {
    text.replace(text.rfind(' '), std::string::npos, "…");
  }
  canvas.write(text, place, style);
}

void draw_heading(Canvas& canvas, const Box& box, const std::string& title, const std::string& caption,
                  double figure_width) {
  const double room = figure_width - box.left - 10;
  write_within(canvas, title, {box.left, box.top - (caption.empty() ? 18 : 38)}, {.size = 16}, room);
  write_within(canvas, caption, {box.left, box.top - 16}, {.size = 13}, room);
}

std::vector<Path> lines_through(const Viewport& view, const std::vector<double>& x,
                                const std::vector<double>& y) {
  const double column = view.x.span() / view.box.width / 2;
  std::vector<Path> lines;
  for (std::size_t first = 0, end = 1; first < std::min(x.size(), y.size()); first = end++) {
    if (!std::isfinite(y[first])) {
      continue;
    }
    if (first == 0 || !std::isfinite(y[first - 1])) {
      lines.push_back({view.place(x[first], y[first])});  // twice, so that a lone value shows as a dot
    }
    while (end < std::min(x.size(), y.size()) && std::isfinite(y[end]) && x[end] < x[first] + column) {
      ++end;
    }
    const auto [lowest, highest] = std::minmax_element(y.begin() + first, y.begin() + end);
    for (const std::size_t n : std::set{first, static_cast<std::size_t>(lowest - y.begin()),
                                        static_cast<std::size_t>(highest - y.begin()), end - 1}) {
      lines.back().push_back(view.place(x[n], y[n]));
    }
  }
  return lines;
}

void draw_grid_lines(Canvas& canvas, const Viewport& view, const Scale& x, const Scale& y) {
  std::vector<Path> lines;
  lines.reserve(x.ticks.size() + y.ticks.size());
  for (const Tick& tick : x.ticks) {
    lines.push_back({view.place(tick.value, view.y.low), view.place(tick.value, view.y.high)});
  }
  for (const Tick& tick : y.ticks) {
    lines.push_back({view.place(view.x.low, tick.value), view.place(view.x.high, tick.value)});
  }
  canvas.stroke(lines, {.colour = grey(228), .width = 0.7});
}

Point KeyRow::reserve(double width) {
  if (next_.x > left_ && next_.x + width > right_) {
    next_ = {left_, next_.y + 20};
  }
  return std::exchange(next_, {next_.x + width + 16, next_.y});
}

Box KeyRow::add(const std::string& label, double symbol_width) {
  const TextStyle style{.size = 12};
  const Point start = reserve(symbol_width + 6 + canvas_.width_of(label, style.size));
  const Box symbol{start.x, start.y - 6, symbol_width, 12};
  write_within(canvas_, label, {symbol.right() + 6, start.y}, style, right_ - symbol.right() - 6);
  return symbol;
}

std::vector<Path> KeyRow::add_line(const std::string& label) {
  const Box swatch = add(label);
  return {{{swatch.left, y()}, {swatch.right(), y()}}};
}

void KeyRow::add_swatch(Colour colour, const std::string& label) {
  const Box swatch = add(label);
  canvas_.fill(swatch, colour);
  canvas_.outline(swatch);
}

bool MapLabels::write(Canvas& canvas, const std::string& text, Point place, TextStyle style) {
  const double width = canvas.width_of(text, style.size);
  const Box box{place.x - style.anchor * width - 2, place.y - style.size / 2 - 1, width + 4, style.size + 2};
  if (!frame_.holds({box.left, box.top}) || !frame_.holds({box.right(), box.bottom()}) ||
      std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) {
    return false;
  }
  reserve(box);
  style.halo = true;
  canvas.write(text, place, style);
  return true;
}

}  // namespace swsim::plot
