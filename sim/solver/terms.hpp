#pragma once

#include "sim/device/queue.hpp"
#include "sim/model/settings.hpp"

namespace swsim {

/// Which parts of the equations a run needs. The others are compiled out, and get no memory.
struct Terms {
  explicit Terms(const Settings& settings);

  /// Turns on what another member of the ensemble needs. All members get the same kernels, so that none
  /// depends on its batch.
  void include(const Settings& member);

  /// Sets the macros that kernels/physics and kernels/step ask for.
  void define_in(Program& program) const;

  bool viscosity = false;
  bool no_slip = false;
  bool quadratic_drag = false;
  bool bed_drag = false;
  bool interface_drag = false;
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
