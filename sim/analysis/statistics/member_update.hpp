#pragma once

#include "sim/analysis/bands.hpp"

namespace swsim {

/// Changes the members' results between their files and their statistics, as data assimilation does.
class MemberUpdate {
 public:
  virtual ~MemberUpdate() = default;

  /// The same rows of all maps of one record. The records of those rows come in order. Means and tidal
  /// constants have no `time_s`.
  virtual void update_maps(std::span<Band> bands, std::optional<double> time_s) = 0;
  /// `values` has a row for each member, and holds its time series by time and then by station.
  virtual void update_series(const FileVariable& variable, Matrix& values) = 0;
  /// One value of a varied key for each member.
  virtual void update_parameter(const std::string& key, std::vector<double>& values) = 0;
  /// For the file, to say what was done.
  virtual FileAttributes attributes() const = 0;
};

}  // namespace swsim
