#include "sim/plot/series_figure.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/plot/axes.hpp"
#include "sim/plot/lettering.hpp"

namespace swsim::plot {
namespace {

constexpr int panel_intervals = 7;
constexpr double legend_width = 170;
constexpr double legend_row = 20;
constexpr double letter_row = 16;  // above a panel, where no curve can cross its letter

Range range_of(const Panel& panel) {
  Range range;
  for (const Curve& curve : panel.curves) {
    for (std::size_t time = 0; time < curve.mean.size(); ++time) {
      range.include(curve.least[time]);
      range.include(curve.most[time]);
    }
  }
  return range;
}

/// A volume changes in its last digits, which no tick label could show. Such a panel gets its changes.
void remove_large_offset(Panel& panel) {
  const Range range = range_of(panel);
  if (range.empty() || range.span() >= 1e-3 * range.magnitude()) {
    return;
  }
  const double offset = panel.curves.front().mean.front();
  if (range.span() == 0 || !std::isfinite(offset)) {
    return;
  }
  for (Curve& curve : panel.curves) {
    for (auto* values : {&curve.mean, &curve.least, &curve.most}) {
      std::ranges::for_each(*values, [offset](double& value) { value -= offset; });
    }
  }
  panel.name = "change in " + panel.name;
}

Pen pen_for_curve(std::size_t index) {
  const std::size_t round = index / line_colour_count;
  return {line_colour(index), 1.6, round == 0 ? 0 : 8.0 / static_cast<double>(round * round)};
}

/// A gap in the values breaks the line.
std::vector<Path> lines_through(const Viewport& view, const std::vector<double>& times,
                                const std::vector<double>& values) {
  std::vector<Path> lines;
  for (std::size_t time = 0; time < std::min(times.size(), values.size()); ++time) {
    if (std::isfinite(values[time])) {
      const Point point = view.place(times[time], values[time]);
      if (time == 0 || !std::isfinite(values[time - 1])) {
        lines.push_back({point});  // twice, so that a lone value shows as a dot
      }
      lines.back().push_back(point);
    }
  }
  return lines;
}

std::vector<Path> bands_around(const Viewport& view, const std::vector<double>& times, const Curve& curve) {
  std::vector<Path> bands = lines_through(view, times, curve.least);
  const std::vector<Path> tops = lines_through(view, times, curve.most);
  for (std::size_t band = 0; band < bands.size(); ++band) {
    bands[band].insert(bands[band].end(), tops[band].rbegin(), tops[band].rend());
  }
  return bands;
}

void draw_grid_lines(Canvas& canvas, const Viewport& view, const Scale& x, const Scale& y) {
  std::vector<Path> lines;
  for (const Tick& tick : x.ticks) {
    lines.push_back({view.place(tick.value, view.y.low), view.place(tick.value, view.y.high)});
  }
  for (const Tick& tick : y.ticks) {
    lines.push_back({view.place(view.x.low, tick.value), view.place(view.x.high, tick.value)});
  }
  canvas.stroke(lines, {.colour = grey(228), .width = 0.7});
}

void draw_legend(Canvas& canvas, const Box& box, const Panel& panel) {
  for (std::size_t index = 0; index < panel.curves.size(); ++index) {
    const Curve& curve = panel.curves[index];
    const double y = box.top + 10 + legend_row * index;
    const bool drawn = std::ranges::any_of(curve.mean, [](double value) { return std::isfinite(value); });
    if (!curve.label.empty()) {
      canvas.stroke({{{box.right() + 12, y}, {box.right() + 34, y}}}, pen_for_curve(index));
      write_within(canvas, curve.label + (drawn ? "" : " (none)"), {box.right() + 41, y}, {.size = 13},
                   legend_width - 46);
    }
  }
}

}  // namespace

SeriesFigure::SeriesFigure(SeriesSet series, std::string title)
    : series_(std::move(series)), title_(std::move(title)) {
  const std::vector<double>& seconds = series_.timeline.seconds();
  const Range times{seconds.front(), seconds.size() > 1 ? seconds.back() : seconds.front() + 1};
  time_ = time_scale(times, 10, "time since " + date_text(series_.timeline.start()));

  const double least_height = series_.panels.size() == 1 ? 320 : 190;
  double top = (series_.members > 1 ? 62 : 44) + (series_.panels.size() > 1 ? letter_row : 0);
  bool legends = false;
  for (Panel& panel : series_.panels) {
    remove_large_offset(panel);
    const Box box{88, top, 600, std::max(least_height, legend_row * panel.curves.size())};
    views_.push_back({box, times, rounded_outward(range_of(panel), panel_intervals)});
    top = box.bottom() + 18 + letter_row;
    legends |= std::ranges::any_of(panel.curves, [](const Curve& curve) { return !curve.label.empty(); });
  }
  const Box& last = views_.back().box;
  sheet_ = {last.right() + (legends ? legend_width : 28), last.bottom() + 58};
}

void SeriesFigure::draw(Canvas& canvas) const {
  const double left = views_.front().box.left;
  write_within(canvas, title_, {left, 22}, {.size = 16}, sheet_.width - left - 10);
  if (series_.members > 1) {
    canvas.write(fmt::format("Mean (line) and range (shading) of {} members", series_.members), {left, 44},
                 {.size = 13});
  }
  for (std::size_t index = 0; index < views_.size(); ++index) {
    draw_panel(canvas, index);
  }
}

void SeriesFigure::draw_panel(Canvas& canvas, std::size_t index) const {
  const Panel& panel = series_.panels[index];
  const Viewport& view = views_[index];
  const std::vector<double>& times = series_.timeline.seconds();
  // The range was rounded outward, which may have added an interval.
  const Scale values = number_scale(view.y, panel_intervals + 1, panel.name, panel.units);
  draw_grid_lines(canvas, view, time_, values);
  canvas.outline(view.box);
  for (std::size_t curve = 0; curve < panel.curves.size() && series_.members > 1; ++curve) {
    canvas.fill(bands_around(view, times, panel.curves[curve]), line_colour(curve), 0.2);
  }
  for (std::size_t curve = 0; curve < panel.curves.size(); ++curve) {
    canvas.stroke(lines_through(view, times, panel.curves[curve].mean), pen_for_curve(curve));
  }

  Scale time = time_;
  if (index + 1 < views_.size()) {
    time.title.clear();
    std::ranges::for_each(time.ticks, [](Tick& tick) { tick.label.clear(); });
  }
  draw_axis(canvas, view.box, Edge::bottom, time);
  draw_axis(canvas, view.box, Edge::left, values, 62);
  draw_legend(canvas, view.box, panel);
  if (views_.size() > 1 && views_.size() <= 26) {
    canvas.write(fmt::format("({:c})", static_cast<char>('a' + index)), {view.box.left, view.box.top - 11});
  }
}

}  // namespace swsim::plot
