#include "sim/fields/records/file_units.hpp"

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
      {"metre", "meter"},  {"decimeters", "dm"},
      {"decimeter", "dm"}, {"meters", "m"},
      {"meter", "m"},      {"seconds", "s"},
      {"second", "s"},     {"sec", "s"},
      {"hour", "h"},       {"hr", "h"},
      {"newtons", "n"},    {"newton", "n"},
      {"pascals", "pa"},   {"pascal", "pa"},
      {"dynes", "dyn"},    {"dyne", "dyn"},
      {"bars", "bar"},     {"kilo", "k"},
      {"hecto", "h"},      {"centi", "c"},
      {"milli", "m"},      {"per", "/"},
      {"²", "2"},          {"¹", "1"},
      {"⁻", "-"},          {" ", ""},
      {"*", ""},           {"^", ""},
      {".", ""},           {"_", ""},
      {"·", ""},           {"{", ""},
      {"}", ""},           {"s-1", "/s"},
      {"h-1", "/h"},       {"day-1", "/day"},
      {"cm-2", "/cm2"},    {"m-2", "/m2"},
      {"kg/ms2", "pa"}};
  std::string spelling = lower_case(units);
  for (const auto& [word, shorter] : shortenings) {
    spelling = replace_all(spelling, word, shorter);
  }
  return spelling;
}

}  // namespace

std::optional<double> factor_to_si(std::string_view units, FieldUnit kind) {
  if (kind == FieldUnit::none) {  // files name the units of a coefficient in too many ways
    return 1;
  }
  constexpr std::array dimensions{Dimension::length,   Dimension::speed, Dimension::pressure,
                                  Dimension::pressure, Dimension::none,  Dimension::speed,
                                  Dimension::time};
  const double multiple = take_number(units).value_or(1);
  const std::string spelling = short_spelling(units);
  const auto factor = unit_in_si(spelling, dimensions.at(static_cast<std::size_t>(kind)));
  const bool air_pressure_as_stress = kind == FieldUnit::stress && factor > 1;
  const bool rain_as_speed = kind == FieldUnit::speed && spelling.starts_with("kg");
  return !factor || air_pressure_as_stress || rain_as_speed || multiple == 0
             ? std::nullopt
             : std::optional(multiple * *factor);
}

std::optional<double> accumulated_factor(std::string_view units, FieldUnit kind) {
  if (kind == FieldUnit::water_flux) {  // a kilogram of water on a square metre is a millimetre deep
    return factor_to_si(replace_all(short_spelling(units), "kg/m2", "mm"), FieldUnit::length);
  }
  const double multiple = take_number(units).value_or(1);
  const bool is_sum = kind == FieldUnit::stress &&
                      is_one_of(short_spelling(units), {"n/m2s", "ns/m2", "pas", "kgm-1/s", "kg/m/s"});
  return is_sum && multiple != 0 ? std::optional(multiple) : std::nullopt;
}

std::string_view si_unit_name(FieldUnit kind) {
  constexpr std::array<std::string_view, 7> names{"m", "m/s", "N/m2", "Pa", "SI", "m/s", "s"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace swsim
