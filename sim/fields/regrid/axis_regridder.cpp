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

Regridded AxisRegridder::weighted_sums(const BlockReader& read) const {
  const std::size_t cells = static_cast<std::size_t>(x_.cells) * y_.cells;
  Regridded sums{Field(cells), Field(cells)};
  const auto x_runs = along_x_.runs(block_[0]);
  for (const IndexRange y : along_y_.runs(block_[1])) {
    for (const IndexRange x : x_runs) {
      add_block(read(x, y), x, y, sums);
    }
  }
  return sums;
}

void AxisRegridder::add_block(const std::vector<double>& block, IndexRange x, IndexRange y,
                              Regridded& sums) const {
  const std::size_t nx = x_.cells;
  const auto columns = along_x_.shares_in(x);
  const auto [west, east] = std::ranges::minmax(columns, {}, &AxisMap::Share::cell);
  // Each of the file's rows is spread along x once, however many of the grid's it then serves.
  Field values(nx);
  Field shares(nx);
  std::optional<std::size_t> spread_row;
  for (const auto& row : along_y_.shares_in(y)) {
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
      sums.values[row.cell * nx + i] += row.weight * values[i];
      sums.valid_share[row.cell * nx + i] += row.weight * shares[i];
    }
  }
}

}  // namespace swsim
