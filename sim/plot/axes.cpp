#include "sim/plot/axes.hpp"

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

}  // namespace swsim::plot
