#include "sim/io/input/time_units.hpp"

#include <array>
#include <cmath>
#include <map>
#include <string>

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

/// Reads the date after "since". parse_date will not do: years may be 0 or short, and days not Gregorian.
class OriginReader {
 public:
  explicit OriginReader(std::string_view text) : rest_(trimmed(text)) {}

  /// In UTC.
  std::optional<CalendarDate> read() {
    const auto [year, month, day] = date();
    skip("t");
    skip("_");
    const double seconds = at_digit() ? clock_s() : 0;
    const double offset_s = zone_s();
    return rest_.empty() && std::abs(offset_s) < seconds_per_day
               ? calendar_date(year, month, day, seconds - offset_s)
               : std::nullopt;
  }

 private:
  bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }

  bool skip(std::string_view word) {
    const bool found = rest_.starts_with(word);
    rest_ = trimmed(rest_.substr(found ? word.size() : 0));
    return found;
  }

  std::size_t digit_count() const { return std::min(rest_.find_first_not_of("0123456789"), rest_.size()); }

  /// Takes exactly that many characters. NaN if they are no number.
  double take(std::size_t length) {
    auto digits = rest_.substr(0, length);
    rest_.remove_prefix(digits.size());
    const double value = take_number(digits).value_or(NAN);
    return digits.empty() ? value : NAN;
  }

  double whole() { return take(digit_count()); }
  double decimal() { return take(rest_.find_first_not_of("0123456789.")); }
  bool skip_separator() { return skip("-") || skip("/") || skip("."); }

  /// 0 if no month's name comes next.
  double month_name() {
    constexpr std::array names{"jan", "feb", "mar", "apr", "may", "jun",
                               "jul", "aug", "sep", "oct", "nov", "dec"};
    const auto* const found = std::ranges::find_if(names, [&](const char* name) { return skip(name); });
    return found == names.end() ? 0 : static_cast<double>(found - names.begin() + 1);
  }

  /// "2020-1-31", "20200131", "2020-01", "2020", or Ferret's "31-jan-2020".
  std::array<double, 3> date() {
    const double sign = skip("-") ? -1 : 1;
    if (digit_count() >= 8) {
      return {sign * take(4), take(2), take(2)};
    }
    const double first = sign * whole();
    if (!skip_separator()) {
      return {first, 1, 1};
    }
    const double named = month_name();
    const double month = named > 0 ? named : whole();
    const double last = skip_separator() ? whole() : 1;
    return named > 0 && first <= 31 ? std::array{last, month, first} : std::array{first, month, last};
  }

  /// "6", "06:30", "630", "0630", "063000" or "06:30:0.0". The count of digits tells 0030 from 30.
  double clock_s() {
    if (const std::size_t digits = digit_count(); digits > 2) {
      const double hours = take(2 - digits % 2);
      const double minutes = take(2);
      return 3600 * hours + 60 * minutes + (digits > 4 ? decimal() : 0);
    }
    double seconds = 3600 * decimal();
    seconds += skip(":") ? 60 * decimal() : 0;
    return seconds + (skip(":") ? decimal() : 0);
  }

  /// How far the zone's clocks are ahead of UTC: "z", "utc", "-6", "+05:30", "utc+1" or a bare "0:00".
  double zone_s() {
    const auto skip_name = [this] { return skip("utc") || skip("gmt") || skip("ut") || skip("z"); };
    skip("");
    skip_name();
    const bool west = skip("-");
    const double offset_s = west || skip("+") || at_digit() ? clock_s() : 0;
    skip("");
    skip_name();
    return west ? -offset_s : offset_s;
  }

  std::string_view rest_;
};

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
    if (const auto origin = OriginReader(parts->origin).read(); origin && unit_s_ + unit_months_ > 0) {
      origin_ = *origin;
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
