#include "sim/fields/records/record_times.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

constexpr double mean_year_s = 365.2425 * seconds_per_day;

}  // namespace

RecordTimes::RecordTimes(const std::vector<TimeLevel>& levels, bool cyclic)
    : covered_{levels.front().period.from_s, levels.back().period.to_s} {
  for (const TimeLevel& level : levels) {
    records_.push_back({level.date, records_.size()});
  }
  if (cyclic && levels.size() > 1) {
    find_period();
  }
}

void RecordTimes::find_period() {
  const double span_s = records_.back().date.epoch_s() - records_.front().date.epoch_s();
  const double step_s = span_s / (records_.size() - 1);
  const int years = static_cast<int>(std::lround((span_s + step_s) / mean_year_s));
  const double seam_s = records_.front().date.epoch_s(years) - records_.back().date.epoch_s();
  period_s_ = span_s + step_s;
  // The seam is the step from the last record round to the first. A year of 360 or 365 days makes it a day or
  // two longer. It is near 0 if the last record repeats the first.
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
  const double first_s = covered_.from_s;
  const double last_s = covered_.to_s;
  if (period_s_ == 0 && (from_s < first_s - 1 || to_s > last_s + 1)) {  // a config's dates are whole seconds
    throw InputError(
        "it does not cover the period: its records run from {} to {}, and {} is needed. Change the dates "
        "(time.start, time.duration, `time:`), or say `time: cycle` or `time: mean` for a climatology",
        epoch_text(first_s), epoch_text(last_s),
        from_s == to_s ? epoch_text(from_s) : epoch_text(from_s) + " to " + epoch_text(to_s));
  }
}

std::pair<std::int64_t, std::int64_t> RecordTimes::turns_around(double epoch_s) const {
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
  return {before, after};
}

std::vector<std::pair<double, std::size_t>> RecordTimes::between(double from_s, double to_s) const {
  std::vector<std::pair<double, std::size_t>> found;
  const std::int64_t last = turns_around(to_s).second;
  for (auto turn = turns_around(from_s).first; turn <= last && (found.empty() || found.back().first < to_s);
       ++turn) {
    found.emplace_back(time_of(turn), record_of(turn).index);
  }
  return found;
}

RecordBlend RecordTimes::at(double epoch_s) const {
  const auto [before, after] = turns_around(epoch_s);
  const double weight =
      before == after ? 0 : (epoch_s - time_of(before)) / (time_of(after) - time_of(before));
  return {record_of(before).index, record_of(after).index, std::clamp(weight, 0.0, 1.0)};
}

}  // namespace swsim
