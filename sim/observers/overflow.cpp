#include "sim/observers/overflow.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

std::optional<std::size_t> first_non_finite(const RealArray& array) {
  return std::visit(
      [](const auto& values) -> std::optional<std::size_t> {
        const auto is_bad = [](auto value) { return !std::isfinite(value); };
        if (std::ranges::count_if(values, is_bad) == 0) {  // counting is vectorised, and searching is not
          return std::nullopt;
        }
        return std::ranges::find_if(values, is_bad) - values.begin();
      },
      array);
}

}  // namespace

std::vector<RealArray> checked_snapshot(const LeapfrogDriver& driver, std::string_view variable,
                                        OutputBatch members) {
  auto by_slot = driver.snapshot(variable);
  const Grid& grid = driver.grid();
  const std::size_t width = grid.nx + (info_of(variable).staggering == Staggering::west_face ? 1 : 0);
  tbb::parallel_for(std::size_t{0}, members.size(), [&](std::size_t slot) {
    if (const auto index = members[slot]->failure ? std::nullopt : first_non_finite(by_slot[slot])) {
      const CellIndex cell{std::min(static_cast<int>(*index % width), grid.nx - 1),
                           std::min(static_cast<int>(*index / width), grid.ny - 1)};
      members[slot]->failure = Failure{driver.step(), cell, FailureCause::not_finite};
    }
  });
  return by_slot;
}

}  // namespace swsim
