// The times of a file's records.
#pragma once

#include "sim/core/dates.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {

class TimeAxis {
 public:
  /// Of the time coordinate `name`. Refuses one with no record, or whose times do not rise.
  explicit TimeAxis(const OutputReader& file, const std::string& name = record_dimension);
  TimeAxis(Date start, std::vector<double> seconds) : start_(start), seconds_(std::move(seconds)) {}

  static bool is_time(const OutputReader& file, const std::string& dimension);

  Date start() const { return start_; }
  /// Since the start.
  const std::vector<double>& seconds() const { return seconds_; }
  Date date_at(double seconds) const;

  /// Seconds since the start of "first", "last" (or nothing), a date, or a span such as "78h". `option` is
  /// named in errors.
  double seconds_at(const std::string& time, const char* option = "--time") const;
  /// The record nearest to such a time, which must lie within the file.
  std::size_t find(const std::string& time) const;

 private:
  Date start_;
  std::vector<double> seconds_;
};

/// As "2008-09-13 06:00 UTC", with seconds if asked for.
std::string date_text(Date date, bool seconds = false);

}  // namespace swsim
