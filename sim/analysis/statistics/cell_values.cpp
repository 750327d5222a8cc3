#include "sim/analysis/statistics/cell_values.hpp"

#include <algorithm>
#include <array>

namespace swsim {

std::vector<RecordRange> pieces_of_map(RecordRange rows, std::size_t width) {
  constexpr std::size_t cells_a_piece = 512;  // parts of an ensemble are stored in these pieces
  const std::size_t stride = std::max<std::size_t>(cells_a_piece / width, 1);
  std::vector<RecordRange> pieces;
  for (std::size_t done = 0; done < rows.count; done += stride) {
    pieces.push_back({rows.first + done, std::min(stride, rows.count - done)});
  }
  return pieces;
}

void for_each_cell(std::span<const ValueSpan> maps, RecordRange cells,
                   const std::function<void(std::span<const double>)>& visit) {
  constexpr std::size_t block = 32;  // cells whose values are fetched together, since they share cache lines
  const std::size_t room = maps.size() | 8U;  // and a power of two would put them all in one set of the cache
  std::vector<double> by_cell(block * room);
  for (std::size_t done = 0; done < cells.count; done += block) {
    const std::size_t count = std::min(block, cells.count - done);
    std::array<std::size_t, block> present{};
    const auto fetch = [&](auto map) {
      for (std::size_t n = 0; n < count; ++n) {
        const double value = map[cells.first + done + n];
        by_cell[n * room + present[n]] = value;
        present[n] += value < fill_value ? 1 : 0;
      }
    };
    for (const ValueSpan& map : maps) {
      std::visit(fetch, map);
    }
    for (std::size_t n = 0; n < count; ++n) {
      visit(std::span(by_cell).subspan(n * room, present[n]));
    }
  }
}

}  // namespace swsim
