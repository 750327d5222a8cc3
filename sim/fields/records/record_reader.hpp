#pragma once

#include <set>

#include "sim/fields/records/file_set.hpp"
#include "sim/fields/records/time_levels.hpp"
#include "sim/fields/records/value_screen.hpp"

namespace swsim {

/// Turns the records of a FIELD's files into fields on the grid: in SI units, and with no gaps, except that a
/// gap in relief stays NaN. It serves one thread at a time. Its errors name the key and the file. As a
/// Reporter, it puts those before each message.
class RecordReader : public Reporter {
 public:
  /// Checks the first file's units, and that it covers the needed cells.
  RecordReader(const FileField& spec, const FieldRequest& request, const Grid& grid, Reporter& reporter);

  /// Of the first file.
  const GriddedInfo& info() const { return info_; }
  const FileSet& files() const { return files_; }
  bool is_accumulated() const { return is_accumulated_; }
  const SharedField& axis_angle() const { return axis_angle_rad_; }
  /// For each cell, whether any file that has been read so far reaches it.
  const std::vector<bool>& reached() const { return reached_; }

  std::size_t points_read() const { return points_read_; }

  /// For a relief in a list: its mean and its share of each cell, even where that share is under half.
  const Regridded& patch() const { return patch_; }

  /// "KEY: FILE", to begin a message with.
  const std::string& subject() const { return subject_; }
  void note(const std::string& message) override { reporter_.note(subject_ + ": " + message); }
  void warn(const std::string& message) override { reporter_.warn(subject_ + ": " + message); }

  /// Opens each file of the series, and checks it as the first was checked.
  std::vector<FileRecords> list_records();

  /// The sum of the terms. Says how many values are missing, the first time that any are.
  Field read(const std::vector<RecordTerm>& terms);
  /// The mosaic of all files.
  Field read_tiles();

 private:
  struct UnitFactor {
    double to_si = 1;  ///< with `scale`
    bool accumulated = false;
  };

  UnitFactor unit_factor(const GriddedInfo& info) const;
  /// In the file's units, with flags made gaps.
  BlockReader block_reader(const RecordTerm& term);
  void report(const Suspect& suspect, const RecordTerm& term, Position place, bool in_degrees);
  /// In SI units, and weighted.
  Regridded regrid(const RecordTerm& term);
  /// Empty unless those rows of the file are all that it takes.
  Field read_rows(const std::vector<RecordTerm>& terms, RowSpan rows);
  Field without_gaps(Regridded regridded, const RecordTerm& term);
  double nearest_beyond_region(const RecordTerm& term);
  void warn_if_blank(const Field& values, const RecordTerm& term);
  void require_one_kind_of_pressure(const Field& values, const RecordTerm& term);
  static std::string record_name(const RecordTerm& term);

  FileField spec_;
  FieldRequest request_;
  Grid grid_;
  Reporter& reporter_;
  FileSet files_;
  GriddedInfo info_;
  std::string subject_;
  ValueScreen screen_;
  bool is_accumulated_;
  SharedField axis_angle_rad_;
  std::vector<bool> reached_;
  Regridded patch_;
  std::size_t points_read_ = 0;
  std::set<Suspect::Kind> suspects_reported_;
  bool gaps_reported_ = false;
  std::optional<double> first_mean_;  ///< of a pressure
  bool has_varied_ = false;           ///< the last record that was read differed from place to place
};

}  // namespace swsim
