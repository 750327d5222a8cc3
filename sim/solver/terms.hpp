#pragma once

#include "sim/device/queue.hpp"
#include "sim/model/settings.hpp"

namespace swsim {

/// Which parts of the equations a run needs. The others are compiled out, and get no memory.
/// All members of an ensemble have the same, so that none depends on its batch.
struct Terms {
  explicit Terms(const Settings& settings);

  /// Sets the macros that kernels/physics and kernels/step ask for.
  void define_in(Program& program) const;

  bool viscosity;
  bool no_slip;
  bool quadratic_drag;
  bool bed_drag;
  bool interface_drag;
  bool cyclone;
  bool weather_files;
  bool given_weather;
  bool wind;
  bool air_pressure;
  bool open_sides;
  bool outside;
  bool highest_surface;
};

}  // namespace swsim
