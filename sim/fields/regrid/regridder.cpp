#include "sim/fields/regrid/regridder.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {

Regridded Regridder::apply(const BlockReader& read) const {
  std::size_t points_read = 0;
  std::size_t points_missing = 0;
  Regridded result = weighted_sums([&](IndexRange x, IndexRange y) {
    auto block = read(x, y);
    points_read += block.size();
    points_missing += std::ranges::count_if(block, [](double value) { return std::isnan(value); });
    return block;
  });
  result.points_read = points_read;
  result.points_missing = points_missing;
  std::ranges::transform(result.values, result.valid_share, result.values.begin(),
                         [](double sum, double share) { return share > 0 ? sum / share : NAN; });
  return result;
}

double Regridder::mean_around(const BlockReader& /*read*/, int /*margin*/) const { return NAN; }

std::array<std::size_t, 2> block_shape(const FileGeometry& geometry) {
  constexpr std::size_t columns = 2048;
  constexpr std::size_t rows = 256;
  const auto near = [](const FileAxis& axis, std::size_t wanted) {
    return axis.chunk > 2 * wanted ? wanted : std::max<std::size_t>(wanted / axis.chunk, 1) * axis.chunk;
  };
  if (const std::size_t width = geometry.x.chunk; width > 2 * columns) {  // stored in long strips
    const std::size_t strip_points = width * geometry.y.chunk;
    if (strip_points <= 16 * columns * rows) {
      return {width, std::max<std::size_t>(columns * rows / strip_points, 1) * geometry.y.chunk};
    }
  }
  return {near(geometry.x, columns), near(geometry.y, rows)};
}

}  // namespace swsim
