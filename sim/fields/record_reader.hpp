#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/fields/regridder.hpp"

namespace swsim {

/// Turns a file's records into fields on the grid: in SI units, and with no gaps, except that a gap in relief
/// stays NaN. Its errors name the key and the file.
class RecordReader {
 public:
  /// Checks the units, and that the file covers the needed cells.
  RecordReader(const FileField& file, const FieldRequest& request, const Grid& grid, Reporter& reporter);

  const GriddedVariable& variable() const { return *variable_; }

  /// "KEY: FILE", to begin a message with.
  const std::string& subject() const { return subject_; }

  /// Passes `message` on after the subject, unless it is empty.
  void warn(const std::string& message) const;

  /// The mean of `records`. Says how many values are missing, the first time that any are.
  Field read(IndexRange records);

 private:
  double unit_factor(const std::string& stated_units) const;
  SourceAxis covering_axis(const FileAxis& axis, const TargetAxis& target, int CellBox::*from,
                           int CellBox::*to) const;
  void fill_gaps(Regridded& regridded, IndexRange records);
  double nearest_beyond_region(IndexRange records) const;
  void report_gaps(const Regridded& regridded);

  FieldRequest request_;
  Grid grid_;
  Reporter& reporter_;
  std::string subject_;
  std::unique_ptr<GriddedVariable> variable_;
  double to_si_;
  SourceAxis x_;
  SourceAxis y_;
  Regridder regridder_;
  bool gaps_reported_ = false;
};

}  // namespace swsim
