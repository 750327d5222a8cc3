#include "sim/plot/time_axis.hpp"

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/plot/lettering.hpp"
#include "sim/plot/scales.hpp"

namespace swsim::plot {
namespace {

constexpr std::string_view time_units_prefix = "seconds since ";

}  // namespace

TimeAxis::TimeAxis(const ResultFile& file, const std::string& name)
    : start_(parse_date(file.variable(name).units.substr(time_units_prefix.size()))),
      seconds_(file.read(name)) {
  if (seconds_.empty()) {
    throw InputError("{} holds no record yet", file.path().string());
  }
}

bool TimeAxis::is_time(const ResultFile& file, const std::string& dimension) {
  return file.has(dimension) && file.variable(dimension).units.starts_with(time_units_prefix);
}

double TimeAxis::seconds_at(const std::string& time) const {
  try {
    const bool is_date = std::ranges::count(time, '-') >= 2;
    return is_date ? static_cast<double>((parse_date(time) - start_).count())
                   : parse_quantity(time, Dimension::time);
  } catch (const InputError& error) {
    throw InputError("--time takes first, last, a date, or a span since the start such as 78h: {}",
                     error.what());
  }
}

std::size_t TimeAxis::find(const std::string& time) const {
  if (time.empty() || time == "last") {
    return seconds_.size() - 1;
  }
  if (time == "first") {
    return 0;
  }
  const double wanted = seconds_at(time);
  const double slack = (seconds_.back() - seconds_.front()) / (2.0 * seconds_.size());
  if (!Range{seconds_.front() - slack, seconds_.back() + slack}.holds(wanted)) {
    throw InputError("--time {} is outside the file, which runs from {} to {}", time, caption(0),
                     caption(seconds_.size() - 1));
  }
  const auto distance = [wanted](double seconds) { return std::abs(seconds - wanted); };
  return std::ranges::min_element(seconds_, {}, distance) - seconds_.begin();
}

std::string TimeAxis::caption(std::size_t record) const {
  const TimeUnit unit = time_unit_for(seconds_.back());
  const bool with_seconds = unit.seconds < 3600;
  const std::chrono::seconds elapsed(std::llround(seconds_[record]));
  const Date date =
      with_seconds ? start_ + elapsed : std::chrono::round<std::chrono::minutes>(start_ + elapsed);
  // The same decimals in every frame keep the caption of an animation still.
  const bool whole = std::ranges::all_of(
      seconds_, [&](double seconds) { return std::abs(std::remainder(seconds / unit.seconds, 1)) < 0.01; });
  return fmt::format("{} ({} {})", date_text(date, with_seconds),
                     fixed_text(seconds_[record] / unit.seconds, whole ? 0 : 1), unit.name);
}

}  // namespace swsim::plot
