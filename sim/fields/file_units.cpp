#include "sim/fields/file_units.hpp"

#include <array>
#include <string>
#include <vector>

#include "sim/core/quantity.hpp"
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
  if (kind == FieldUnit::none) {
    return 1;
  }  // files name the units of a coefficient in too many ways
  constexpr std::array dimensions{Dimension::length, Dimension::speed, Dimension::pressure,
                                  Dimension::pressure};
  const double multiple = take_number(units).value_or(1);
  const auto factor = unit_in_si(short_spelling(units), dimensions.at(static_cast<std::size_t>(kind)));
  const bool air_pressure_as_stress = kind == FieldUnit::stress && factor > 1;
  return !factor || air_pressure_as_stress || multiple == 0 ? std::nullopt
                                                            : std::optional(multiple * *factor);
}

std::string_view si_unit_name(FieldUnit kind) {
  constexpr std::array<std::string_view, 5> names{"m", "m/s", "N/m2", "Pa", "SI"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace swsim
