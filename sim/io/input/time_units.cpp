#include "sim/io/input/time_units.hpp"

#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Reads the date after "since". parse_date will not do: years may be 0 or short, and days not Gregorian.
class OriginReader {
 public:
  explicit OriginReader(std::string_view text) : rest_(trimmed(text)) {}

  /// In UTC.
  std::optional<CalendarDate> read() {
    const bool negative = skip("-");
    const double year = number();
    const double month = skip("-") || skip("/") ? number() : 1;
    const double day = skip("-") || skip("/") ? number() : 1;
    skip("t");
    double seconds = !rest_.empty() && is_digit(rest_.front()) ? clock_s() : 0;
    for (const auto* zone : {"utc", "gmt", "z"}) {
      skip(zone);
    }
    if (!rest_.empty()) {
      const bool west = skip("-");
      skip("+");
      seconds += west ? clock_s() : -clock_s();
    }
    const bool sound = year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
    if (!sound || !rest_.empty() || !std::isfinite(seconds)) {
      return std::nullopt;
    }
    return CalendarDate{static_cast<int>(negative ? -year : year), static_cast<int>(month),
                        (day - 1) * seconds_per_day + seconds};
  }

 private:
  bool skip(std::string_view word) {
    const bool found = rest_.starts_with(word);
    rest_ = trimmed(rest_.substr(found ? word.size() : 0));
    return found;
  }

  /// NaN if there is none.
  double number() {
    auto digits = rest_.substr(0, rest_.find_first_not_of("0123456789."));
    rest_.remove_prefix(digits.size());
    return take_number(digits).value_or(NAN);
  }

  /// "6", "06:30", "0630" or "06:30:0.0".
  double clock_s() {
    const double hours = number();
    double seconds = hours < 100 ? hours * 3600 : std::floor(hours / 100) * 3600 + std::fmod(hours, 100) * 60;
    seconds += skip(":") ? number() * 60 : 0;
    return seconds + (skip(":") ? number() : 0);
  }

  std::string_view rest_;
};

}  // namespace

TimeUnits::TimeUnits(std::string_view units, Calendar calendar) : calendar_(calendar) {
  static const std::map<std::string_view, double> lengths_s{{"nanosecond", 1e-9},
                                                            {"microsecond", 1e-6},
                                                            {"millisecond", 1e-3},
                                                            {"second", 1},
                                                            {"sec", 1},
                                                            {"s", 1},
                                                            {"minute", 60},
                                                            {"min", 60},
                                                            {"hour", 3600},
                                                            {"hr", 3600},
                                                            {"h", 3600},
                                                            {"day", seconds_per_day},
                                                            {"d", seconds_per_day},
                                                            {"week", 7 * seconds_per_day}};
  constexpr std::string_view since = " since ";
  const std::string text = lower_case(units);
  if (const auto split = text.find(since); split != std::string::npos) {
    auto unit = trimmed(std::string_view(text).substr(0, split));
    unit.remove_suffix(unit.size() > 2 && unit.ends_with('s') ? 1 : 0);
    unit_s_ = lengths_s.contains(unit) ? lengths_s.at(unit) : 0;
    unit_months_ = unit == "year" ? 12 : static_cast<double>(unit == "month");
    const auto origin = OriginReader(std::string_view(text).substr(split + since.size())).read();
    if (origin && unit_s_ + unit_months_ > 0) {
      origin_ = *origin;
      return;
    }
  }
  throw InputError(
      "the time units {} are not of the form \"hours since 1900-01-01\". Rewrite the axis (cdo -r copy), or "
      "choose `time: first`, `last` or `mean`",
      excerpt(units));
}

RecordDate TimeUnits::date_of(double value) const {
  return {unit_months_ > 0 ? add_months(origin_, value * unit_months_, calendar_)
                           : add_seconds(origin_, value * unit_s_, calendar_),
          calendar_};
}

}  // namespace swsim
