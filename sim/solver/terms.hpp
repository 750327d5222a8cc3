#pragma once

#include "sim/device/queue.hpp"
#include "sim/model/member.hpp"

namespace swsim {

/// The bed's friction, as Physics.bed_friction is indexed.
inline constexpr std::array<std::string_view, 3> friction_keys{input::linear_drag, input::quadratic_drag,
                                                               input::manning};

/// Which parts of the equations a run needs. The others are compiled out, and get no memory.
struct Terms {
  explicit Terms(const Settings& settings);

  /// Turns on what another member of the ensemble needs. All members get the same kernels, so that none
  /// depends on its batch.
  void include(const Settings& member);

  /// Sets the macros that kernels/physics and kernels/step ask for.
  void define_in(Program& program) const;
  /// Those that number the entries of the budget.
  void define_budget_in(Program& program) const;
  /// Those of kernels/observe/accumulation.cl alone.
  void define_accumulated_in(Program& program) const;

  /// Of a time level: eta, U and V for each layer.
  int level_planes() const { return 3 * layers; }
  /// -1 for a variable that the steps do not accumulate.
  int accumulated_plane(std::string_view variable) const;
  /// Two for each coefficient that is a map.
  int friction_planes() const;

  /// Whether level sides have zones that absorb internal waves.
  bool internal_zone() const { return level_sides && layers == 2; }
  int sponge_planes() const;
  int weather_planes() const;
  bool has_sources() const { return rain || rivers || infiltration; }
  /// The names of the entries of the volume budget that the run has. A run without sources has none.
  std::vector<std::string> budget_entries() const;
  /// Of the surface waves in a split step, or 0.
  int wave_planes() const;

  int layers;
  bool wet_dry;
  bool split;
  bool subgrid;  ///< or levees
  bool rain;
  bool given_rain;
  bool rivers;
  bool infiltration;
  bool sections;
  int tracers;
  bool reduced_gravity;
  bool entrainment = false;
  bool later_rise = false;  ///< of the sea outside
  bool dilution = false;    ///< of a bottom current
  double most_diffusivity_m2_s = 0;
  bool viscosity = false;
  bool smagorinsky = false;
  bool no_slip = false;
  bool manning = false;
  bool quadratic_drag = false;
  bool bed_drag = false;
  unsigned friction_maps = 0;  ///< a bit for each of `friction_keys` that differs from place to place
  bool interface_drag = false;
  bool cyclone;
  bool weather_files;
  bool given_weather;
  bool wind;
  bool tidal_potential;
  bool boundary_tide;
  bool air_pressure;  ///< or the tidal potential, which acts as one
  bool open_sides;
  bool outside;
  bool level_sides;
  bool adapts_step;  ///< whether a member whose step turns out too long goes on with a shorter one
  std::vector<SnapshotVariable> accumulated;
};

/// Whether a lower layer exists anywhere, or could come to.
bool has_lower_layer(const Member& member);

}  // namespace swsim
