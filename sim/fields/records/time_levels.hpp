// From the records of a series of files to the moments at which a field is known.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// A record, or the mean of several in a row, times a weight.
struct RecordTerm {
  std::size_t file = 0;
  IndexRange records;
  double weight = 1;
  double summed_s = 1;              ///< the time that an accumulated record was summed over, and otherwise 1
  std::optional<double> stamp_s{};  ///< the date that the file gives it, for messages
};

/// The field at one moment. It is one record, or the difference of two running totals.
struct TimeLevel {
  RecordDate date;
  Period period;  ///< that it stands for; just its date, unless it has bounds
  std::vector<RecordTerm> terms;
  std::optional<double> issued_s;

  std::size_t file() const { return terms.front().file; }
};

/// What one file of a series holds.
struct FileRecords {
  std::filesystem::path path;
  std::string record_dimension;
  bool accumulated = false;   ///< its values are sums over time
  bool ends_at_date = false;  ///< these two are those of GriddedInfo
  bool sums_each_hour = false;
  std::vector<RecordTime> times;
};

/// In the order of time. A mean or a sum lies at the middle of its period. Where files or forecasts overlap,
/// the one that starts later is used. `accumulation_s` is that of FileField. Throws InputError.
std::vector<TimeLevel> time_levels(const std::vector<FileRecords>& files,
                                   std::optional<double> accumulation_s, Reporter& reporter);

/// Warns of records that are missing from `from_s` to `to_s`, within a file or between two.
void warn_of_gaps(const std::vector<TimeLevel>& levels, const std::vector<FileRecords>& files, double from_s,
                  double to_s, Reporter& reporter);

/// As "2008-09-10T06:00:00".
std::string epoch_text(double epoch_s);

}  // namespace swsim
