#include "sim/plot/drawing/labels.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <map>

#include "sim/plot/drawing/scales.hpp"

namespace swsim::plot {
namespace {

/// Turns every digit and minus sign into a superscript.
std::string with_superscripts(std::string_view text) {
  static constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string raised;
  for (const char letter : text) {
    if (letter >= '0' && letter <= '9') {
      raised += digits.at(letter - '0');
    } else if (letter == '-') {
      raised += "⁻";
    } else {
      raised += letter;
    }
  }
  return raised;
}

std::string power_of_ten(int exponent) { return "10" + with_superscripts(std::to_string(exponent)); }

std::string with_true_minus(const std::string& number) {
  if (!number.starts_with('-')) {
    return number;
  }
  const bool zero = number.find_first_of("123456789") == std::string::npos;
  return (zero ? "" : "−") + number.substr(1);
}

}  // namespace

std::string fixed_text(double value, int decimals) {
  return with_true_minus(fmt::format("{:.{}f}", value, decimals));
}

std::string number_text(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  const auto e = text.find('e');
  const std::string mantissa = with_true_minus(text.substr(0, e));
  return e == std::string::npos ? mantissa : mantissa + "×" + power_of_ten(std::stoi(text.substr(e + 1)));
}

std::string units_text(std::string_view units) {
  // The digits of a symbol are its power, but those of a number such as 0.001 or 1e-3 stay.
  std::string text;
  bool in_symbol = false;
  char last = ' ';
  for (const char letter : units == "1" ? "" : units) {
    if (last == ' ' || last == '/') {
      in_symbol = std::isdigit(static_cast<unsigned char>(letter)) == 0;
    }
    text += in_symbol ? with_superscripts({&letter, 1}) : std::string(1, letter);
    last = letter;
  }
  return text;
}

std::string duration_text(double seconds) {
  if (seconds < 60) {
    return number_text(seconds) + " s";
  }
  constexpr std::array<TimeUnit, 4> units{{{86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
  std::string text;
  double rest_s = std::round(seconds);
  for (const auto& [unit_s, name] : std::span(units).subspan(time_unit_for(seconds).name == "days" ? 0 : 1)) {
    if (const double count = std::floor(rest_s / unit_s); count > 0) {
      text += fmt::format("{}{:g} {}", text.empty() ? "" : " ", count, name);
      rest_s -= count * unit_s;
    }
  }
  return text;
}

std::string value_text(double value, std::string_view units) {
  if (units == "s") {
    return duration_text(value);
  }
  return number_text(value) + (units_text(units).empty() ? "" : " " + units_text(units));
}

std::string axis_name(const std::string& variable, const std::string& long_name) {
  static const std::map<std::string, std::string> shorter{{"courant", "step / stability limit"},
                                                          {"depth", "depth at rest"},
                                                          {"elevation", "elevation"},
                                                          {"entrained_volume", "entrained volume"},
                                                          {"section_flux1", "upper layer flux"},
                                                          {"section_flux2", "lower layer flux"},
                                                          {"volume_drift", "relative volume drift"}};
  return shorter.contains(variable) ? shorter.at(variable) : long_name;
}

std::string quantity_text(std::string name, std::string_view units, int exponent, bool capital) {
  // A symbol such as x keeps its case.
  if (capital && name.size() > 1) {
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  }
  std::string unit = units_text(units);
  if (exponent != 0) {
    unit = power_of_ten(exponent) + (unit.empty() ? "" : " " + unit);
  }
  return unit.empty() ? name : fmt::format("{} ({})", name, unit);
}

std::string time_caption(const TimeAxis& times, std::size_t record) {
  const auto& seconds = times.seconds();
  const TimeUnit unit = time_unit_for(seconds.back());
  const bool with_seconds = unit.seconds < 3600;
  const Date exact = times.date_at(seconds[record]);
  const Date date = with_seconds ? exact : std::chrono::round<std::chrono::minutes>(exact);
  // The same decimals in every frame keep the caption of an animation still.
  const bool whole = std::ranges::all_of(
      seconds, [&](double time_s) { return std::abs(std::remainder(time_s / unit.seconds, 1)) < 0.01; });
  return fmt::format("{} ({} {})", date_text(date, with_seconds),
                     fixed_text(seconds[record] / unit.seconds, whole ? 0 : 1), unit.name);
}

}  // namespace swsim::plot
