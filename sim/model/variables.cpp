#include "sim/model/variables.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "sim/model/settings/settings.hpp"

namespace swsim {

std::span<const VariableInfo> snapshot_variables() {
  using enum Derivation;
  using enum Staggering;
  static constexpr auto table = std::to_array<VariableInfo>({
      {"eta1", "m", "sea surface height", "sea_surface_height_above_mean_sea_level", 0, eta,
       centred_on_zero | surface_height},
      {"eta2", "m", "interface height above rest", "", 1, eta, centred_on_zero},
      {"h1", "m", "upper layer thickness", "", 0, thickness, non_negative},
      {"h2", "m", "lower layer thickness", "", 1, thickness, non_negative},
      {"u1", "m s-1", "upper layer eastward velocity", "eastward_sea_water_velocity", 0, velocity,
       centred_on_zero, 0},
      {"u2", "m s-1", "lower layer eastward velocity", "eastward_sea_water_velocity", 1, velocity,
       centred_on_zero, 0},
      {"v1", "m s-1", "upper layer northward velocity", "northward_sea_water_velocity", 0, velocity,
       centred_on_zero, 1},
      {"v2", "m s-1", "lower layer northward velocity", "northward_sea_water_velocity", 1, velocity,
       centred_on_zero, 1},
      {"speed1", "m s-1", "upper layer speed", "sea_water_speed", 0, speed, non_negative},
      {"speed2", "m s-1", "lower layer speed", "sea_water_speed", 1, speed, non_negative},
      {"vorticity1", "s-1", "upper layer relative vorticity", "ocean_relative_vorticity", 0, vorticity,
       centred_on_zero | heavy_tailed},
      {"vorticity2", "s-1", "lower layer relative vorticity", "ocean_relative_vorticity", 1, vorticity,
       centred_on_zero | heavy_tailed},
      {"pv1", "m-1 s-1", "upper layer potential vorticity", "", 0, potential_vorticity, heavy_tailed},
      {"pv2", "m-1 s-1", "lower layer potential vorticity", "", 1, potential_vorticity, heavy_tailed},
      {"tau_x", "N m-2", "eastward wind stress", "surface_downward_eastward_stress", 0, weather,
       centred_on_zero, 0},
      {"tau_y", "N m-2", "northward wind stress", "surface_downward_northward_stress", 0, weather,
       centred_on_zero, 1},
      {"pressure", "Pa", "air pressure anomaly", "air_pressure_anomaly", 0, weather, centred_on_zero,
       records::AIR_PRESSURE_PLANE},
      {"wind_u", "m s-1", "eastward wind at 10 m", "eastward_wind", 0, weather, centred_on_zero,
       records::WIND_PLANE},
      {"wind_v", "m s-1", "northward wind at 10 m", "northward_wind", 0, weather, centred_on_zero,
       records::WIND_PLANE + 1},
      {"rain", "m s-1", "rate of rain", "rainfall_rate", 0, weather, non_negative, records::RAIN_PLANE},
      {"entrainment", "m s-1", "upward velocity of water through the interface", "", 0, mixed,
       centred_on_zero | heavy_tailed},
      {"eta1_max", "m", "highest sea surface so far", "", 0, accumulated, surface_height},
      {"speed1_max", "m s-1", "highest speed of the upper layer so far", "", 0, accumulated, non_negative},
      {"flood_depth_max", "m", "greatest depth of water so far on land", "", 0, accumulated,
       non_negative | depth_of_water},
      {"arrival_time", "s", "time from the start until the surface first departed from rest", "", 0,
       accumulated, non_negative | never_if_missing},
      {"water_depth", "m", "depth of the water", "sea_floor_depth_below_sea_surface", 0, water_depth,
       non_negative | depth_of_water},
      {"hu1", "m2 s-1", "upper layer eastward transport", "", 0, transport, centred_on_zero, 0, west_face},
      {"hu2", "m2 s-1", "lower layer eastward transport", "", 1, transport, centred_on_zero, 0, west_face},
      {"hv1", "m2 s-1", "upper layer northward transport", "", 0, transport, centred_on_zero, 1, south_face},
      {"hv2", "m2 s-1", "lower layer northward transport", "", 1, transport, centred_on_zero, 1, south_face},
      {"streamfunction", "m3 s-1", "transport streamfunction", "ocean_barotropic_streamfunction", 0,
       streamfunction, centred_on_zero},
      {"drifter_passage", "1", "whether any drifter has been in the cell so far", "", 0, drifters,
       non_negative},
      {"drifter_share", "1", "share of the released drifters that are in the cell", "", 0, drifters,
       non_negative},
  });
  return table;
}

std::span<const VariableInfo> eddy_variables() {
  static constexpr auto table = std::to_array<VariableInfo>({
      {"eke1", "m2 s-2", "upper layer eddy kinetic energy", "", 0, Derivation::eddy_energy},
      {"eke2", "m2 s-2", "lower layer eddy kinetic energy", "", 1, Derivation::eddy_energy},
  });
  return table;
}

std::span<const VariableInfo, 2> total_transports() {
  static constexpr auto table = std::to_array<VariableInfo>({
      {"hu", "m2 s-1", "eastward transport", "", 0, Derivation::total_transport, centred_on_zero, 0},
      {"hv", "m2 s-1", "northward transport", "", 0, Derivation::total_transport, centred_on_zero, 1},
  });
  return table;
}

const VariableInfo& info_of(std::string_view variable) {
  for (const auto table :
       {snapshot_variables(), eddy_variables(), std::span<const VariableInfo>(total_transports())}) {
    if (const auto row = std::ranges::find(table, variable, &VariableInfo::name); row != table.end()) {
      return *row;
    }
  }
  static constexpr auto of_tracers = std::to_array<VariableInfo>(
      {{"", "", "upper layer", "", 0, Derivation::mixed}, {"", "", "lower layer", "", 1, Derivation::mixed}});
  if (variable.ends_with('1') || variable.ends_with('2')) {
    return of_tracers.at(variable.back() - '1');
  }
  throw std::out_of_range("no variable is called " + std::string(variable));
}

std::vector<SnapshotVariable> tracer_variables(const Settings& settings) {
  std::vector<SnapshotVariable> names;
  for (const TracerSettings& tracer : settings.tracers) {
    names.push_back(tracer.name + '1');
    if (settings.layers.is_stratified()) {
      names.push_back(tracer.name + '2');
    }
  }
  return names;
}

Description description_of(std::string_view variable, const Settings& settings) {
  const VariableInfo& info = info_of(variable);
  Description description{std::string(info.long_name), std::string(info.units),
                          std::string(info.standard_name)};
  for (const TracerSettings& tracer : settings.tracers) {
    if (info.name.empty() && variable.substr(0, variable.size() - 1) == tracer.name) {
      description = {description.long_name + ' ' + tracer.name, tracer.units, ""};
    }
  }
  return description;
}

}  // namespace swsim
