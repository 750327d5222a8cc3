#include <array>

#include "sim/plot/drawing/scales.hpp"

namespace swsim::plot {
namespace {

using std::chrono::days;
using std::chrono::year_month_day;

constexpr double day_s = 86400;
constexpr double month_s = 30.4 * day_s;

std::string month_text(year_month_day date) {
  static constexpr std::array names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return names.at(static_cast<unsigned>(date.month()) - 1);
}

std::string day_text(year_month_day date) {
  return fmt::format("{} {}", static_cast<unsigned>(date.day()), month_text(date));
}

std::vector<Tick> month_ticks(Interval range, Date start, int months) {
  std::vector<Tick> ticks;
  const year_month_day first(std::chrono::floor<days>(start + std::chrono::seconds(std::llround(range.low))));
  const int first_year = static_cast<int>(first.year());
  for (auto month = std::chrono::year(first_year - first_year % std::max(1, months / 12)) / 1 / 1;;
       month += std::chrono::months(months)) {
    const auto time_s = static_cast<double>((std::chrono::sys_days(month) - start).count());
    if (time_s > range.high || month.year() > std::chrono::year(9999)) {
      return ticks;
    }
    if (time_s >= range.low) {
      const std::string year = std::to_string(static_cast<int>(month.year()));
      ticks.push_back({time_s, months >= 12 ? year : month_text(month) + " " + year});
    }
  }
}

}  // namespace

Scale date_scale(Interval range, int intervals, Date start) {
  const double least_s = range.span() / intervals;
  if (least_s > 14 * day_s) {
    const auto steps = {1, 2, 3, 6, 12};
    const auto* const months = std::ranges::lower_bound(steps, least_s / month_s);
    const int step =
        months != steps.end() ? *months : 12 * static_cast<int>(round_step(least_s / month_s / 12));
    return {range, month_ticks(range, start, step), "Date"};
  }
  const auto steps_s = {1,    2,    5,    10,    15,    30,    60,    120,    300,    600,    900,
                        1800, 3600, 7200, 10800, 21600, 43200, 86400, 172800, 345600, 604800, 1209600};
  const long step_s = *std::ranges::lower_bound(steps_s, least_s);
  const long origin_s = start.time_since_epoch().count();
  const year_month_day first(std::chrono::floor<days>(start + std::chrono::seconds(std::llround(range.low))));
  Scale scale{range, {}, ""};
  bool names_a_day = false;
  for (auto count = std::llround(std::ceil((origin_s + range.low) / step_s));
       count * step_s <= origin_s + range.high; ++count) {
    const Date date(std::chrono::seconds(count * step_s));
    const auto day = std::chrono::floor<days>(date);
    const std::string text = format_date(date);
    names_a_day |= date == day;
    scale.ticks.push_back(
        {static_cast<double>(count * step_s - origin_s),
         date == day ? day_text(day) : text.substr(text.find('T') + 1, step_s < 60 ? 8 : 5)});
  }
  scale.title = names_a_day
                    ? fmt::format("Date in {} (UTC)", static_cast<int>(first.year()))
                    : fmt::format("Time on {} {} (UTC)", day_text(first), static_cast<int>(first.year()));
  const year_month_day last(std::chrono::floor<days>(start + std::chrono::seconds(std::llround(range.high))));
  if (last.year() != first.year()) {
    scale.title =
        fmt::format("Date in {} and {} (UTC)", static_cast<int>(first.year()), static_cast<int>(last.year()));
  }
  return scale;
}

}  // namespace swsim::plot
