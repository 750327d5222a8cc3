#pragma once

#include "sim/fields/field_request.hpp"
#include "sim/fields/regrid/locator.hpp"
#include "sim/fields/regrid/regridder.hpp"
#include "sim/io/input/file_stamp.hpp"

namespace swsim {

/// The files of one FIELD. Only one is open at a time, so a series may have thousands. Files on the same grid
/// share a regridder. Its errors name the file.
class FileSet {
 public:
  /// Expands the wildcards, and opens the first file.
  FileSet(const FileField& spec, const FieldRequest& request, const Grid& grid);

  std::size_t size() const { return stamps_.size(); }
  const std::filesystem::path& path(std::size_t file) const { return stamps_[file].path(); }

  /// Of those that a wildcard matched. They are no part of the set.
  std::size_t files_without_variable() const { return files_without_variable_; }

  /// Whether the files lie side by side, and not one after another in time.
  bool are_tiles() const { return are_tiles_; }
  Cover cover() const { return cover_; }

  /// Valid until another file is opened.
  const GriddedVariable& open(std::size_t file);
  /// Unless the cover may be partial, checks that the file reaches the needed cells.
  const Regridder& regridder(std::size_t file);

  /// How often a file's grid has differed from that of the one before it.
  int grid_changes() const { return grid_changes_; }

  /// Throws InputError if the file is not as it was at first. Any thread may call this at any time.
  void require_unchanged(std::size_t file) const { stamps_[file].require_unchanged(); }

 private:
  void keep_files_with_variable();
  std::unique_ptr<Regridder> make_regridder(const GriddedVariable& variable);

  FileField spec_;
  FieldRequest request_;
  Grid grid_;
  std::vector<FileStamp> stamps_;
  std::size_t files_without_variable_ = 0;
  bool are_tiles_ = false;
  Cover cover_ = Cover::whole;
  std::size_t open_file_ = 0;
  std::unique_ptr<GriddedVariable> variable_;
  FileGeometry geometry_;  ///< that `regridder_` is for
  std::unique_ptr<Regridder> regridder_;
  int grid_changes_ = 0;
  MapLocator centres_;
  MapLocator corners_;
};

/// Throws InputError, naming the first needed cell for which `reaches` is false.
void require_reach(const std::function<bool(CellIndex)>& reaches, const FieldRequest& request,
                   const Grid& grid);

}  // namespace swsim
