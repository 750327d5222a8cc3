// The layers of a profile, and whether they mix.
#include <cmath>

#include <fmt/core.h>

#include "sim/core/errors.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/fields/derived/bathymetry.hpp"
#include "sim/model/places.hpp"
#include "sim/model/stratification.hpp"

namespace swsim {
namespace {

/// Tracers with buoyancy stand in for the densities, and nothing then stops the upper layer if they part no
/// layers.
void require_buoyant_upper_layer(const Settings& settings) {
  double jump_m_s2 = 0;
  double frequency2_per_s2 = 0;
  bool has_buoyancy = false;
  const auto number = [](const OptionalField& field) {
    const double* const value = field ? std::get_if<double>(&field->source) : nullptr;
    return !field ? 0 : value != nullptr ? *value : NAN;
  };
  for (const TracerSettings& tracer : settings.tracers) {
    const auto& [upper, lower] = tracer.initial;
    if (tracer.buoyancy_m_s2 != 0) {
      has_buoyancy = true;
      jump_m_s2 += upper == lower ? 0 : tracer.buoyancy_m_s2 * (number(upper) - number(lower));
      frequency2_per_s2 += tracer.buoyancy_m_s2 * tracer.lapse_per_m;
    }
  }
  if (has_buoyancy && (frequency2_per_s2 < 0 || (frequency2_per_s2 == 0 && jump_m_s2 <= 0))) {
    throw InputError(
        "tracers: by their buoyancy the water does not get denser with depth, so the upper layer would take "
        "the whole sea. Give a `lapse` or a denser `initial.lower`, check the signs, or remove `buoyancy`");
  }
}

}  // namespace

void fit_layers_to_the_sea(Choice& choice, const Ground& ground) {
  Settings& settings = choice.settings;
  const FittedProfile& profile = settings.layers.profile;
  if (profile.levels.empty()) {
    return;
  }
  const Grid& grid = choice.grid;
  const double reach_m = profile.levels.back().depth_m;
  double depth_m = std::ranges::max(ground.depth_m);
  if (grid.spherical && profile.place && lies_in_grid(*profile.place, grid)) {
    const double there_m = ground.depth_m[grid.index(cell_under(in_cells(*profile.place, grid), grid))];
    depth_m = there_m > reach_m / 2 ? there_m : depth_m;  // a shoal there is not the sea that was measured
  }
  // With reduced gravity the bathymetry need not be a real one.
  depth_m = profile.depth_m.value_or(settings.layers.reduced_gravity ? std::max(depth_m, reach_m) : depth_m);
  if (constexpr double thermocline_m = 700;
      !profile.depth_m && reach_m < std::min(depth_m / 2, thermocline_m)) {
    throw InputError(
        "layers.profile: it ends at {:.4g} m, in a sea of {:.4g} m. Take a deeper one, as by `at:`, or give "
        "`depth:` if the water below is uniform",
        reach_m, depth_m);
  }
  const double speed_m_s = fit_layers(settings, depth_m);
  choice.notes.push_back(
      fmt::format("an upper layer of {:.4g} m and densities of {:.2f} and {:.2f} kg/m3 for the profile's "
                  "wave of {:.3g} m/s in {:.4g} m",
                  settings.layers.upper_thickness_m, settings.layers.density_kg_m3[0],
                  settings.layers.density_kg_m3[1], speed_m_s, depth_m));
}

// Without it, a storm drives the upper layer several times faster than any sea's.
void choose_entrainment(Choice& choice) {
  constexpr double critical_richardson = 0.8;
  Settings& settings = choice.settings;
  const bool may_flood = settings.physics.wet_dry ||
                         (choice.is_open("physics.wet_dry") && choice.is_open("layers.min_thickness"));
  if (settings.layers.is_stratified() && has_storm(settings) && may_flood &&
      choice.is_open("physics.interface_drag")) {
    choice.choose("mixing.richardson", settings.mixing.richardson, critical_richardson,
                  "entrainment by shear");
    settings.physics.wet_dry = settings.physics.wet_dry || has_entrainment(settings);
  }
  if (settings.mixing.richardson > 0 || settings.mixing.stirring > 0) {
    require_buoyant_upper_layer(settings);
  }
  if (settings.layers.reduced_gravity && settings.forcing.cyclone) {
    choice.notes.emplace_back("the cyclone's wind without its pressure");
  }
}

}  // namespace swsim
