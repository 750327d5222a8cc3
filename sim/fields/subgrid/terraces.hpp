// Fitting a few terraces to the sorted heights of a cell's pixels, or of a section's.
#pragma once

#include <span>

#include "sim/model/grid.hpp"
#include "sim/model/subgrid/shapes.hpp"

namespace swsim {

/// `rim_m` are the heights of the cell's four sections, in any order. The cell holds at least the mean of
/// their areas, which protects the step.
CellShape fit_cell(Field heights_m, Field rim_m);

/// With no room and no throat yet.
FaceShape fit_section(std::span<const double> sorted_m);

/// The largest flow area over the two cells' mean thickness, under a level surface.
double room_of(const FaceShape& face, const CellShape& before, const CellShape& after);

}  // namespace swsim
