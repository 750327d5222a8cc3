// The fields that a snapshot can hold.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/records.hpp"

namespace swsim {

/// The name of a row of the table.
using SnapshotVariable = std::string;

/// West faces number nx + 1 a row, and south faces ny + 1 a column.
enum class Staggering { centre, west_face, south_face };

/// What kernels/observe/quantities.cl computes.
enum class Derivation {
  eta = records::SHOW_ETA,
  thickness = records::SHOW_THICKNESS,
  velocity = records::SHOW_VELOCITY,
  speed = records::SHOW_SPEED,
  vorticity = records::SHOW_VORTICITY,
  potential_vorticity = records::SHOW_POTENTIAL_VORTICITY,
  weather = records::SHOW_WEATHER,
  water_depth = records::SHOW_WATER_DEPTH,
  accumulated =
      records::SHOW_ACCUMULATED,  ///< over every step, by the function in kernels/accumulate/NAME.cl
  transport = records::SHOW_TRANSPORT,
  total_transport = records::SHOW_TOTAL_TRANSPORT,
  // That kernel knows none of the rest.
  mixed = records::SHOW_MIXED,  ///< a tracer or the rate of entrainment, which the mixing step shows
  eddy_energy,                  ///< exists only as a mean over time
  streamfunction,               ///< from the total transports, on the host
  drifters
};

/// What a variable's values are like, beyond their units, as bits.
enum ValueTrait : unsigned {
  centred_on_zero = 1U << 0U,
  non_negative = 1U << 1U,
  heavy_tailed = 1U << 2U,     ///< a few cells, at a coast or where a layer is thin, dwarf all others
  surface_height = 1U << 3U,   ///< has no value where the ground is dry, and is never below the ground
  depth_of_water = 1U << 4U,   ///< is 0 where the ground is dry
  never_if_missing = 1U << 5U  ///< a time, which has no value until it comes
};

struct VariableInfo {
  std::string_view name;
  std::string_view units;
  std::string_view long_name;
  std::string_view standard_name;  ///< CF; empty where there is none
  int layer;                       ///< 0 upper, 1 lower: the variable exists where this layer does
  Derivation derivation;
  unsigned traits = 0;  ///< of ValueTrait
  int part = 0;         ///< a direction (0 east, 1 north), or a plane of the weather
  Staggering staggering = Staggering::centre;
};

/// Marks cells where a variable does not exist. It is netCDF's default, and exact in both precisions.
inline constexpr double fill_value = 9.9692099683868690e+36;

std::span<const VariableInfo> snapshot_variables();
/// What `output.means` can hold beside those.
std::span<const VariableInfo> eddy_variables();
/// Of both layers together, on each cell's west and south face. They are no output of their own.
std::span<const VariableInfo, 2> total_transports();
/// A name that is in none of the tables is a tracer's, with its layer. Throws std::out_of_range for any
/// other.
const VariableInfo& info_of(std::string_view variable);

struct Settings;

/// As "dye1" and "dye2", by tracer and then by layer.
std::vector<SnapshotVariable> tracer_variables(const Settings& settings);

struct Description {
  std::string long_name;
  std::string units;
  std::string standard_name;
};
/// Of any variable that a run with these settings can have.
Description description_of(std::string_view variable, const Settings& settings);

}  // namespace swsim
