#include "sim/fields/records/file_set.hpp"

#include "sim/core/wildcards.hpp"
#include "sim/fields/regrid/axis_regridder.hpp"
#include "sim/fields/regrid/warped_regridder.hpp"
#include "sim/fields/vector_components.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim {
namespace {

/// An axis whose centres are the faces of another's cells.
TargetAxis faces_of(TargetAxis axis) {
  axis.origin -= axis.spacing / 2;
  ++axis.cells;
  return axis;
}

}  // namespace

FileSet::FileSet(const FileField& spec, const FieldRequest& request, const Grid& grid)
    : spec_(spec),
      request_(request),
      grid_(grid),
      centres_(x_axis_of(grid), y_axis_of(grid), other_component(request.key).has_value()),
      corners_(faces_of(x_axis_of(grid)), faces_of(y_axis_of(grid)), false) {
  for (const auto& path : matching_files(spec.paths)) {
    stamps_.emplace_back(path);
  }
  if (size() > 1 && !spec.variable.empty()) {
    keep_files_with_variable();
  }
  const GriddedInfo& first = open(0).info();
  are_tiles_ = size() > 1 && first.records == 1 && (!first.dated || request.use == FieldUse::bathymetry);
  cover_ = are_tiles_ || spec.fill || request.is_patch ? Cover::part : Cover::whole;
}

/// Some centres give each variable files of its own, which one wildcard may then cover.
void FileSet::keep_files_with_variable() {
  std::vector<FileStamp> kept;
  for (std::size_t file = 0; file < size(); ++file) {
    try {
      open(file);
      kept.push_back(stamps_[file]);
    } catch (const AbsentVariable&) {
      // A file that was named outright was meant to have it.
      if ((kept.empty() && file + 1 == size()) || std::ranges::count(spec_.paths, path(file)) > 0) {
        throw;
      }
    }
  }
  files_without_variable_ = size() - kept.size();
  stamps_ = std::move(kept);
  variable_.reset();
}

const GriddedVariable& FileSet::open(std::size_t file) {
  require_unchanged(file);
  if (!variable_ || open_file_ != file) {
    variable_.reset();
    variable_ = open_gridded(
        path(file), spec_,
        {grid_.spherical, request_.use != FieldUse::forcing, request_.use == FieldUse::bathymetry});
    open_file_ = file;
  }
  return *variable_;
}

const Regridder& FileSet::regridder(std::size_t file) {
  const GriddedVariable& variable = open(file);
  if (!regridder_ || variable.info().geometry != geometry_) {
    grid_changes_ += regridder_ ? 1 : 0;
    regridder_ = with_context(path(file), [&] { return make_regridder(variable); });
    geometry_ = variable.info().geometry;
  }
  return *regridder_;
}

std::unique_ptr<Regridder> FileSet::make_regridder(const GriddedVariable& variable) {
  const FileGeometry& geometry = variable.info().geometry;
  const TargetAxis x = x_axis_of(grid_);
  const TargetAxis y = y_axis_of(grid_);
  if (!grid_.crs.empty() && !geometry.crs.empty() && geometry.crs != grid_.crs &&
      are_other_maps(grid_.crs, geometry.crs, {grid_.x_centre(0), grid_.y_centre(0)})) {
    throw InputError(
        "it is on another map projection than grid.crs. Bring it there first, as with gdalwarp -t_srs");
  }
  if (!geometry.curvilinear && !geometry.tilt && (geometry.crs.empty() || !grid_.spherical)) {
    auto along_axes = std::make_unique<AxisRegridder>(geometry, x, y, cover_);
    for (const CellBox& box : cover_ == Cover::whole ? request_.needed : std::vector<CellBox>{}) {
      along_axes->require_cover(box);
    }
    return along_axes;
  }
  const bool mesh = geometry.curvilinear;
  auto warped = std::make_unique<WarpedRegridder>(
      geometry, grid_, cover_,
      mesh ? locate_in_mesh(variable, x, y, other_component(request_.key).has_value())
           : centres_.locate(geometry),
      [&] {
        return mesh ? locate_in_mesh(variable, faces_of(x), faces_of(y), false) : corners_.locate(geometry);
      });
  if (cover_ == Cover::whole) {
    require_reach([&](CellIndex cell) { return warped->reaches(cell); }, request_, grid_);
  }
  return warped;
}

void require_reach(const std::function<bool(CellIndex)>& reaches, const FieldRequest& request,
                   const Grid& grid) {
  for (const CellBox& box : request.needed) {
    for (int j = box.south; j < box.north; ++j) {
      for (int i = box.west; i < box.east; ++i) {
        if (!reaches({i, j})) {
          throw InputError(
              "it does not cover the region: the cell at {} lies outside it. Use a larger file or a smaller "
              "grid, or give `fill:`",
              grid.describe({i, j}));
        }
      }
    }
  }
}

}  // namespace swsim
