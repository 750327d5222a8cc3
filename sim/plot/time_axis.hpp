// The times of a file's records.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/core/dates.hpp"
#include "sim/io/results/result_file.hpp"

namespace swsim::plot {

class TimeAxis {
 public:
  /// Of the time coordinate `name`. Refuses one with no record.
  TimeAxis(const ResultFile& file, const std::string& name);

  static bool is_time(const ResultFile& file, const std::string& dimension);

  Date start() const { return start_; }
  const std::vector<double>& seconds() const { return seconds_; }

  /// The record nearest to "first", "last" (or nothing), a date, or a span since the start.
  std::size_t find(const std::string& time) const;

  /// As "2008-09-13 06:00 UTC (78 h)".
  std::string caption(std::size_t record) const;

 private:
  double seconds_at(const std::string& time) const;

  Date start_;
  std::vector<double> seconds_;
};

}  // namespace swsim::plot
