// The layers of a profile, and whether they mix.
#include <fmt/core.h>

#include "sim/defaults/choice.hpp"
#include "sim/fields/derived/bathymetry.hpp"
#include "sim/model/places.hpp"
#include "sim/model/stratification.hpp"

namespace swsim {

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
  if (settings.layers.reduced_gravity && settings.forcing.cyclone) {
    choice.notes.emplace_back("the cyclone's wind without its pressure");
  }
}

}  // namespace swsim
