// The `mixing` and `tracers` sections of a config, and `layers.profile`.
#pragma once

#include <array>

#include "sim/model/settings/field_spec.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// Its FIELDs are rows of the input table.
struct MixingSettings {
  std::optional<double> every_s{};  ///< absent: auto
  double richardson = 0;            ///< shear entrains into the upper layer below this
  double bottom_richardson = 0;
  double stirring = 0;
  bool operator==(const MixingSettings&) const = default;
};

/// For the upper and the lower layer.
using LayerFields = std::array<OptionalField, 2>;

struct TracerSettings {
  std::string name;
  std::string units = "1";
  LayerFields initial{};
  LayerFields outside{};  ///< absent: the initial value
  LayerFields source{};   ///< a second
  LayerFields decay{};    ///< 1/s
  OptionalField surface_flux{};
  OptionalField piston{};
  double diffusivity_m2_s = 0;
  double lapse_per_m = 0;
  double buoyancy_m_s2 = 0;  ///< for each unit
  /// In rain, and in a river that does not say. Absent: that of the water which they fall on.
  std::optional<double> fresh = 0;
  bool operator==(const TracerSettings&) const = default;
};

/// What two layers were fitted to. A resolved config holds the layers themselves, so it is no part of
/// equality.
struct FittedProfile {
  struct Level {
    double depth_m, temperature_c, salinity;
  };

  std::vector<std::filesystem::path> files{};  ///< absolute, and perhaps with wildcards
  std::optional<Position> place{};             ///< in degrees
  std::optional<double> depth_m{};             ///< of the sea that the layers are to fill
  std::vector<Level> levels{};                 ///< from the top
  bool is_potential_temperature = false;
  bool operator==(const FittedProfile& /*other*/) const { return true; }
};

}  // namespace swsim
