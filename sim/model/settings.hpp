// A config as plain values: checked, in SI units, with its defaults filled in.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/dates.hpp"
#include "sim/model/field_spec.hpp"
#include "sim/model/variables.hpp"

namespace swsim {

struct PlaneSettings {
  int nx = 0;
  int ny = 0;
  double dx_m = 0;
  double dy_m = 0;
  double f0_per_s = 0;
  double beta_per_m_s = 0;
  bool operator==(const PlaneSettings&) const = default;
};

/// By its outer edges, each pair ascending and a whole number of cells apart.
struct SphereSettings {
  std::array<double, 2> lon_deg{};
  std::array<double, 2> lat_deg{};
  double resolution_deg = 0;
  bool operator==(const SphereSettings&) const = default;
};

/// Exactly one of `depth` and `elevation` is present.
struct BathymetrySettings {
  OptionalField depth;
  OptionalField elevation;
  double min_depth_m = 0;
  bool keep_lakes = true;
  bool operator==(const BathymetrySettings&) const = default;
};

struct LayerSettings {
  double upper_thickness_m = 0;
  std::array<double, 2> density_kg_m3{1025, 1027};
  double min_thickness_m = 0;
  bool operator==(const LayerSettings&) const = default;
};

struct PhysicsSettings {
  double gravity_m_s2 = 9.81;
  double viscosity_m2_s = 0;
  double linear_drag_m_s = 0;
  double quadratic_drag = 0;
  double interface_drag_m_s = 0;
  bool operator==(const PhysicsSettings&) const = default;
};

enum class Side { wall, periodic, open };
enum class Coast { free_slip, no_slip };

struct BoundarySettings {
  Side west = Side::wall;
  Side east = Side::wall;
  Side south = Side::wall;
  Side north = Side::wall;
  Coast coast = Coast::free_slip;
  int sponge_width_cells = 16;
  Flow<OptionalField> outside;
  bool inverse_barometer = true;

  bool any_open() const {
    return west == Side::open || east == Side::open || south == Side::open || north == Side::open;
  }
  bool operator==(const BoundarySettings&) const = default;
};

enum class Balance { none, geostrophic };

struct InitialSettings {
  Flow<OptionalField> flow;
  Balance balance = Balance::none;  ///< geostrophic velocities add to those of `flow`
  bool operator==(const InitialSettings&) const = default;
};

/// A place: longitude and latitude in degrees on a sphere, metres from the south-west corner on a plane.
struct Position {
  double x = 0;
  double y = 0;
  bool operator==(const Position&) const = default;
};

struct TrackPoint {
  double time_s = 0;  ///< since the start of the run
  Position centre;
  double max_wind_m_s = 0;
  double central_pressure_pa = 0;
  double max_wind_radius_m = 0;
  bool operator==(const TrackPoint&) const = default;
};

struct CycloneSettings {
  std::vector<TrackPoint> track;  ///< not empty, in rising time
  double shift_x_m = 0;
  double shift_y_m = 0;
  double delay_s = 0;
  double wind_factor = 1;
  std::filesystem::path track_file{};  ///< where `track` was read from, if anywhere; no part of equality
  bool operator==(const CycloneSettings& other) const {
    return track == other.track && shift_x_m == other.shift_x_m && shift_y_m == other.shift_y_m &&
           delay_s == other.delay_s && wind_factor == other.wind_factor;
  }
};

struct ForcingSettings {
  Weather<OptionalField> weather;
  double reference_pressure_pa = 101325;
  std::optional<CycloneSettings> cyclone;
  double ramp_s = 0;
  double interval_s = 600;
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

struct TimeSettings {
  double duration_s = 0;
  std::optional<double> step_s;  ///< absent: auto
  double cfl = 0.8;
  double filter = 0.01;
  Date start = std::chrono::sys_days{std::chrono::year{2000} / 1 / 1};
  bool operator==(const TimeSettings&) const = default;
};

struct Station {
  std::string name;
  Position position;
  bool operator==(const Station&) const = default;
};

enum class OutputFormat { classic, netcdf4 };

/// Intervals stay absent when defaulted, because a resumed run takes those from its checkpoint.
struct OutputSettings {
  std::filesystem::path file;
  std::optional<double> every_s;
  std::vector<SnapshotVariable> variables{SnapshotVariable::eta1, SnapshotVariable::eta2,
                                          SnapshotVariable::u1,   SnapshotVariable::v1,
                                          SnapshotVariable::u2,   SnapshotVariable::v2};
  OutputFormat format = OutputFormat::classic;
  std::optional<double> diagnostics_every_s;
  std::vector<Station> stations;
  std::optional<double> checkpoint_every_s;
  bool operator==(const OutputSettings&) const = default;
};

enum class Distribution { listed, normal, uniform };

struct Variation {
  Distribution distribution = Distribution::listed;
  std::vector<double> values;  ///< SI: one a member, {mean, standard deviation} or {low, high}
  bool operator==(const Variation&) const = default;
};

struct Perturbation {
  double amplitude_m = 0;
  double length_m = 0;
  bool operator==(const Perturbation&) const = default;
};

struct EnsembleSettings {
  int members = 0;
  std::uint64_t seed = 0;
  std::map<std::string, Variation> vary;  ///< by dotted key
  std::optional<Perturbation> perturb_eta1;
  std::optional<Perturbation> perturb_eta2;
  std::map<SnapshotVariable, std::vector<double>> thresholds;
  bool operator==(const EnsembleSettings&) const = default;
};

enum class Precision { float32, float64 };
enum class KernelChoice { automatic, tiled, fused };

struct ComputeSettings {
  std::string device = "auto";
  Precision precision = Precision::float32;
  KernelChoice kernel = KernelChoice::automatic;
  bool operator==(const ComputeSettings&) const = default;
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
  std::optional<SmoothingSettings> smoothing;
  TimeSettings time;
  OutputSettings output;
  std::optional<EnsembleSettings> ensemble;
  ComputeSettings compute;
  bool operator==(const Settings&) const = default;
};

}  // namespace swsim
