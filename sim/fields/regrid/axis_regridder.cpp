#include "sim/fields/regrid/axis_regridder.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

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

AxisRegridder::AxisRegridder(const FileGeometry& geometry, const TargetAxis& x, const TargetAxis& y,
                             Cover cover)
    : AxisRegridder({geometry.x, x}, {geometry.y, y}, x, y, cover, block_shape(geometry)) {}

AxisRegridder::AxisRegridder(SourceAxis source_x, SourceAxis source_y, const TargetAxis& x,
                             const TargetAxis& y, Cover cover, std::array<std::size_t, 2> block)
    : source_x_(std::move(source_x)),
      source_y_(std::move(source_y)),
      x_(x),
      y_(y),
      along_x_(source_x_, x, cover),
      along_y_(source_y_, y, cover),
      block_(block) {}

void AxisRegridder::require_cover(const CellBox& box) const {
  source_x_.require_cover(x_, box.west, box.east - 1);
  source_y_.require_cover(y_, box.south, box.north - 1);
}

double AxisRegridder::mean_around(const BlockReader& read, int margin) const {
  const AxisRegridder around(source_x_, source_y_, widened(x_, source_x_, margin),
                             widened(y_, source_y_, margin), Cover::whole, block_);
  return around.apply(read).values.front();
}

Field AxisRegridder::apply_to_rows(const BlockReader& read, RowSpan rows) const {
  Regridded sums = sums_in(read, rows);
  std::ranges::transform(sums.values, sums.valid_share, sums.values.begin(), std::divides{});
  return std::move(sums.values);
}

Regridded AxisRegridder::sums_in(const BlockReader& read, RowSpan rows) const {
  const std::size_t cells = static_cast<std::size_t>(x_.cells) * rows.count;
  Regridded sums{Field(cells), Field(cells)};
  const auto x_runs = along_x_.runs(block_[0]);
  for (const IndexRange run : along_y_.runs(block_[1])) {
    IndexRange y{0, 0};
    for (const auto& share : along_y_.shares_in(run)) {
      if (place_in(rows, share.cell) < rows.count) {
        y.start = y.count == 0 ? share.index : y.start;
        y.count = share.index + 1 - y.start;
      }
    }
    if (y.count == 0) {
      continue;
    }
    for (const IndexRange x : x_runs) {
      add_block(read(x, y), x, y, rows, sums);
    }
  }
  return sums;
}

void AxisRegridder::add_block(const std::vector<double>& block, IndexRange x, IndexRange y, RowSpan rows,
                              Regridded& sums) const {
  const std::size_t nx = x_.cells;
  const auto columns = along_x_.shares_in(x);
  const auto [west, east] = std::ranges::minmax(columns, {}, &AxisMap::Share::cell);
  // Each of the file's rows is spread along x once, however many of the grid's it then serves.
  Field values(nx);
  Field shares(nx);
  std::optional<std::size_t> spread_row;
  for (const auto& row : along_y_.shares_in(y)) {
    const int place = place_in(rows, row.cell);
    if (place >= rows.count) {
      continue;
    }
    if (std::exchange(spread_row, row.index) != row.index) {
      std::ranges::fill(values, 0);
      std::ranges::fill(shares, 0);
      const double* from = &block[(row.index - y.start) * x.count];
      for (const auto& column : columns) {
        if (const double value = from[column.index - x.start]; !std::isnan(value)) {
          values[column.cell] += column.weight * value;
          shares[column.cell] += column.weight;
        }
      }
    }
    for (int i = west.cell; i <= east.cell; ++i) {
      sums.values[place * nx + i] += row.weight * values[i];
      sums.valid_share[place * nx + i] += row.weight * shares[i];
    }
  }
}

}  // namespace swsim
