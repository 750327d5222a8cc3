// What the solver hands out.
#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/grid.hpp"
#include "sim/model/schedule.hpp"

namespace swsim {

/// Values in the run's precision.
using RealArray = std::variant<std::vector<float>, std::vector<double>>;

/// An array that a checkpoint holds, with a value for each cell.
struct ArrayInfo {
  std::string name;
  std::string long_name;
  std::string units;
};

struct SavedArray : ArrayInfo {
  RealArray values;
};

/// All that a member needs to carry on with the same bits.
using SavedState = std::vector<SavedArray>;

/// Integrals and extremes of the newest level. Where a layer exists nowhere, its values are 0.
struct Diagnostics {
  std::array<double, 2> volume_m3{};
  double mass_kg = 0;
  double kinetic_energy_j = 0;
  double potential_energy_j = 0;
  std::array<double, 2> eta_rms_m{};
  std::array<double, 2> eta_mean_abs_m{};
  double max_speed_m_s = 0;
  std::array<double, 2> min_thickness_m{};
  double courant = 0;
  double entrained_volume_m3 = 0;
};

/// The first step and cell at which a member's upper layer lost its thickness.
struct Failure {
  Step step = 0;
  CellIndex cell;
  bool non_finite = false;  ///< otherwise the cell ran dry
};

}  // namespace swsim
