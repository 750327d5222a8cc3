#include "sim/fields/records/record_periods.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {
namespace {

constexpr double one_hour_s = 3600;

Period period_between(double from_s, double to_s) { return {from_s, to_s, to_s - from_s}; }

/// Works out the periods that files leave unsaid.
class PeriodFinder {
 public:
  PeriodFinder(const std::vector<FileRecords>& files, std::optional<double> accumulation_s,
               Reporter& reporter)
      : accumulation_s_(accumulation_s), reporter_(reporter) {
    bool has_leads = false;
    bool like_era5 = true;  // its forecasts start at 06 and 18 UTC, and sum each hour by itself
    for (const FileRecords& file : files) {
      for (const RecordTime& time : file.times) {
        const double stamp_s = time.date.epoch_s();
        const double issued_s = time.issued_s.value_or(stamp_s);
        stamps_s_.insert(stamp_s);
        has_leads = has_leads || stamp_s > issued_s;
        like_era5 = like_era5 && stamp_s > issued_s &&
                    std::fmod(std::abs(issued_s), 12 * one_hour_s) == 6 * one_hour_s;
      }
    }
    like_era5 = like_era5 && stamps_s_.size() > 1 && spacing_at(*stamps_s_.begin()) == one_hour_s;
    running_ = accumulation_s ? std::isinf(*accumulation_s) : has_leads && !like_era5;
  }

  /// Absent for a record that holds at one moment.
  std::optional<Period> period_of(const RecordTime& time, const FileRecords& file) {
    const double stamp_s = time.date.epoch_s();
    if (time.bounds && (file.accumulated ? !accumulation_s_ : time.is_mean)) {
      return time.bounds;
    }
    if (!file.accumulated) {
      return file.ends_at_date && stamps_s_.size() > 1
                 ? std::optional(period_between(stamp_s - spacing_at(stamp_s), stamp_s))
                 : std::nullopt;
    }
    if (!accumulation_s_ && !std::exchange(told_, true)) {
      tell_assumption(file);
    }
    const double length_s = running_ ? stamp_s - time.issued_s.value_or(*stamps_s_.begin())
                                     : accumulation_s_.value_or(one_hour_s);
    return period_between(stamp_s - length_s, stamp_s);
  }

 private:
  /// The time to the nearer neighbour, since the one before may be missing.
  double spacing_at(double stamp_s) const {
    if (stamps_s_.size() < 2) {
      throw InputError(
          "its one record is a sum over a time that it does not give. Give it, as with `accumulation: 1 h`");
    }
    const auto at = stamps_s_.find(stamp_s);
    return std::min(at == stamps_s_.begin() ? HUGE_VAL : stamp_s - *std::prev(at),
                    std::next(at) == stamps_s_.end() ? HUGE_VAL : *std::next(at) - stamp_s);
  }

  void tell_assumption(const FileRecords& file) const {
    if (running_) {
      reporter_.note(
          "its values are taken as running totals since the start of each forecast; `accumulation:` sets "
          "another period");
      return;
    }
    double closest_s = file.sums_each_hour ? one_hour_s : HUGE_VAL;
    for (auto stamp = stamps_s_.begin(); !file.sums_each_hour && stamp != stamps_s_.end(); ++stamp) {
      closest_s = std::min(closest_s, spacing_at(*stamp));
    }
    if (closest_s != one_hour_s) {
      throw InputError(
          "its values are sums, and it does not say over how long. Say `accumulation: {}` if each is the sum "
          "since the record before, `accumulation: 1 h` for ERA5, or `accumulation: running` for totals "
          "since a "
          "forecast's start",
          exact_quantity(closest_s, Dimension::time));
    }
    reporter_.note(
        "its values are taken as sums over the hour before each date; `accumulation:` sets another period");
  }

  std::optional<double> accumulation_s_;
  Reporter& reporter_;
  std::set<double> stamps_s_;
  bool running_ = false;
  bool told_ = false;
};

/// Whether neighbouring records' bounds overlap, as in a running mean or a climatology of many years. Such
/// records are placed by their dates instead.
bool has_sliding_bounds(const std::vector<RecordTime>& times) {
  return std::ranges::adjacent_find(times, [](const RecordTime& a, const RecordTime& b) {
           return a.bounds && b.bounds && a.issued_s == b.issued_s && a.bounds->from_s != b.bounds->from_s &&
                  std::max(a.bounds->from_s, b.bounds->from_s) < std::min(a.bounds->to_s, b.bounds->to_s) - 1;
         }) != times.end();
}

/// A record that covers a period. Its term's weight gives the total over that period.
struct PeriodTotal {
  RecordTerm term;
  Period period;
};

/// `level` holds `total` as it stands in its file. `earlier` counts from the same start, and may be null.
void make_rate(TimeLevel& level, const PeriodTotal& total, const PeriodTotal* earlier) {
  level.terms = {total.term};
  level.period = total.period;
  if (earlier != nullptr) {
    level.period = {earlier->period.to_s, total.period.to_s,
                    total.period.length_s - earlier->period.length_s};
    level.terms.push_back(earlier->term);
    level.terms.back().weight *= -1;
  }
  for (RecordTerm& term : level.terms) {
    term.weight /= level.period.length_s;
  }
  // A date near the middle stays, as the 15th does for a month.
  const double middle_s = (level.period.from_s + level.period.to_s) / 2;
  if (std::abs(level.date.epoch_s() - middle_s) > (level.period.to_s - level.period.from_s) / 10) {
    level.date = RecordDate::from_epoch(middle_s);
  }
}

}  // namespace

std::vector<TimeLevel> levels_of_records(const std::vector<FileRecords>& files,
                                         std::optional<double> accumulation_s, Reporter& reporter) {
  PeriodFinder finder(files, accumulation_s, reporter);
  std::vector<TimeLevel> levels;
  std::map<std::size_t, PeriodTotal> totals;  // by level
  // The same, by the forecast and the start of the period, and then by its length.
  std::map<std::pair<std::optional<double>, double>, std::map<double, PeriodTotal>> by_start;
  for (std::size_t file = 0; file < files.size(); ++file) {
    const bool accumulated = files[file].accumulated;
    const bool sliding = !accumulated && has_sliding_bounds(files[file].times);
    for (RecordTime time : files[file].times) {
      const double stamp_s = time.date.epoch_s();
      time.bounds = sliding ? std::nullopt : time.bounds;
      RecordTerm term{file, {time.index, 1}, 1, 1, stamp_s};
      if (const auto period = finder.period_of(time, files[file])) {
        term.weight = accumulated ? 1 : period->length_s;
        term.summed_s = accumulated ? period->length_s : 1;
        by_start[{time.issued_s, period->from_s}][period->length_s] = {term, *period};
        if (period->length_s <= 0) {  // the start of a running total tells no rate
          continue;
        }
        totals[levels.size()] = {term, *period};
      }
      levels.push_back(
          {time.date, time.bounds.value_or(period_between(stamp_s, stamp_s)), {term}, time.issued_s});
    }
  }
  for (const auto& [n, total] : totals) {
    const auto& same_start = by_start.at({levels[n].issued_s, total.period.from_s});
    const auto own = same_start.find(total.period.length_s);
    make_rate(levels[n], total, own == same_start.begin() ? nullptr : &std::prev(own)->second);
  }
  return levels;
}

}  // namespace swsim
