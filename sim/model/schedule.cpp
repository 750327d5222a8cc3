#include "sim/model/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace swsim {

Step first_step_at(double time_s, double step_s) {
  constexpr double rounding = 1e-13;
  constexpr double never = 4e18;
  return static_cast<Step>(std::min(std::ceil(time_s / step_s * (1 - rounding)), never));
}

double time_of_step(Step step, double step_s) {
  const double time = static_cast<double>(step) * step_s;
  const double whole = std::round(time * 1e3) / 1e3;
  return std::abs(whole - time) <= 4 * std::numeric_limits<double>::epsilon() * time ? whole : time;
}

Step Schedule::step_of(std::int64_t multiple) const {
  return first_step_at(static_cast<double>(multiple) * interval_s_, step_s_);
}

std::int64_t Schedule::latest_multiple(Step step) const {
  auto multiple = static_cast<std::int64_t>(static_cast<double>(step) * step_s_ / interval_s_);
  while (step_of(multiple + 1) <= step) {
    ++multiple;
  }
  return multiple;
}

}  // namespace swsim
