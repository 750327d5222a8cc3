#include "sim/model/variables.hpp"

#include <algorithm>
#include <array>

namespace swsim {

std::span<const VariableInfo> snapshot_variables() {
  using enum SnapshotVariable;
  using enum Staggering;
  static constexpr auto table = std::to_array<VariableInfo>({
      {eta1, "eta1", "m", "sea surface height", "sea_surface_height_above_mean_sea_level", 0},
      {eta2, "eta2", "m", "interface height above rest", "", 1},
      {h1, "h1", "m", "upper layer thickness", "", 0},
      {h2, "h2", "m", "lower layer thickness", "", 1},
      {u1, "u1", "m s-1", "upper layer eastward velocity", "eastward_sea_water_velocity", 0},
      {u2, "u2", "m s-1", "lower layer eastward velocity", "eastward_sea_water_velocity", 1},
      {v1, "v1", "m s-1", "upper layer northward velocity", "northward_sea_water_velocity", 0},
      {v2, "v2", "m s-1", "lower layer northward velocity", "northward_sea_water_velocity", 1},
      {speed1, "speed1", "m s-1", "upper layer speed", "sea_water_speed", 0},
      {speed2, "speed2", "m s-1", "lower layer speed", "sea_water_speed", 1},
      {vorticity1, "vorticity1", "s-1", "upper layer relative vorticity", "ocean_relative_vorticity", 0},
      {vorticity2, "vorticity2", "s-1", "lower layer relative vorticity", "ocean_relative_vorticity", 1},
      {pv1, "pv1", "m-1 s-1", "upper layer potential vorticity", "", 0},
      {pv2, "pv2", "m-1 s-1", "lower layer potential vorticity", "", 1},
      {tau_x, "tau_x", "N m-2", "eastward wind stress", "surface_downward_eastward_stress", 0},
      {tau_y, "tau_y", "N m-2", "northward wind stress", "surface_downward_northward_stress", 0},
      {pressure, "pressure", "Pa", "air pressure anomaly", "air_pressure_anomaly", 0},
      {eta1_max, "eta1_max", "m", "highest sea surface so far", "", 0},
      {hu1, "hu1", "m2 s-1", "upper layer eastward transport", "", 0, west_face},
      {hu2, "hu2", "m2 s-1", "lower layer eastward transport", "", 1, west_face},
      {hv1, "hv1", "m2 s-1", "upper layer northward transport", "", 0, south_face},
      {hv2, "hv2", "m2 s-1", "lower layer northward transport", "", 1, south_face},
  });
  return table;
}

const VariableInfo& info_of(SnapshotVariable variable) {
  const auto table = snapshot_variables();
  return *std::ranges::find(table, variable, &VariableInfo::variable);
}

}  // namespace swsim
