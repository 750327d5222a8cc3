#include "sim/solver/terms.hpp"

#include <algorithm>

namespace swsim {

Terms::Terms(const Settings& settings) {
  const InputSpecs& given = settings.fields;
  cyclone = settings.forcing.cyclone.has_value();
  given_weather = given.any(FieldUse::forcing);
  weather_files = std::ranges::any_of(given.given(FieldUse::forcing),
                                      [&](const InputInfo& input) { return given.from_file(input.key); });
  wind = cyclone || given["forcing.tau_x"] || given["forcing.tau_y"] || given["forcing.wind_u"] ||
         given["forcing.wind_v"];
  air_pressure = cyclone || given["forcing.pressure"];
  open_sides = settings.boundaries.any_open();
  outside = open_sides && given.any(FieldUse::outside);
  highest_surface = std::ranges::count(settings.output.variables, "eta1_max") > 0;
  include(settings);
}

void Terms::include(const Settings& member) {
  viscosity |= member.physics.viscosity_m2_s != 0;
  no_slip = viscosity && member.boundaries.coast == Coast::no_slip;
  quadratic_drag |= member.fields.constant("physics.quadratic_drag") != 0;
  bed_drag |= quadratic_drag || member.fields.constant("physics.linear_drag") != 0;
  interface_drag |= member.physics.interface_drag_m_s != 0;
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
