// A config as plain values: checked, in SI units, with its defaults filled in.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/dates.hpp"
#include "sim/model/settings/bathymetry_settings.hpp"
#include "sim/model/settings/cyclone_settings.hpp"
#include "sim/model/settings/drifter_settings.hpp"
#include "sim/model/settings/earthquake_settings.hpp"
#include "sim/model/settings/ensemble_settings.hpp"
#include "sim/model/settings/grid_settings.hpp"
#include "sim/model/settings/inputs.hpp"
#include "sim/model/settings/mixing_settings.hpp"
#include "sim/model/settings/output_settings.hpp"
#include "sim/model/settings/river_settings.hpp"
#include "sim/model/settings/tide_settings.hpp"

namespace swsim {

struct LayerSettings {
  double upper_thickness_m = std::numeric_limits<double>::infinity();  ///< infinite with one layer
  std::array<double, 2> density_kg_m3{1025, 1027};
  double min_thickness_m = 0;  ///< 0 with one layer, and with wetting and drying

  bool reduced_gravity = false;  ///< the lower layer is infinitely deep, and at rest
  FittedProfile profile{};

  /// Of those that move.
  int count() const { return std::isinf(upper_thickness_m) || reduced_gravity ? 1 : 2; }
  /// Whether there is an interface, and water beneath it.
  bool is_stratified() const { return !std::isinf(upper_thickness_m); }
  bool operator==(const LayerSettings&) const = default;
};

struct PhysicsSettings {
  double gravity_m_s2 = 9.81;
  double viscosity_m2_s = 0;
  double interface_drag_m_s = 0;
  double smagorinsky = 0;
  bool wet_dry = false;
  double dry_thickness_m = 0.01;
  double calm_depth_m = 1;
  double stress_depth_m = 10;
  double max_flood_height_m = 100;
  bool operator==(const PhysicsSettings&) const = default;
};

enum class Side { wall, periodic, open, level };
/// Whether water crosses the side, to and from the sea outside.
inline bool meets_outside(Side side) { return side == Side::open || side == Side::level; }

enum class Coast { free_slip, no_slip };

struct BoundarySettings {
  Side west = Side::wall;
  Side east = Side::wall;
  Side south = Side::wall;
  Side north = Side::wall;
  Coast coast = Coast::free_slip;
  int sponge_width_cells = 16;
  bool inverse_barometer = true;
  bool ramp_outside = true;
  int level_width_cells =
      1;  ///< of the zone inside a level side, which is wider if it must absorb internal waves

  std::array<Side, 4> sides() const { return {west, east, south, north}; }
  bool any(Side kind) const { return west == kind || east == kind || south == kind || north == kind; }
  bool any_open() const { return any(Side::open) || any(Side::level); }
  bool operator==(const BoundarySettings&) const = default;
};

enum class Balance { none, geostrophic };

struct InitialSettings {
  Balance balance = Balance::none;  ///< geostrophic velocities add to those that are given
  bool operator==(const InitialSettings&) const = default;
};

/// The height at which the sea starts, and stays outside.
struct BackgroundLevel {
  double level_m = 0;

  // No part of equality:
  double in_initial_m = 0;  ///< how much of it the first surface holds already, since another run wrote that
  double in_outside_m = 0;
  std::filesystem::path gauges{};  ///< from which it was taken, if from any
  std::string note{};              ///< on their readings

  bool operator==(const BackgroundLevel& other) const { return level_m == other.level_m; }
};

struct ForcingSettings {
  double max_wind_drag = 0.0025;
  double reference_pressure_pa = 101325;
  std::optional<CycloneSettings> cyclone;
  double ramp_s = 0;
  std::optional<Date> ramp_start;  ///< absent: the start of the run
  double interval_s = 600;
  BackgroundLevel background{};
  double background_change_m = 0;  ///< the part of it that the sea outside gains in six hours
  double background_change_after_s = 0;
  bool operator==(const ForcingSettings&) const = default;
};

struct SmoothingSettings {
  double every_s = 0;
  FilterSpec filter;
  double strength = 1;
  bool eta1 = false;
  bool eta2 = true;
  bool velocity = true;
  bool operator==(const SmoothingSettings&) const = default;
};

enum class TimeScheme { leapfrog, split };

struct TimeSettings {
  TimeScheme scheme = TimeScheme::leapfrog;
  double duration_s = 0;
  std::optional<double> step_s;  ///< absent: auto
  double cfl = 0.8;
  double filter = 0.01;
  std::optional<double> max_speed_m_s;  ///< absent: auto
  Date start = std::chrono::sys_days{std::chrono::year{2000} / 1 / 1};
  bool operator==(const TimeSettings&) const = default;
};

enum class Precision { float32, float64 };
enum class KernelChoice { automatic, tiled, fused };

struct ComputeSettings {
  std::string device = "auto";
  Precision precision = Precision::float32;
  KernelChoice kernel = KernelChoice::automatic;
  std::optional<int> slabs{};
  bool operator==(const ComputeSettings&) const = default;
};

/// The dotted keys that a config gives, as against those that it leaves to defaults. No part of equality.
struct GivenKeys : std::set<std::string, std::less<>> {
  bool operator==(const GivenKeys& /*other*/) const { return true; }
};

struct Settings {
  std::string title;
  std::map<std::string, double> parameters;
  std::variant<PlaneSettings, SphereSettings> grid;
  BathymetrySettings bathymetry;
  LayerSettings layers;
  PhysicsSettings physics;
  BoundarySettings boundaries;
  InitialSettings initial;
  ForcingSettings forcing;
  std::vector<River> rivers{};
  MixingSettings mixing;
  std::vector<TracerSettings> tracers{};
  std::optional<TideSettings> tides;
  std::optional<EarthquakeSettings> earthquake;
  std::optional<SmoothingSettings> smoothing;
  TimeSettings time;
  std::vector<DrifterRelease> drifters{};
  OutputSettings output;
  std::optional<EnsembleSettings> ensemble;
  ComputeSettings compute;
  InputSpecs fields;  ///< of all sections but the bathymetry
  GivenKeys given;
  bool operator==(const Settings&) const = default;
};

/// With reduced gravity, the interface gives that too.
inline bool has_first_surface(const Settings& settings) {
  return settings.fields[input::initial.eta1] ||
         (settings.layers.reduced_gravity && settings.fields[input::initial.eta2]);
}

/// Rather than only its stress, or no wind at all.
inline bool has_wind_at_10_m(const Settings& settings) {
  return settings.forcing.cyclone || settings.fields[input::wind_u] || settings.fields[input::wind_v];
}

inline bool has_weather(const Settings& settings) {
  return settings.forcing.cyclone || settings.fields.any(FieldUse::forcing);
}

inline bool has_rain(const Settings& settings) {
  return settings.fields[input::rain] || (settings.forcing.cyclone && settings.forcing.cyclone->rains);
}

/// Whether water comes or goes inside the grid.
inline bool has_sources(const Settings& settings) {
  return has_rain(settings) || !settings.rivers.empty() || settings.fields[input::infiltration];
}

inline bool has_entrainment(const Settings& settings) {
  const MixingSettings& mixing = settings.mixing;
  return mixing.richardson > 0 || mixing.bottom_richardson > 0 || mixing.stirring > 0 ||
         settings.fields.any(FieldUse::mixing);
}

/// A cyclone, or the weather of an analysis or a forecast.
inline bool has_storm(const Settings& settings) {
  const auto follows_file = [&](std::string_view key) {
    return settings.fields.from_file(key) &&
           std::get<FileField>(settings.fields[key]->source).time == TimeChoice::follow;
  };
  return settings.forcing.cyclone || settings.fields.from_file(input::pressure) ||
         follows_file(input::wind_u) || follows_file(input::wind_v);
}

/// How long the ramps have run at the start.
inline double time_ramped_s(const Settings& settings) {
  return std::chrono::duration<double>(settings.time.start -
                                       settings.forcing.ramp_start.value_or(settings.time.start))
      .count();
}

/// Whether the first state and the outside are another model's, whose currents know nothing of these shores.
inline bool is_nest(const Settings& settings) { return settings.fields.from_file(input::outside.u1); }

inline bool has_air_pressure(const Settings& settings) {
  return (settings.forcing.cyclone || settings.fields[input::pressure]) && !settings.layers.reduced_gravity;
}

}  // namespace swsim
