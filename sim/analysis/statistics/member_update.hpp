#pragma once

#include "sim/analysis/bands.hpp"

namespace swsim {

/// Changes the members' results between their files and their statistics, as data assimilation does.
class MemberUpdate {
 public:
  virtual ~MemberUpdate() = default;

  virtual void update_map(Band& band) = 0;
  /// `values` has a row for each member, and holds its time series by time and then by station.
  virtual void update_series(const FileVariable& variable, Matrix& values) = 0;
  /// One value of a varied key for each member.
  virtual void update_parameter(const std::string& key, std::vector<double>& values) = 0;
  /// For the file, to say what was done.
  virtual FileAttributes attributes() const = 0;
};

}  // namespace swsim
