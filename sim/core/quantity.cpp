#include "sim/core/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

struct Unit {
  Dimension dimension;
  std::string_view name;
  double si;
  std::string_view other_spellings;  ///< in lower case, without spaces, each between bars
  bool is_common = true;             ///< messages list it
};

constexpr auto known_units = std::to_array<Unit>({
    {Dimension::length, "m", 1, "|meter|meters|metre|metres|"},
    {Dimension::length, "km", 1e3, "|kilometer|kilometers|kilometre|kilometres|"},
    {Dimension::length, "nmi", 1852, "|nm|nmile|nmiles|nauticalmile|nauticalmiles|"},
    {Dimension::length, "cm", 1e-2, "|centimeter|centimeters|centimetre|centimetres|"},
    {Dimension::length, "mm", 1e-3, "|millimeter|millimeters|millimetre|millimetres|"},
    {Dimension::length, "ft", 0.3048, "|foot|feet|internationalfoot|internationalfeet|"},
    {Dimension::length, "ftUS", 1200.0 / 3937, "|ussurveyfoot|ussurveyfeet|footus|foot_us|us-ft|usft|",
     false},
    {Dimension::length, "in", 0.0254, "|inch|inches|", false},
    {Dimension::length, "dm", 0.1, "|decimeter|decimeters|decimetre|decimetres|", false},
    {Dimension::length, "mi", 1609.344, "|mile|miles|"},
    {Dimension::length, "fathoms", 1.8288, "|fathom|"},
    {Dimension::time, "s", 1, "|sec|secs|second|seconds|"},
    {Dimension::time, "min", 60, "|mins|minute|minutes|"},
    {Dimension::time, "h", 3600, "|hr|hrs|hour|hours|"},
    {Dimension::time, "days", 86400, "|d|day|"},
    {Dimension::time, "weeks", 7 * 86400, "|week|"},
    {Dimension::time, "years", 365 * 86400, "|y|yr|yrs|year|"},
    {Dimension::speed, "m/s", 1, "|ms-1|ms^-1|ms**-1|m*s-1|m/sec|meterspersecond|metrespersecond|"},
    {Dimension::speed, "kt", 1852.0 / 3600, "|kts|kn|knot|knots|"},
    {Dimension::speed, "km/h", 1 / 3.6, "|kmh|kph|km/hr|"},
    {Dimension::speed, "mph", 0.44704, ""},
    {Dimension::speed, "cm/s", 1e-2, ""},
    {Dimension::speed, "mm/s", 1e-3, ""},
    {Dimension::speed, "mm/h", 1e-3 / 3600, "|mm/hr|mm/hour|mmh-1|"},
    {Dimension::speed, "mm/day", 1e-3 / 86400, "|mm/d|mmday-1|mmd-1|"},
    {Dimension::speed, "in/h", 0.0254 / 3600, "|in/hr|inch/h|inch/hr|inches/hour|"},
    {Dimension::speed, "in/day", 0.0254 / 86400, "|in/d|inches/day|", false},
    {Dimension::speed, "cm/h", 1e-2 / 3600, "|cm/hr|", false},
    {Dimension::speed, "cm/day", 1e-2 / 86400, "|cm/d|", false},
    {Dimension::speed, "m/h", 1.0 / 3600, "|m/hr|", false},
    {Dimension::speed, "m/day", 1.0 / 86400, "|m/d|mday-1|", false},
    {Dimension::speed, "m/year", 1 / (365.0 * 86400), "|m/yr|", false},
    {Dimension::speed, "kg/m2/s", 1e-3, "|kgm-2s-1|kgm**-2s**-1|kg/m^2/s|kg/m²/s|", false},  // of water
    {Dimension::pressure, "Pa", 1, "|pascal|pascals|n/m2|n/m^2|n/m²|nm-2|kg/m/s2|kgm-1s-2|"},
    {Dimension::pressure, "hPa", 100, "|mb|mbar|millibar|millibars|hectopascal|hectopascals|"},
    {Dimension::pressure, "kPa", 1e3, ""},
    {Dimension::pressure, "bar", 1e5, ""},
    {Dimension::pressure, "atm", 101325, ""},
    {Dimension::pressure, "dyn/cm2", 0.1, ""},
    {Dimension::angle, "deg", 1, "|°|degree|degrees|degrees_east|degrees_north|degree_east|degree_north|"},
    {Dimension::angle, "arcmin", 1.0 / 60, ""},
    {Dimension::angle, "arcsec", 1.0 / 3600, ""},
    {Dimension::discharge, "m3/s", 1,
     "|m³/s|m^3/s|m3s-1|m3s|m3_s|m**3s**-1|cms|cumecs|cubicmeterspersecond|"},
    {Dimension::discharge, "cfs", 0.028316846592, "|ft3/s|ft³/s|ft^3/s|ft3s-1|cubicfeetpersecond|"},
    {Dimension::discharge, "L/s", 1e-3, ""},
    {Dimension::discharge, "Sv", 1e6, ""},
});

const Unit* find_unit(std::string_view spelling) {
  static const auto by_spelling = [] {
    std::unordered_map<std::string, const Unit*> units;
    for (const Unit& unit : known_units) {
      units.emplace(lower_case(unit.name), &unit);
      for (const std::string_view other : split(unit.other_spellings, '|')) {
        units.emplace(other, &unit);
      }
    }
    units.erase("");
    return units;
  }();
  std::string wanted = lower_case(spelling);
  std::erase(wanted, ' ');
  const auto found = by_spelling.find(wanted);
  return found == by_spelling.end() ? nullptr : found->second;
}

std::string_view noun_for(Dimension dimension) {
  constexpr std::array nouns{"a plain number", "a length", "a time",     "a speed",
                             "a pressure",     "an angle", "a discharge"};
  return nouns.at(static_cast<std::size_t>(dimension));
}

double unit_factor(std::string_view unit_text, std::string_view whole_text, Dimension dimension) {
  if (unit_text.front() == ',') {
    throw InputError("{} has a comma; write decimals with a point, and thousands with no separator",
                     excerpt(whole_text));
  }
  if (dimension == Dimension::none) {
    throw InputError("{} is not a plain number; give it in SI, with no unit", excerpt(whole_text));
  }
  const Unit* const unit = find_unit(unit_text);
  if (unit == nullptr || unit->dimension != dimension) {
    throw InputError(
        "{} {}; give {} in one of {}", excerpt(whole_text),
        unit == nullptr ? "has an unknown unit" : fmt::format("is {}", noun_for(unit->dimension)),
        noun_for(dimension), unit_names(dimension));
  }
  return unit->si;
}

std::optional<double> take_fraction(std::string_view& text) {
  const auto number = take_number(text);
  if (!number || !text.starts_with('/')) {
    return number;
  }
  text.remove_prefix(1);
  const auto divisor = take_number(text);
  return divisor ? std::optional(*number / *divisor) : std::nullopt;
}

std::string three_digits(double value) {
  const double size = std::abs(value);
  return size >= 999.5 && size < 1e6 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

double parse_quantity(std::string_view text, Dimension dimension) {
  const std::string plain = plain_symbols(text);
  std::string_view rest = plain;
  const auto number = take_fraction(rest);
  if (!number) {
    throw InputError("{} is not a finite number; write one such as 12, 0.5 or 1e-4", excerpt(text));
  }
  rest = trimmed(rest);
  const double value = rest.empty() ? *number : *number * unit_factor(rest, text, dimension);
  if (!std::isfinite(value)) {
    throw InputError("{} is too large", excerpt(text));
  }
  return value;
}

std::optional<Dimension> dimension_of(std::string_view text) {
  const std::string plain = plain_symbols(text);
  std::string_view rest = plain;
  if (!take_fraction(rest)) {
    return std::nullopt;
  }
  if (rest.empty()) {
    return Dimension::none;
  }
  const Unit* const unit = find_unit(rest);
  return unit == nullptr ? std::nullopt : std::optional(unit->dimension);
}

std::optional<double> unit_in_si(std::string_view spelling, Dimension dimension) {
  const Unit* const unit = spelling.empty() ? nullptr : find_unit(spelling);
  return unit != nullptr && unit->dimension == dimension ? std::optional(unit->si) : std::nullopt;
}

std::string exact_quantity(double si_value, Dimension dimension) {
  constexpr std::array customary{"m", "km", "nmi", "s", "min", "h", "days", "m/s", "kt", "Pa", "hPa"};
  std::string best = fmt::format("{}", si_value);
  std::size_t fewest_digits = best.size();
  for (const Unit& unit : known_units) {
    if (unit.dimension != dimension || std::ranges::find(customary, unit.name) == customary.end()) {
      continue;
    }
    const std::string digits = fmt::format("{:.12g}", si_value / unit.si);
    std::string_view rest = digits;
    const double count = take_number(rest).value_or(0);
    const bool shorter = digits.size() < fewest_digits && std::abs(count) >= 1;
    if (count * unit.si == si_value && (unit.si == 1 || shorter)) {
      best = fmt::format("{} {}", digits, std::abs(count) == 1 && unit.name == "days" ? "day" : unit.name);
      fewest_digits = digits.size();
    }
  }
  return best;
}

std::string unit_names(Dimension dimension) {
  std::vector<std::string_view> names;
  for (const Unit& unit : known_units) {
    if (unit.dimension == dimension && unit.is_common) {
      names.push_back(unit.name);
    }
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::string format_quantity(double si_value, Dimension dimension) {
  struct DisplayUnit {
    Dimension dimension;
    double from;
    std::string_view unit;
  };
  using enum Dimension;
  constexpr auto ranges = std::to_array<DisplayUnit>({{length, 1e3, "km"},
                                                      {length, 0, "m"},
                                                      {time, 730 * 86400, "years"},
                                                      {time, 2 * 86400, "days"},
                                                      {time, 7200, "h"},
                                                      {time, 120, "min"},
                                                      {time, 0, "s"},
                                                      {speed, 0, "m/s"},
                                                      {pressure, 100, "hPa"},
                                                      {pressure, 0, "Pa"}});
  for (const DisplayUnit& range : ranges) {
    if (range.dimension == dimension && std::abs(si_value) >= range.from) {
      return fmt::format("{} {}", three_digits(si_value / find_unit(range.unit)->si), range.unit);
    }
  }
  return three_digits(si_value) + (dimension == angle ? "°" : "");
}

std::string format_bytes(double bytes) {
  constexpr std::array names{"B", "kB", "MB", "GB", "TB", "PB"};
  std::size_t power = 0;
  for (; bytes >= 999.5 && power + 1 < names.size(); ++power) {
    bytes /= 1000;
  }
  return fmt::format("{} {}", three_digits(bytes), names.at(power));
}

}  // namespace swsim
