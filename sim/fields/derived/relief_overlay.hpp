#pragma once

#include "sim/fields/derived/bathymetry.hpp"

namespace swsim {

/// Replaces the depths wherever the patch has values. `item` counts from 0.
void lay_over(Field& depths_m, const Relief& patch, std::size_t item, const BathymetrySettings& settings,
              const Grid& grid, const FieldSmoother& smoother, Reporter& reporter);

}  // namespace swsim
