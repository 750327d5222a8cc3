// What drives a tide: the pull of the Moon and the Sun, and the tide of the sea outside.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/model/flow.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// Gravity, less the pull of the water's own weight and of the bed that sinks under it.
double surface_gravity_m_s2(const Settings& settings);

/// The equilibrium tide is the height that the sea would take, above the moving bed, if it could keep up with
/// the potential. It is a sum over three species, each a factor for the row times one for the column. Both
/// lists run through one species after another.
inline constexpr int potential_species = 3;
Field equilibrium_row_factors(const Grid& grid);
Field equilibrium_column_factors_m(const Settings& settings, const Grid& grid, double time_s);

/// The tide outside the open and level sides: the sum of `parts`, each times its weight at that time.
struct BoundaryTide {
  /// For each constituent, the real and the imaginary part of amplitude * exp(-i phase). Each is a list over
  /// zone_cells, with velocities on the west and south faces.
  std::vector<Flow<Field>> parts;
  bool has_currents = false;
};
using SharedTide = std::shared_ptr<const BoundaryTide>;

Field boundary_tide_weights(const Settings& settings, double time_s);

}  // namespace swsim
