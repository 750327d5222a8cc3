#include "sim/plot/figures/comparison_figure.hpp"

#include "sim/plot/drawing/axes.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/figures/series_figure.hpp"

namespace swsim::plot {
namespace {

std::string skill_caption(const Skill& skill) {
  return fmt::format("bias {} m, RMS error {} m", number_text(skill.bias, 2),
                     number_text(skill.rms_error, 2));
}

Panel gauge_panel(const GaugeComparison& gauge, std::size_t members) {
  const char* const ranges = members >= least_for_quantiles ? "Mean, 80% and range" : "Mean and range";
  Curve modelled{members > 1 ? ranges : "Model", {}};
  for (const Estimate& level : gauge.series_m) {
    modelled.mean.push_back(level.mean);
    if (members > 1) {
      modelled.least.push_back(level.least);
      modelled.most.push_back(level.most);
    }
    if (members >= least_for_quantiles) {
      modelled.likely[0].push_back(level.likely[0]);
      modelled.likely[1].push_back(level.likely[1]);
    }
  }
  Curve observed{"Observed", {}};
  for (const auto& [time_s, level_m] : gauge.gauge.readings) {
    observed.own_times_s.push_back(time_s);
    observed.mean.push_back(level_m);
  }
  return {"level",
          "m",
          {modelled, observed},
          gauge.gauge.name + ": " + skill_caption(skill_of(gauge.readings_m))};
}

std::string draw_gauge_series(const Comparison& comparison, Format format, Reporter& reporter) {
  constexpr std::size_t most_panels = 40;
  std::vector<const GaugeComparison*> shown;
  shown.reserve(comparison.gauges.size());
  for (const auto& gauge : comparison.gauges) {
    shown.push_back(&gauge);
  }
  if (shown.size() > most_panels) {
    reporter.note(fmt::format("The figure shows the {} gauges with the highest peaks", most_panels));
    std::ranges::stable_sort(shown, std::greater{}, [](const auto* gauge) { return gauge->peak_m.observed; });
    shown.resize(most_panels);
  }
  SeriesSet series{{comparison.start, shown.front()->times_s},
                   comparison.start != TimeSettings{}.start,
                   "All gauges: " + skill_caption(comparison.series_skill())};
  for (const auto* gauge : shown) {
    series.panels.push_back(gauge_panel(*gauge, comparison.members));
  }
  const SeriesFigure figure(std::move(series), comparison.title);
  Canvas canvas(figure.size(), format, usual_magnification(format));
  figure.draw(canvas);
  return canvas.finish();
}

/// Modelled against observed values, on equal axes.
struct Scatter {
  std::string name;
  std::string units;
  std::string heading;
  std::vector<MatchedValue> points{};
};

void draw_scatter(Canvas& canvas, const Box& box, const Scatter& scatter) {
  Interval range;
  range.include(0);
  for (const auto& [observed, modelled] : scatter.points) {
    for (const double value : {observed, modelled.mean, modelled.least, modelled.most}) {
      range.include(value);
    }
  }
  range = rounded_outward(range, 7);
  const Viewport view{box, range, range};
  const Scale across = number_scale(range, 8, "observed " + scatter.name, scatter.units);
  const Scale up = number_scale(range, 8, "modelled " + scatter.name, scatter.units);
  draw_grid_lines(canvas, view, across, up);
  canvas.stroke({{view.place(range.low, range.low), view.place(range.high, range.high)}},
                {.colour = coast_colour, .dash = 5});
  for (const auto& [observed, modelled] : scatter.points) {
    if (!std::isnan(modelled.least)) {
      canvas.stroke({{view.place(observed, modelled.least), view.place(observed, modelled.most)}},
                    {.colour = line_colour(0), .opacity = 0.4});
    }
    canvas.dot(view.place(observed, modelled.mean), scatter.points.size() > 100 ? 4 : 6, line_colour(0));
  }
  canvas.outline(box);
  draw_axis(canvas, box, Edge::bottom, across);
  draw_axis(canvas, box, Edge::left, up);
  write_within(canvas, scatter.heading, {box.left, box.top - 14}, {.size = 13}, box.width + 20);
}

std::vector<Scatter> peak_scatters(const Comparison& comparison) {
  Scatter peaks{
      "peak", "m",
      fmt::format("{} peaks: {}", comparison.gauges.size(), skill_caption(comparison.peak_skill()))};
  for (const auto& gauge : comparison.gauges) {
    peaks.points.push_back(gauge.peak_m);
  }
  return {peaks};
}

std::vector<Scatter> tide_scatters(const Comparison& comparison) {
  std::vector<Scatter> scatters;
  for (const auto& [constituent, skill] : comparison.tidal_skill()) {
    Scatter amplitudes{"amplitude", "m",
                       fmt::format("{} at {} gauges: RMS error {} m", constituent, skill.count,
                                   number_text(skill.rms_error_m, 2))};
    Scatter phases{"phase lag", "degrees",
                   fmt::format("{}: phase bias {}°", constituent, fixed_text(skill.phase_bias_deg, 1))};
    for (const auto& gauge : comparison.gauges) {
      if (const auto found = gauge.tides.find(constituent); found != gauge.tides.end()) {
        const MatchedTide& tide = found->second;
        amplitudes.points.push_back({std::abs(tide.observed), {std::abs(tide.modelled)}});
        // 359 degrees against 1 is a small error, and is drawn as 361.
        phases.points.push_back(
            {phase_deg(tide.observed), {phase_deg(tide.observed) + tide.phase_error_deg()}});
      }
    }
    scatters.insert(scatters.end(), {amplitudes, phases});
  }
  return scatters;
}

}  // namespace

std::string draw_comparison(const Comparison& comparison, Format format, Reporter& reporter) {
  if (comparison.kind == GaugeKind::series) {
    return draw_gauge_series(comparison, format, reporter);
  }
  const auto scatters =
      comparison.kind == GaugeKind::peaks ? peak_scatters(comparison) : tide_scatters(comparison);
  const std::size_t columns = std::min<std::size_t>(scatters.size(), 2);
  const std::size_t rows = scatters.size() / columns;
  const double side = columns == 1 ? 440 : 320;
  const double pitch = side + 96;
  const Size size{pitch * columns + 20, pitch * rows + 36};
  Canvas canvas(size, format, usual_magnification(format));
  write_within(canvas, comparison.title, {80, 22}, {.size = 16}, size.width - 90);
  for (std::size_t n = 0; n < scatters.size(); ++n) {
    const std::size_t row = n / columns;
    draw_scatter(canvas, {80 + pitch * (n % columns), 68 + pitch * row, side, side}, scatters[n]);
  }
  return canvas.finish();
}

}  // namespace swsim::plot
