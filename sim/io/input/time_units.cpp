#include "sim/io/input/time_units.hpp"

#include <cmath>
#include <map>
#include <string>

#include "sim/core/dates.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

constexpr std::string_view spelt_date_units = "day as %y%m%d.%f";

std::optional<CalendarDate> calendar_date(double year, double month, double day, double seconds) {
  const bool sound = std::abs(year) <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  if (!sound || !std::isfinite(seconds)) {
    return std::nullopt;
  }
  return CalendarDate{static_cast<int>(year), static_cast<int>(month), (day - 1) * seconds_per_day + seconds};
}

struct UnitAndOrigin {
  std::string unit;
  std::string origin;
};

/// UDUNITS, which CF follows, has several words for "since".
std::optional<UnitAndOrigin> split_at_since(std::string_view units) {
  const std::string text = replace_all(lower_case(units), "\t", " ");
  for (const std::string_view since : {" since", " after ", " from ", " ref ", "@"}) {
    if (const auto at = text.find(since); at != std::string::npos) {
      return UnitAndOrigin{std::string(trimmed(text.substr(0, at))), text.substr(at + since.size())};
    }
  }
  return std::nullopt;
}

double months_in(std::string_view unit) {
  if (is_one_of(unit, {"year", "years", "yr", "yrs", "calendar_year", "calendar_years"})) {
    return 12;
  }
  return is_one_of(unit, {"month", "months", "mon", "calendar_month", "calendar_months"}) ? 1 : 0;
}

}  // namespace

std::optional<double> duration_unit_s(std::string_view units) {
  constexpr double day = seconds_per_day;
  static const std::map<std::string, double> lengths_s{
      {"nanosecond", 1e-9}, {"ns", 1e-9},      {"microsecond", 1e-6},
      {"us", 1e-6},         {"usec", 1e-6},    {"millisecond", 1e-3},
      {"ms", 1e-3},         {"msec", 1e-3},    {"millisec", 1e-3},
      {"second", 1},        {"sec", 1},        {"s", 1},
      {"minute", 60},       {"min", 60},       {"hour", 3600},
      {"hr", 3600},         {"h", 3600},       {"day", day},
      {"d", day},           {"week", 7 * day}, {"common_year", 365 * day}};
  const double multiple = take_number(units).value_or(1);
  std::string unit = lower_case(trimmed(units));
  if (unit.size() > 2 && unit.ends_with('s')) {
    unit.pop_back();
  }
  return lengths_s.contains(unit) && multiple > 0 ? std::optional(multiple * lengths_s.at(unit))
                                                  : std::nullopt;
}

bool counts_from_date(std::string_view units) {
  const auto parts = split_at_since(units);
  return lower_case(units) == spelt_date_units ||
         (parts &&
          (duration_unit_s(parts->unit) || months_in(parts->unit) > 0 || holds_any(units, {" since "})));
}

TimeUnits::TimeUnits(std::string_view units, Calendar calendar)
    : calendar_(calendar), spelt_dates_(lower_case(units) == spelt_date_units) {
  if (spelt_dates_) {
    return;
  }
  if (const auto parts = split_at_since(units)) {
    unit_s_ = duration_unit_s(parts->unit).value_or(0);
    unit_months_ = months_in(parts->unit);
    if (const auto origin = scan_date(parts->origin); origin && unit_s_ + unit_months_ > 0) {
      origin_ = {origin->year, origin->month,
                 (origin->day - 1) * seconds_per_day + origin->clock_s - origin->offset_s.value_or(0)};
      // Julian day numbers count from 4713 BC, and with a year 0 that is -4712.
      origin_.year =
          origin_.year == -4713 && calendar != Calendar::proleptic_gregorian ? -4712 : origin_.year;
      return;
    }
  }
  throw InputError(
      "the time units {} are not of the form \"hours since 1900-01-01\". Correct them in the file, or choose "
      "`time: first`, `last` or `mean`",
      excerpt(units));
}

RecordDate TimeUnits::date_of(double value) const {
  if (spelt_dates_) {
    const double day = std::floor(value);
    const auto date = calendar_date(std::floor(day / 1e4), std::fmod(std::floor(day / 100), 100),
                                    std::fmod(day, 100), std::round((value - day) * seconds_per_day));
    if (!date) {
      throw InputError("the time {} is not of the form YYYYMMDD", value);
    }
    return {*date, calendar_};
  }
  return {unit_months_ > 0 ? add_months(origin_, value * unit_months_, calendar_)
                           : add_seconds(origin_, value * unit_s_, calendar_),
          calendar_};
}

double TimeUnits::seconds_between(double from, double to) const {
  return unit_s_ > 0 ? (to - from) * unit_s_ : date_of(to).epoch_s() - date_of(from).epoch_s();
}

void TimeUnits::undo_single_precision(std::span<double> values) const {
  double rounding_s = 0;
  for (const double value : values) {
    if (std::isnan(value)) {
      continue;
    }
    if (std::abs(value) > 1e30 || static_cast<float>(value) != value) {
      return;
    }
    constexpr int mantissa_bits = 24;
    rounding_s =
        std::max(rounding_s, value == 0 ? 0 : std::ldexp(unit_s_, std::ilogb(value) - mantissa_bits));
  }
  for (const double tick_s : {seconds_per_day, 3600.0, 1800.0, 900.0, 600.0, 360.0, 300.0, 60.0, 1.0}) {
    const auto nearest = [&](double value) {
      const double clock_s = origin_.into_month_s + value * unit_s_;
      return (std::round(clock_s / tick_s) * tick_s - origin_.into_month_s) / unit_s_;
    };
    const auto is_off = [&](double value) { return std::abs(nearest(value) - value) * unit_s_ > rounding_s; };
    // Ticks that lie closer together than the rounding would fit any values.
    if (rounding_s > 0 && tick_s > 2 * rounding_s && std::ranges::none_of(values, is_off)) {
      std::ranges::transform(values, values.begin(), nearest);
      return;
    }
  }
}

}  // namespace swsim
