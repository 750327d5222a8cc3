#include "sim/fields/records/value_screen.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// The lowest and highest pressures ever measured at sea level are 870 and 1084 hPa.
constexpr double lowest_pressure_pa = 84'000;
constexpr double highest_pressure_pa = 110'000;

double largest_natural_si(const FieldRequest& request) {
  switch (request.unit) {
    case FieldUnit::length:
      if (request.use == FieldUse::bathymetry) {
        return 11'100;
      }
      return request.layer == 1 ? 990 : 98;
    case FieldUnit::speed:
      return request.use == FieldUse::forcing ? 98 : 20;
    case FieldUnit::stress:
      return 40;
    case FieldUnit::pressure:
      return 20'000;  // of an anomaly
    case FieldUnit::water_flux:
      return fastest_water_flux_m_s;
    default:
      return HUGE_VAL;
  }
}

/// Whether the digits are all nines or eights, or those of the largest 16-bit numbers, wherever the point
/// stands.
bool looks_like_flag(double value) {
  std::string digits = fmt::format("{:.5e}", std::abs(value)).substr(0, 7).erase(1, 1);
  digits.erase(digits.find_last_not_of('0') + 1);
  return (digits.size() > 1 && digits.find_first_not_of('9') == std::string::npos) ||
         is_one_of(digits, {"", "8888", "32766", "32767", "32768", "65535"});
}

/// The largest of `side` times the values that is under `limit`, or minus infinity.
double highest_under(std::span<const double> block, double side, double limit) {
  double highest = -HUGE_VAL;
  for (const double value : block) {
    highest = side * value > highest && side * value < limit ? side * value : highest;
  }
  return highest;
}

}  // namespace

ValueScreen::ValueScreen(const FieldRequest& request)
    : is_relief_(request.use == FieldUse::bathymetry),
      is_pressure_(request.unit == FieldUnit::pressure),
      low_si_(-largest_natural_si(request)),
      high_si_(-low_si_) {}

std::vector<Suspect> ValueScreen::screen(std::span<double> block, double to_si) {
  const auto is_air_pressure = [&](double value) {
    return value * to_si > 50'000 && value * to_si < highest_pressure_pa && !looks_like_flag(value);
  };
  if (is_pressure_ && low_si_ < 0 && std::ranges::any_of(block, is_air_pressure)) {
    low_si_ = lowest_pressure_pa;
    high_si_ = highest_pressure_pa;
  }
  std::vector<Suspect> suspects;
  for (const double side : {-1.0, 1.0}) {
    screen_side(block, to_si, side, suspects);
  }
  return suspects;
}

void ValueScreen::screen_side(std::span<double> block, double to_si, double side,
                              std::vector<Suspect>& suspects) const {
  constexpr int most_flags = 4;  // that one file is likely to use
  for (int flags = 0; flags < most_flags; ++flags) {
    const double extreme = highest_under(block, side, HUGE_VAL);
    const double value = side * extreme;
    const bool wild = value * to_si < low_si_ || value * to_si > high_si_;
    if (std::isinf(extreme) || !(wild || (is_relief_ && extreme >= 999 && looks_like_flag(value)))) {
      return;
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(block, value) - block.begin());
    const double next = highest_under(block, side, extreme);
    // The sea is 9999 m deep in places, but there its neighbours are nearly as deep.
    const bool is_flag = wild ? looks_like_flag(value) || std::abs(value * to_si) > 1e4 * high_si_
                              : extreme >= 9999 && next < 0.95 * extreme;
    if (!is_flag) {
      if (wild || (std::isfinite(next) && next < extreme / 2)) {
        suspects.push_back({wild ? Suspect::Kind::wild : Suspect::Kind::possible_flag, index, value});
      }
      return;
    }
    suspects.push_back({Suspect::Kind::flag, index, value});
    std::ranges::replace(block, value, static_cast<double>(NAN));
  }
}

}  // namespace swsim
