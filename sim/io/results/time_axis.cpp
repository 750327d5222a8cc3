#include "sim/io/results/time_axis.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/io/input/time_units.hpp"

namespace swsim {

TimeAxis::TimeAxis(const OutputReader& file, const std::string& name) : seconds_(file.read(name)) {
  if (seconds_.empty()) {
    throw InputError("{} holds no record yet", file.path().string());
  }
  try {
    const TimeUnits units(file.variable(name).units, Calendar::proleptic_gregorian);
    const double origin_s = std::round(units.date_of(0).epoch_s());
    const double unit_s = units.date_of(1).epoch_s() - units.date_of(0).epoch_s();
    start_ = Date(std::chrono::seconds(std::llround(origin_s)));
    constexpr double longest_unit_s = 7 * seconds_per_day;  // months and years vary in length
    for (double& time : seconds_) {
      time = unit_s <= longest_unit_s ? time * unit_s : units.date_of(time).epoch_s() - origin_s;
    }
  } catch (const InputError&) {
    throw InputError("{}: cannot read {} in '{}'", file.path().string(), name, file.variable(name).units);
  }
  constexpr double longest_s = 1e12;
  if (!std::ranges::all_of(seconds_, [](double time_s) { return std::abs(time_s) < longest_s; }) ||
      std::ranges::adjacent_find(seconds_, std::greater_equal{}) != seconds_.end()) {
    throw InputError("{}: the values of {} do not rise, or some are missing", file.path().string(), name);
  }
}

bool TimeAxis::is_time(const OutputReader& file, const std::string& dimension) {
  return file.has(dimension) && file.variable(dimension).dimensions == std::vector{dimension} &&
         file.variable(dimension).units.find(" since ") != std::string::npos;
}

Date TimeAxis::date_at(double seconds) const { return start_ + std::chrono::seconds(std::llround(seconds)); }

double TimeAxis::seconds_at(const std::string& time, const char* option) const {
  if (time.empty() || time == "last") {
    return seconds_.back();
  }
  if (time == "first") {
    return seconds_.front();
  }
  try {
    const bool is_date = std::ranges::count(time, '-') >= 2;
    return is_date ? static_cast<double>((parse_date(time) - start_).count())
                   : parse_quantity(time, Dimension::time);
  } catch (const InputError& error) {
    throw InputError("{} takes first, last, a date, or a span since the start such as 78h: {}", option,
                     error.what());
  }
}

std::size_t TimeAxis::find(const std::string& time) const {
  const double wanted = seconds_at(time);
  const double slack = (seconds_.back() - seconds_.front()) / (2.0 * seconds_.size());
  if (wanted < seconds_.front() - slack || wanted > seconds_.back() + slack) {
    throw InputError("--time {} is outside the file, which runs from {} to {} ({} to {})", time,
                     date_text(date_at(seconds_.front())), date_text(date_at(seconds_.back())),
                     format_quantity(seconds_.front(), Dimension::time),
                     format_quantity(seconds_.back(), Dimension::time));
  }
  const auto distance = [wanted](double seconds) { return std::abs(seconds - wanted); };
  return std::ranges::min_element(seconds_, {}, distance) - seconds_.begin();
}

std::string date_text(Date date, bool seconds) {
  std::string text = format_date(date);
  text[text.find('T')] = ' ';
  return (seconds ? text : text.substr(0, text.rfind(':'))) + " UTC";
}

}  // namespace swsim
