// What the solver hands out.
#pragma once

#include <array>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/grid.hpp"
#include "sim/model/records.hpp"
#include "sim/model/schedule.hpp"

namespace swsim {

/// Values in the run's precision.
using RealArray = std::variant<std::vector<float>, std::vector<double>>;

/// Values for some of a file's variables, by name.
using Record = std::map<std::string, RealArray>;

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

/// The terms of the energy budget. The first three feed the sea, and the others drain it.
enum Power {
  wind_work = records::WIND_POWER_SUM - records::FIRST_POWER_SUM,
  pressure_work = records::PRESSURE_POWER_SUM - records::FIRST_POWER_SUM,
  boundary_work = records::BOUNDARY_POWER_SUM - records::FIRST_POWER_SUM,
  bed_dissipation = records::BED_POWER_SUM - records::FIRST_POWER_SUM,
  interface_dissipation = records::INTERFACE_POWER_SUM - records::FIRST_POWER_SUM,
  viscous_dissipation = records::VISCOUS_POWER_SUM - records::FIRST_POWER_SUM
};
using Powers = std::array<double, records::SUMS - records::FIRST_POWER_SUM>;

/// Means over an interval, in watts.
struct EnergyBudget {
  Powers powers{};
  double mixing_loss_w = 0;
  double residual_w = 0;  ///< the rise of the energy, less what the powers account for
};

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
  double clamped_volume_m3 = 0;  ///< the same with each cell's gain or loss counted as positive
  std::array<double, 2> rest_volume_m3{};
  double mixing_loss_j = 0;  ///< to entrainment so far, outside the zones of open sides
  double owed_share =
      0;  ///< of the water that has moved without its tracers; only a row of the series has it
  double wet_area_m2 = 0;
  double flooded_area_m2 = 0;        ///< land under water
  double peak_speed_so_far_m_s = 0;  ///< the greatest speed1_max, if the run has that
  double zone_energy_j = 0;          ///< the part that lies in the zones of open sides
  Powers powers_w{};                 ///< at this instant and outside those zones, if asked for
};

enum class FailureCause {
  ran_dry = records::RAN_DRY,
  not_finite = records::NOT_FINITE,
  step_too_long = records::STEP_TOO_LONG,
  above_ceiling = records::ABOVE_CEILING
};

/// The first step and cell at which a member's solution broke down.
struct Failure {
  Step step = 0;
  CellIndex cell;
  FailureCause cause = FailureCause::ran_dry;
};

}  // namespace swsim
