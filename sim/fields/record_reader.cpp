#include "sim/fields/record_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/typed_text.hpp"
#include "sim/fields/file_units.hpp"
#include "sim/fields/gaps.hpp"

namespace swsim {
namespace {

/// One cell over the whole of `target` and about `margin` of the file's points on either side.
TargetAxis widened(TargetAxis target, const SourceAxis& source, int margin) {
  const double step = (source.edges().back() - source.edges().front()) / source.points().size();
  target.origin -= margin * step;
  target.spacing = target.cells * target.spacing + 2 * margin * step;
  target.cells = 1;
  return target;
}

}  // namespace

RecordReader::RecordReader(const FileField& file, const FieldRequest& request, const Grid& grid,
                           Reporter& reporter)
    : request_(request),
      grid_(grid),
      reporter_(reporter),
      subject_(request.key + ": " + file.path.string()),
      variable_(with_context(request.key,
                             [&] {
                               return std::make_unique<GriddedVariable>(file, grid.spherical,
                                                                        request.use != FieldUse::forcing);
                             })),
      to_si_(unit_factor(file.units)),
      x_(covering_axis(variable_->info().x, x_axis_of(grid), &CellBox::west, &CellBox::east)),
      y_(covering_axis(variable_->info().y, y_axis_of(grid), &CellBox::south, &CellBox::north)),
      regridder_(x_, y_, x_axis_of(grid), y_axis_of(grid)) {}

double RecordReader::unit_factor(const std::string& stated_units) const {
  const GriddedInfo& info = variable_->info();
  const std::string& units = stated_units.empty() ? info.units : stated_units;
  if (units.empty()) {
    reporter_.note(fmt::format("{}: {} has no units, so they are taken as {}; `units:` sets others", subject_,
                               info.name, si_unit_name(request_.unit)));
    return 1;
  }
  if (const auto factor = factor_to_si(units, request_.unit)) {
    return *factor;
  }
  throw InputError(
      "{}: the units {} of {} cannot be turned into {}. Check `variable:`, or state them with `units:`",
      subject_, excerpt(units), info.name, si_unit_name(request_.unit));
}

SourceAxis RecordReader::covering_axis(const FileAxis& axis, const TargetAxis& target, int CellBox::*from,
                                       int CellBox::*to) const {
  return with_context(subject_, [&] {
    SourceAxis source(axis, target);
    for (const CellBox& box : request_.needed) {
      source.require_cover(target, box.*from, box.*to - 1);
    }
    return source;
  });
}

void RecordReader::warn(const std::string& message) const {
  if (!message.empty()) {
    reporter_.warn(subject_ + ": " + message);
  }
}

Field RecordReader::read(IndexRange records) {
  Regridded regridded = with_context(request_.key, [&] { return regridder_.apply(*variable_, records); });
  if (regridded.points_missing > 0) {
    fill_gaps(regridded, records);
    report_gaps(regridded);
  }
  for (double& value : regridded.values) {
    value *= to_si_;
  }
  return std::move(regridded.values);
}

void RecordReader::fill_gaps(Regridded& regridded, IndexRange records) {
  Field& values = regridded.values;
  if (request_.use == FieldUse::bathymetry) {
    std::ranges::transform(values, regridded.valid_share, values.begin(),
                           [](double value, double share) { return share > 0.5 - 1e-9 ? value : NAN; });
  } else if (!fill_from_nearest(values, grid_)) {
    // A parent run has no lower layer on a shelf, and that is no fault.
    std::ranges::fill(values, request_.layer == 1 ? 0 : nearest_beyond_region(records));
  }
}

double RecordReader::nearest_beyond_region(IndexRange records) const {
  for (const int margin : {1, 2, 3, 4, 6, 8}) {
    const Regridder around(x_, y_, widened(x_axis_of(grid_), x_, margin),
                           widened(y_axis_of(grid_), y_, margin));
    if (const double value = around.apply(*variable_, records).values.front(); !std::isnan(value)) {
      return value;
    }
  }
  throw InputError("{}: record {} of {} has no valid value in or near the region. Use a file that covers it",
                   subject_, records.start + 1, variable_->info().name);
}

void RecordReader::report_gaps(const Regridded& regridded) {
  if (std::exchange(gaps_reported_, true)) {
    return;
  }
  const std::string& mask = variable_->info().sea_mask;
  reporter_.note(fmt::format(
      "{}: {} of the {} values in the region are missing{}; {}", subject_, regridded.points_missing,
      regridded.points_read, mask.empty() ? "" : " or masked by " + mask,
      request_.use == FieldUse::bathymetry ? "they count as land"
                                           : "the gaps are filled from the nearest valid values"));
}

}  // namespace swsim
