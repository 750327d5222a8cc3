#include "sim/plot/drawing/scales.hpp"

#include <initializer_list>

#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

/// In steps. Coordinates may have been stored in single precision.
constexpr double tick_tolerance = 1e-4;

int decade_of(double value) { return static_cast<int>(std::floor(std::log10(value) + 1e-9)); }

int decimals_for(double step) { return std::max(0, -decade_of(step)); }

/// Prefers the steps given, where one is near the size needed.
double step_among(double least, std::initializer_list<double> preferred) {
  for (const double step : preferred) {
    if (step >= least && step < 3 * least) {
      return step;
    }
  }
  return round_step(least);
}

/// `step` and the labels count in `unit`s.
std::vector<Tick> ticks_every(double step, Interval range, double unit) {
  const double spacing = step * unit;
  const auto first = std::llround(std::ceil(range.low / spacing - tick_tolerance));
  const auto last = std::llround(std::floor(range.high / spacing + tick_tolerance));
  std::vector<Tick> ticks;
  for (auto count = first; count <= last; ++count) {
    ticks.push_back({count * spacing, fixed_text(count * step, decimals_for(step))});
  }
  return ticks;
}

Scale degree_scale(Interval range, int intervals, const char* title, const char* negative,
                   const char* positive) {
  const double step = step_among(range.span() / intervals, {10, 15, 30, 60, 90});
  Scale scale{range, ticks_every(step, range, 1), title};
  for (Tick& tick : scale.ticks) {
    const double degrees = std::remainder(tick.value, 360);
    tick.label = fixed_text(std::abs(degrees), decimals_for(step)) + "°";
    if (std::abs(std::remainder(degrees, 180)) > step * tick_tolerance) {
      tick.label += degrees < 0 ? negative : positive;
    }
  }
  return scale;
}

}  // namespace

double round_step(double least) {
  const double decade = std::pow(10.0, decade_of(least));
  for (const double digit : {1, 2, 5}) {
    if (digit * decade >= least * (1 - tick_tolerance)) {
      return digit * decade;
    }
  }
  return 10 * decade;
}

Interval rounded_outward(Interval range, int intervals) {
  if (range.empty() || range.magnitude() < 1e-290) {
    range = {-1, 1};
  } else if (range.span() <= 1e-12 * range.magnitude()) {
    range = {range.low - 0.1 * range.magnitude(), range.high + 0.1 * range.magnitude()};
  }
  const double step = round_step(range.span() / intervals);
  return {step * std::floor(range.low / step + tick_tolerance),
          step * std::ceil(range.high / step - tick_tolerance)};
}

Scale number_scale(Interval range, int intervals, const std::string& name, std::string_view units) {
  if (units == "s" && range.high > 300) {
    return time_scale(range, intervals, name);
  }
  if (units == "%") {
    return {range, ticks_every(round_step(100 * range.span() / intervals), range, 0.01),
            quantity_text(name, units)};
  }
  const int decade = decade_of(range.magnitude());
  const int exponent = decade > 3 || decade < -2 ? decade : 0;
  const double unit = std::pow(10.0, exponent);
  return {range, ticks_every(round_step(range.span() / unit / intervals), range, unit),
          quantity_text(name, units, exponent)};
}

Scale distance_scale(Interval range, int intervals, const std::string& name, bool kilometres) {
  const double unit = kilometres ? 1000 : 1;
  return {range, ticks_every(round_step(range.span() / unit / intervals), range, unit),
          quantity_text(name, kilometres ? "km" : "m")};
}

Scale longitude_scale(Interval range, int intervals) {
  return degree_scale(range, intervals, "Longitude", "W", "E");
}

Scale latitude_scale(Interval range, int intervals) {
  return degree_scale(range, intervals, "Latitude", "S", "N");
}

TimeUnit time_unit_for(double seconds) {
  if (seconds > 8 * 86400) {
    return {86400, "days"};
  }
  if (seconds > 3 * 3600) {
    return {3600, "h"};
  }
  return seconds > 300 ? TimeUnit{60, "min"} : TimeUnit{1, "s"};
}

double round_time_step_s(double least_s) {
  for (const double minutes : {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720}) {
    if (least_s <= 60 * minutes) {
      return least_s <= 20 ? round_step(least_s) : 60 * minutes;
    }
  }
  return 86400 * round_step(std::max(least_s / 86400, 1.0));
}

Scale time_scale(Interval range, int intervals, const std::string& name) {
  const TimeUnit unit = time_unit_for(range.high);
  const double least = range.span() / unit.seconds / intervals;
  double step = round_step(least);
  if (unit.name == "h") {
    step = step_among(least, {1, 2, 3, 6, 12, 24, 48});
  } else if (unit.name == "min") {
    step = step_among(least, {10, 15, 30, 60});
  }
  return {range, ticks_every(step, range, unit.seconds), quantity_text(name, unit.name)};
}

std::optional<Interval> asked_range(const std::vector<double>& ends) {
  if (ends.empty()) {
    return std::nullopt;
  }
  const Interval range{ends.front(), ends.back()};
  if (ends.size() != 2 || !std::isnormal(range.span()) || range.span() <= 1e-12 * range.magnitude()) {
    throw InputError("--range takes LOW,HIGH, with LOW below HIGH");
  }
  return range;
}

}  // namespace swsim::plot
