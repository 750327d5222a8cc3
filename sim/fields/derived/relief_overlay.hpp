#pragma once

#include "sim/fields/derived/bathymetry.hpp"
#include "sim/fields/regrid/regridder.hpp"

namespace swsim {

/// Where an overlay gives only part of a cell, gives it the mean by area of that part and of the relief
/// beneath, so that a narrow channel or bank still counts. A flat 0 over the sea is no such part. `patches`
/// holds each relief's shares of the cells, or null if it is not from a file.
void blend_partial_cells(std::vector<Relief>& reliefs, const std::vector<const Regridded*>& patches,
                         bool are_depths);

/// Replaces the depths wherever the patch has values. `item` counts from 0.
void lay_over(Field& depths_m, const Relief& patch, std::size_t item, const BathymetrySettings& settings,
              const Grid& grid, const FieldSmoother& smoother, Reporter& reporter);

}  // namespace swsim
