#include "sim/fields/regridder.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace swsim {
namespace {

/// Near `wanted`, and a whole number of chunks where they are smaller, so that each is unpacked once.
std::size_t block_length(const FileAxis& axis, std::size_t wanted) {
  return axis.chunk > 2 * wanted ? wanted : std::max<std::size_t>(wanted / axis.chunk, 1) * axis.chunk;
}

std::vector<double> mean_of_records(const GriddedVariable& variable, IndexRange records, IndexRange x,
                                    IndexRange y) {
  if (records.count == 1) {
    return variable.read(records.start, x, y);
  }
  std::vector<double> sums(x.count * y.count);
  std::vector<double> counts(sums.size());
  for (std::size_t record = records.start; record < records.start + records.count; ++record) {
    const auto values = variable.read(record, x, y);
    for (std::size_t n = 0; n < values.size(); ++n) {
      sums[n] += std::isnan(values[n]) ? 0 : values[n];
      counts[n] += std::isnan(values[n]) ? 0 : 1;
    }
  }
  std::ranges::transform(sums, counts, sums.begin(),
                         [](double sum, double count) { return count > 0 ? sum / count : NAN; });
  return sums;
}

}  // namespace

Regridder::Regridder(const SourceAxis& source_x, const SourceAxis& source_y, const TargetAxis& x,
                     const TargetAxis& y)
    : along_x_(source_x, x), along_y_(source_y, y), nx_(x.cells), ny_(y.cells) {}

Regridded Regridder::apply(const GriddedVariable& variable, IndexRange records) const {
  Regridded result{Field(nx_ * ny_), Field(nx_ * ny_)};
  const auto x_runs = along_x_.runs(block_length(variable.info().x, 2048));
  for (const IndexRange y : along_y_.runs(block_length(variable.info().y, 256))) {
    for (const IndexRange x : x_runs) {
      const auto block = mean_of_records(variable, records, x, y);
      result.points_read += block.size();
      result.points_missing += std::ranges::count_if(block, [](double value) { return std::isnan(value); });
      add_block(block, x, y, result);
    }
  }
  std::ranges::transform(result.values, result.valid_share, result.values.begin(),
                         [](double sum, double share) { return share > 0 ? sum / share : NAN; });
  return result;
}

void Regridder::add_block(const std::vector<double>& block, IndexRange x, IndexRange y,
                          Regridded& sums) const {
  const auto columns = along_x_.shares_in(x);
  const auto [west, east] = std::ranges::minmax(columns, {}, &AxisMap::Share::cell);
  // Each of the file's rows is spread along x once, however many of the grid's it then serves.
  Field values(nx_);
  Field shares(nx_);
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
      sums.values[row.cell * nx_ + i] += row.weight * values[i];
      sums.valid_share[row.cell * nx_ + i] += row.weight * shares[i];
    }
  }
}

}  // namespace swsim
