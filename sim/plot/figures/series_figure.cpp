#include "sim/plot/figures/series_figure.hpp"

#include <map>
#include <utility>

#include "sim/plot/drawing/axes.hpp"
#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

constexpr int panel_intervals = 7;
constexpr double legend_width = 170;
constexpr double legend_row = 20;
constexpr double heading_row = 16;  // above a panel, where no curve can cross its letter
constexpr std::size_t most_named_curves = 3 * line_colour_count;
constexpr Pen unnamed_curve_pen{.colour = grey(175), .width = 0.6};

Interval range_of(const Curve& curve) {
  Interval range;
  for (const auto* values : {&curve.mean, &curve.least, &curve.most}) {
    std::ranges::for_each(*values, [&](double value) { range.include(value); });
  }
  return range;
}

Interval range_of(const Panel& panel) {
  Interval range;
  for (const Curve& curve : panel.curves) {
    const Interval own = range_of(curve);
    range.include(own.low);
    range.include(own.high);
  }
  return range;
}

/// A volume changes only in its last digits, which no tick label could show. Draw its change instead.
void remove_large_offset(Panel& panel) {
  const Interval range = range_of(panel);
  if (range.empty() || range.span() >= 1e-3 * range.magnitude()) {
    return;
  }
  const double offset = panel.curves.front().mean.front();
  if (range.span() == 0 || !std::isfinite(offset)) {
    return;
  }
  for (Curve& curve : panel.curves) {
    for (auto* values :
         {&curve.mean, &curve.least, &curve.most, &curve.likely.front(), &curve.likely.back()}) {
      std::ranges::for_each(*values, [offset](double& value) { value -= offset; });
    }
  }
  panel.name = "change in " + panel.name;
}

/// Where the curves are too many to tell apart, only the first few get a colour and a name.
std::size_t named_count(const Panel& panel) {
  return panel.curves.size() <= most_named_curves ? panel.curves.size() : line_colour_count;
}

void put_highest_peaks_first(Panel& panel) {
  std::multimap<double, Curve, std::greater<>> by_peak;
  for (Curve& curve : panel.curves) {
    const double peak = range_of(curve).high;
    by_peak.emplace(peak, std::move(curve));
  }
  std::ranges::transform(by_peak, panel.curves.begin(), [](auto& entry) { return std::move(entry.second); });
}

Pen pen_for_curve(std::size_t index) {
  const std::size_t round = index / line_colour_count;
  return {line_colour(index), 1.6, round == 0 ? 0 : 8.0 / static_cast<double>(round * round)};
}

/// cairo's time grows with the square of a line's crossings, so a long line is stroked in short pieces.
void draw_curve(Canvas& canvas, const std::vector<Path>& lines, const Pen& pen) {
  constexpr std::ptrdiff_t piece = 64;
  for (const Path& line : lines) {
    for (std::ptrdiff_t first = 0; first + 1 < std::ssize(line); first += piece) {
      canvas.stroke(
          {Path(line.begin() + first, line.begin() + std::min(first + piece + 1, std::ssize(line)))}, pen);
    }
  }
}

std::vector<Path> bands_between(const Viewport& view, const std::vector<double>& times,
                                const std::vector<double>& low, const std::vector<double>& high) {
  std::vector<Path> bands = lines_through(view, times, low);
  const std::vector<Path> tops = lines_through(view, times, high);
  for (std::size_t band = 0; band < bands.size(); ++band) {
    bands[band].insert(bands[band].end(), tops[band].rbegin(), tops[band].rend());
  }
  return bands;
}

void draw_dots(Canvas& canvas, const std::vector<Path>& lines) {
  for (const Path& line : lines) {
    std::ranges::for_each(line, [&](Point point) { canvas.dot(point, 2.4, text_colour); });
  }
}

void draw_legend(Canvas& canvas, const Box& box, const Panel& panel) {
  const auto add_row = [&](std::size_t row, const std::string& label) {
    const double y = box.top + 10 + legend_row * row;
    write_within(canvas, label, {box.right() + 41, y}, {.size = 13}, legend_width - 46);
    return std::vector<Path>{{{box.right() + 12, y}, {box.right() + 23, y}, {box.right() + 34, y}}};
  };
  const std::size_t named = named_count(panel);
  for (std::size_t index = 0; index < named; ++index) {
    const Curve& curve = panel.curves[index];
    if (curve.label.empty()) {
      continue;
    }
    const auto sample = add_row(index, curve.label + (range_of(curve).empty() ? " (none)" : ""));
    if (curve.own_times_s.empty()) {
      canvas.stroke(sample, pen_for_curve(index));
    } else {
      draw_dots(canvas, sample);
    }
  }
  if (named < panel.curves.size()) {
    canvas.stroke(add_row(named, fmt::format("{} with lower peaks", panel.curves.size() - named)),
                  unnamed_curve_pen);
  }
}

}  // namespace

SeriesFigure::SeriesFigure(SeriesSet series, std::string title)
    : series_(std::move(series)), title_(std::move(title)) {
  const std::vector<double>& seconds = series_.times.seconds();
  const Interval times{seconds.front(), seconds.size() > 1 ? seconds.back() : seconds.front() + 1};
  time_ = series_.with_dates ? date_scale(times, 9, series_.times.start())
                             : time_scale(times, 10, "time since " + date_text(series_.times.start()));

  const std::size_t count = series_.panels.size();
  const double least_height = count == 1 ? 320 : (count <= 6 ? 190 : 130);
  const bool headed = count > 1 || !series_.panels.front().heading.empty();
  double top = (series_.caption.empty() ? 44 : 62) + (headed ? heading_row : 0);
  bool legends = false;
  for (Panel& panel : series_.panels) {
    remove_large_offset(panel);
    if (named_count(panel) < panel.curves.size()) {
      put_highest_peaks_first(panel);
    }
    const Box box{88, top, 600, std::max(least_height, legend_row * named_count(panel))};
    views_.push_back({box, times, rounded_outward(range_of(panel), count <= 6 ? panel_intervals : 4)});
    top = box.bottom() + 18 + heading_row;
    legends |= std::ranges::any_of(panel.curves, [](const Curve& curve) { return !curve.label.empty(); });
  }
  const Box& last = views_.back().box;
  size_ = {last.right() + (legends ? legend_width : 36), last.bottom() + 58};
}

void SeriesFigure::draw(Canvas& canvas) const {
  const double left = views_.front().box.left;
  write_within(canvas, title_, {left, 22}, {.size = 16}, size_.width - left - 10);
  write_within(canvas, series_.caption, {left, 44}, {.size = 13}, size_.width - left - 10);
  for (std::size_t index = 0; index < views_.size(); ++index) {
    draw_panel(canvas, index);
  }
}

void SeriesFigure::draw_curves(Canvas& canvas, const Viewport& view, const Panel& panel) const {
  const std::vector<double>& times = series_.times.seconds();
  const std::size_t named = named_count(panel);
  for (std::size_t index = named; index < panel.curves.size(); ++index) {
    draw_curve(canvas, lines_through(view, times, panel.curves[index].mean), unnamed_curve_pen);
  }
  for (std::size_t index = 0; index < named; ++index) {
    const Curve& curve = panel.curves[index];
    canvas.fill(bands_between(view, times, curve.least, curve.most), line_colour(index), 0.2);
    canvas.fill(bands_between(view, times, curve.likely[0], curve.likely[1]), line_colour(index), 0.25);
  }
  for (std::size_t index = 0; index < named; ++index) {
    const Curve& curve = panel.curves[index];
    if (curve.own_times_s.empty()) {
      draw_curve(canvas, lines_through(view, times, curve.mean), pen_for_curve(index));
    } else {
      draw_dots(canvas, lines_through(view, curve.own_times_s, curve.mean));
    }
  }
}

void SeriesFigure::draw_panel(Canvas& canvas, std::size_t index) const {
  const Panel& panel = series_.panels[index];
  const Viewport& view = views_[index];
  // The range was rounded outward, which may have added an interval.
  const int intervals = (views_.size() <= 6 ? panel_intervals : 4) + 1;
  const Scale values = number_scale(view.y, intervals, panel.name, panel.units);
  draw_grid_lines(canvas, view, time_, values);
  canvas.outline(view.box);
  draw_curves(canvas, view, panel);

  Scale time = time_;
  if (index + 1 < views_.size()) {
    time.title.clear();
    std::ranges::for_each(time.ticks, [](Tick& tick) { tick.label.clear(); });
  }
  draw_axis(canvas, view.box, Edge::bottom, time);
  draw_axis(canvas, view.box, Edge::left, values, 62);
  draw_legend(canvas, view.box, panel);
  const bool lettered = views_.size() > 1 && views_.size() <= 26;
  const std::string letter = lettered ? fmt::format("({:c}) ", static_cast<char>('a' + index)) : "";
  write_within(canvas, letter + panel.heading, {view.box.left, view.box.top - 11}, {},
               size_.width - view.box.left - 10);
}

}  // namespace swsim::plot
