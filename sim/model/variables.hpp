// The fields that a snapshot can hold.
#pragma once

#include <span>
#include <string_view>

namespace swsim {

enum class SnapshotVariable {
  // clang-format off
  eta1, eta2, h1, h2, u1, u2, v1, v2, speed1, speed2, vorticity1, vorticity2, pv1, pv2,
  tau_x, tau_y, pressure, eta1_max, hu1, hu2, hv1, hv2
  // clang-format on
};

/// West faces number nx + 1 a row, and south faces ny + 1 a column.
enum class Staggering { centre, west_face, south_face };

struct VariableInfo {
  SnapshotVariable variable;
  std::string_view name;
  std::string_view units;
  std::string_view long_name;
  std::string_view standard_name;  ///< CF; empty where there is none
  int layer;                       ///< 0 upper, 1 lower: the variable exists where this layer does
  Staggering staggering = Staggering::centre;
};

/// Marks cells where a variable does not exist. It is netCDF's default, and exact in both precisions.
inline constexpr double fill_value = 9.9692099683868690e+36;

std::span<const VariableInfo> snapshot_variables();
const VariableInfo& info_of(SnapshotVariable variable);

}  // namespace swsim
