// From the members' maps to each cell's values, piece by piece so that all cores can share a map.
#pragma once

#include <functional>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// Some rows of a map of this width, cut into pieces of whole rows.
std::vector<RecordRange> pieces_of_map(RecordRange rows, std::size_t width);

/// Visits the `cells` of one map of each member in turn, with the values of the members that have one there.
/// A gap is NaN or `fill_value`.
void for_each_cell(std::span<const ValueSpan> maps, RecordRange cells,
                   const std::function<void(std::span<const double>)>& visit);

}  // namespace swsim
