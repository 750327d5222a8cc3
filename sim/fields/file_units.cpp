#include "sim/fields/file_units.hpp"

#include <array>
#include <map>
#include <string>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Turns "Centimetres per second" and "cm s**-1" alike into "cm/s".
std::string short_spelling(std::string_view units) {
  static const std::vector<std::pair<std::string_view, std::string_view>> shortenings{
      {"metre", "meter"}, {"meters", "m"},  {"meter", "m"},   {"seconds", "s"}, {"second", "s"},
      {"sec", "s"},       {"hour", "h"},    {"hr", "h"},      {"newtons", "n"}, {"newton", "n"},
      {"pascals", "pa"},  {"pascal", "pa"}, {"dynes", "dyn"}, {"dyne", "dyn"},  {"bars", "bar"},
      {"kilo", "k"},      {"hecto", "h"},   {"centi", "c"},   {"milli", "m"},   {"per", "/"},
      {"²", "2"},         {"¹", "1"},       {"⁻", "-"},       {" ", ""},        {"*", ""},
      {"^", ""},          {".", ""},        {"_", ""},        {"·", ""},        {"{", ""},
      {"}", ""},          {"s-1", "/s"},    {"h-1", "/h"},    {"cm-2", "/cm2"}, {"m-2", "/m2"}};
  std::string spelling = lower_case(units);
  for (const auto& [word, shorter] : shortenings) {
    spelling = replace_all(spelling, word, shorter);
  }
  return spelling;
}

}  // namespace

std::optional<double> factor_to_si(std::string_view units, FieldUnit kind) {
  constexpr double knot = 1852.0 / 3600;
  static const std::map<FieldUnit, std::map<std::string, double>> factors{
      {FieldUnit::length,
       {{"m", 1},
        {"km", 1e3},
        {"cm", 1e-2},
        {"mm", 1e-3},
        {"ft", 0.3048},
        {"feet", 0.3048},
        {"foot", 0.3048},
        {"fathom", 1.8288},
        {"fathoms", 1.8288}}},
      {FieldUnit::speed,
       {{"m/s", 1},
        {"cm/s", 1e-2},
        {"mm/s", 1e-3},
        {"km/h", 1 / 3.6},
        {"mph", 0.44704},
        {"kt", knot},
        {"kts", knot},
        {"kn", knot},
        {"knot", knot},
        {"knots", knot}}},
      {FieldUnit::stress, {{"n/m2", 1}, {"pa", 1}, {"kgm-1s-2", 1}, {"kg/m/s2", 1}, {"dyn/cm2", 0.1}}},
      {FieldUnit::pressure,
       {{"pa", 1},
        {"n/m2", 1},
        {"hpa", 100},
        {"mb", 100},
        {"mbar", 100},
        {"kpa", 1e3},
        {"bar", 1e5},
        {"atm", 101325}}}};
  const auto& known = factors.at(kind);
  const auto found = known.find(short_spelling(units));
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

std::string_view si_unit_name(FieldUnit kind) {
  constexpr std::array<std::string_view, 4> names{"m", "m/s", "N/m2", "Pa"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace swsim
