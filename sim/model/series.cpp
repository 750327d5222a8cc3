#include "sim/model/series.hpp"

namespace swsim {

std::vector<SeriesValue> series_values(const SeriesRow& row, const Settings& settings) {
  const auto& all = row.diagnostics;
  constexpr std::size_t most_values = 32;
  std::vector<SeriesValue> values;
  values.reserve(most_values);
  values = {
      {"volume1", "m3", "upper layer volume", all.volume_m3[0]},
      {"volume2", "m3", "lower layer volume", all.volume_m3[1]},
      {"mass", "kg", "mass of both layers", all.mass_kg},
      {"volume_drift", "1", "total volume over its first value, less 1", row.volume_drift},
      {"kinetic_energy", "J", "kinetic energy", all.kinetic_energy_j},
      {"potential_energy", "J", "available potential energy", all.potential_energy_j},
      {"energy", "J", "kinetic and potential energy", all.kinetic_energy_j + all.potential_energy_j},
      {"eta1_rms", "m", "root mean square of sea surface height", all.eta_rms_m[0]},
      {"eta2_rms", "m", "root mean square of interface height", all.eta_rms_m[1]},
      {"eta1_mean_abs", "m", "mean absolute sea surface height", all.eta_mean_abs_m[0]},
      {"eta2_mean_abs", "m", "mean absolute interface height", all.eta_mean_abs_m[1]},
      {"max_speed", "m s-1", "highest speed in either layer", all.max_speed_m_s},
      {"min_thickness1", "m", "least thickness of the upper layer", all.min_thickness_m[0]},
      {"min_thickness2", "m", "least thickness of the lower layer", all.min_thickness_m[1]},
      {"courant", "1", "step over the stability limit, currents included", all.courant},
      {"entrained_volume", "m3", "net volume moved from the lower layer to the upper",
       all.entrained_volume_m3},
      {"wind_work", "W", "work of the wind", row.budget.powers[wind_work]},
      {"pressure_work", "W", "work of air pressure and the tidal potential",
       row.budget.powers[pressure_work]},
      {"boundary_work", "W", "gain through open sides, and from rain and rivers",
       row.budget.powers[boundary_work]},
      {"bed_dissipation", "W", "loss to bed drag", row.budget.powers[bed_dissipation]},
      {"interface_dissipation", "W", "loss to drag between the layers",
       row.budget.powers[interface_dissipation]},
      {"viscous_dissipation", "W", "loss to viscosity, bores and filters",
       row.budget.powers[viscous_dissipation]},
      {"energy_residual", "W", "unexplained gain of energy", row.budget.residual_w},
  };
  if (settings.physics.wet_dry) {
    values.push_back({"wet_area", "m2", "area under water", all.wet_area_m2});
    values.push_back({"flooded_area", "m2", "area of land under water", all.flooded_area_m2});
  }
  if (has_sources(settings)) {
    const VolumeBudget& volumes = row.volumes;
    values.insert(
        values.end(),
        {{"rain_volume", "m3", "volume of rain so far", volumes.rain_m3},
         {"river_volume", "m3", "volume from rivers so far", volumes.rivers_m3},
         {"infiltration_volume", "m3", "volume lost to the ground so far", 0 - volumes.infiltration_m3},
         {"side_volume", "m3", "net volume gained through the sides so far", volumes.sides_m3},
         {"volume_residual", "m3", "unexplained gain of volume so far", volumes.residual_m3}});
  }
  if (has_entrainment(settings)) {
    values.push_back({"mixing_dissipation", "W", "loss to entrainment", row.budget.mixing_loss_w});
  }

  return values;
}

}  // namespace swsim
