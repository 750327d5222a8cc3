#include "sim/fields/record_times.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/dates.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {
namespace {

constexpr double mean_year_s = 365.2425 * seconds_per_day;

std::string epoch_text(double epoch_s) {
  return format_date(Date{std::chrono::seconds{std::llround(epoch_s)}});
}

}  // namespace

RecordTimes::RecordTimes(const std::vector<RecordDate>& dates, bool cyclic) {
  for (const RecordDate& date : dates) {
    records_.push_back({date, records_.size()});
  }
  const auto time_s = [](const Record& record) { return record.date.epoch_s(); };
  std::ranges::sort(records_, {}, time_s);
  if (const auto twice = std::ranges::adjacent_find(records_, {}, time_s); twice != records_.end()) {
    throw InputError("two records are dated {}. Drop one (cdo mergetime, with SKIP_SAME_TIME=1)",
                     epoch_text(time_s(*twice)));
  }
  if (cyclic) {
    find_period();
  }
}

void RecordTimes::find_period() {
  const double span_s = records_.back().date.epoch_s() - records_.front().date.epoch_s();
  const double step_s = span_s / (records_.size() - 1);
  const int years = static_cast<int>(std::lround((span_s + step_s) / mean_year_s));
  const double seam_s = records_.front().date.epoch_s(years) - records_.back().date.epoch_s();
  period_s_ = span_s + step_s;
  // A year in another calendar is short of a day or two at its seam, and the seam may be held twice.
  if (years > 0 && seam_s > -step_s / 2 && seam_s < 1.5 * step_s + 2 * seconds_per_day) {
    if (seam_s < step_s / 4) {
      records_.pop_back();
    }
    period_years_ = years;
    period_s_ = years * mean_year_s;
  }
}

const RecordTimes::Record& RecordTimes::record_of(std::int64_t turn) const {
  const auto count = std::ssize(records_);
  return records_[(turn % count + count) % count];
}

double RecordTimes::time_of(std::int64_t turn) const {
  const double repeats = std::floor(static_cast<double>(turn) / records_.size());
  const RecordDate& date = record_of(turn).date;
  return period_years_ > 0 ? date.epoch_s(static_cast<int>(repeats) * period_years_)
                           : date.epoch_s() + repeats * period_s_;
}

void RecordTimes::require_cover(double from_s, double to_s) const {
  const double first_s = time_of(0);
  const double last_s = time_of(std::ssize(records_) - 1);
  if (period_s_ == 0 && (from_s < first_s - 1 || to_s > last_s + 1)) {  // a config's dates are whole seconds
    throw InputError(
        "it does not cover the period: its records run from {} to {}, and {} is needed. Change the dates "
        "(time.start, time.duration, `time:`), or say `time: cycle` or `time: mean` for a climatology",
        epoch_text(first_s), epoch_text(last_s),
        from_s == to_s ? epoch_text(from_s) : epoch_text(from_s) + " to " + epoch_text(to_s));
  }
}

std::string RecordTimes::check_spacing(double from_s, double to_s) const {
  std::vector<double> steps_s;
  for (std::int64_t turn = 1; turn < std::ssize(records_); ++turn) {
    steps_s.push_back(time_of(turn) - time_of(turn - 1));
  }
  if (period_s_ > 0 || steps_s.empty()) {
    return {};
  }
  const auto median = steps_s.begin() + (std::ssize(steps_s) - 1) / 2;
  std::ranges::nth_element(steps_s, median);
  for (std::int64_t turn = 1; turn < std::ssize(records_); ++turn) {
    const double before_s = time_of(turn - 1);
    const double after_s = time_of(turn);
    if (after_s > from_s && before_s < to_s && after_s - before_s > 3 * *median) {
      return fmt::format(
          "its records come every {}, but there is none between {} and {}. The run takes a straight line "
          "across that gap",
          format_quantity(*median, Dimension::time), epoch_text(before_s), epoch_text(after_s));
    }
  }
  return {};
}

RecordBlend RecordTimes::at(double epoch_s) const {
  const auto count = std::ssize(records_);
  std::int64_t before = 0;
  std::int64_t after = count - 1;
  if (period_s_ > 0) {
    const auto repeats = static_cast<std::int64_t>(std::floor((epoch_s - time_of(0)) / period_s_));
    before = (repeats - 1) * count;
    after = (repeats + 2) * count;
  }
  while (after - before > 1) {
    const std::int64_t middle = before + (after - before) / 2;
    (time_of(middle) <= epoch_s ? before : after) = middle;
  }
  const double weight =
      before == after ? 0 : (epoch_s - time_of(before)) / (time_of(after) - time_of(before));
  return {record_of(before).index, record_of(after).index, std::clamp(weight, 0.0, 1.0)};
}

}  // namespace swsim
