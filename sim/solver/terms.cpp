#include "sim/solver/terms.hpp"

#include <algorithm>

#include "sim/solver/batch.hpp"

namespace swsim {
namespace {

bool varies(const Settings& settings, const std::string& key) {
  return settings.ensemble && settings.ensemble->vary.contains(key);
}

}  // namespace

Terms::Terms(const Settings& settings) {
  const PhysicsSettings& physics = settings.physics;
  viscosity = physics.viscosity_m2_s != 0 || varies(settings, "physics.viscosity");
  no_slip = viscosity && settings.boundaries.coast == Coast::no_slip;
  quadratic_drag = physics.quadratic_drag != 0 || varies(settings, "physics.quadratic_drag");
  bed_drag = quadratic_drag || physics.linear_drag_m_s != 0 || varies(settings, "physics.linear_drag");
  interface_drag = physics.interface_drag_m_s != 0 || varies(settings, "physics.interface_drag");

  const auto& weather = settings.forcing.weather;
  cyclone = settings.forcing.cyclone.has_value();
  given_weather = weather != Weather<OptionalField>{};
  weather_files = std::ranges::any_of(in_plane_order(weather), [](const OptionalField& field) {
    return field && std::holds_alternative<FileField>(field->source);
  });
  wind = cyclone || weather.tau_x || weather.tau_y || weather.wind_u || weather.wind_v;
  air_pressure = cyclone || weather.pressure;
  open_sides = settings.boundaries.any_open();
  outside = open_sides && settings.boundaries.outside != Flow<OptionalField>{};
  highest_surface = std::ranges::count(settings.output.variables, SnapshotVariable::eta1_max) > 0;
}

void Terms::define_in(Program& program) const {
  program.define("HAS_VISCOSITY", viscosity)
      .define("HAS_NO_SLIP", no_slip)
      .define("HAS_QUADRATIC_DRAG", quadratic_drag)
      .define("HAS_BED_DRAG", bed_drag)
      .define("HAS_INTERFACE_DRAG", interface_drag)
      .define("HAS_WIND", wind)
      .define("HAS_AIR_PRESSURE", air_pressure)
      .define("HAS_OPEN_SIDES", open_sides)
      .define("HAS_OUTSIDE", outside);
}

}  // namespace swsim
