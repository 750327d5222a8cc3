#pragma once

#include <cstdint>
#include <vector>

#include "sim/fields/records/time_levels.hpp"

namespace swsim {

/// A moment between two time levels.
struct RecordBlend {
  std::size_t before = 0;
  std::size_t after = 0;
  double weight_after = 0;
};

/// Finds the time levels on either side of any moment. Times are in seconds since 1970.
class RecordTimes {
 public:
  /// If `cyclic`, records that fill whole years come back on the same dates, and any others as soon as they
  /// end. `levels` are in the order of time.
  RecordTimes(const std::vector<TimeLevel>& levels, bool cyclic);

  /// Throws InputError unless the records reach from `from_s` to `to_s`.
  void require_cover(double from_s, double to_s) const;

  /// Beyond either end, the record at that end.
  RecordBlend at(double epoch_s) const;

  /// The time and the level of each record, from the last at or before `from_s` to the first at or after
  /// `to_s`.
  std::vector<std::pair<double, std::size_t>> between(double from_s, double to_s) const;

 private:
  struct Record {
    RecordDate date;
    std::size_t index = 0;  ///< among the levels
  };

  void find_period();
  /// `turn` numbers the records of all repeats of a cycle. It is negative before the file's first.
  const Record& record_of(std::int64_t turn) const;
  double time_of(std::int64_t turn) const;
  std::pair<std::int64_t, std::int64_t> turns_around(double epoch_s) const;

  std::vector<Record> records_;  ///< by date
  Period covered_;               ///< by the records and their bounds
  double period_s_ = 0;          ///< 0 unless cyclic
  int period_years_ = 0;  ///< 0 unless the period is whole years, of which `period_s_` is then the mean
};

}  // namespace swsim
