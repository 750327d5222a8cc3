// The `tides` section of a config.
#pragma once

#include <array>
#include <map>

#include "sim/model/settings/field_spec.hpp"

namespace swsim {

/// What a tide is given for: the surface's height, and the eastward and northward current of the whole
/// column.
enum TidalQuantity { tidal_height, tidal_u, tidal_v };
inline constexpr std::array tidal_quantities{tidal_height, tidal_u, tidal_v};
/// What stands before "amplitude" and "phase" in the keys of each.
inline constexpr std::array<const char*, 3> tidal_key_prefixes{"", "u_", "v_"};

/// Both are given, or neither.
struct HarmonicSpec {
  OptionalField amplitude;
  OptionalField phase;  ///< the Greenwich lag, in degrees
  bool operator==(const HarmonicSpec&) const = default;
};

struct TideSettings {
  std::vector<std::string> constituents;  ///< as the table of constituents spells them
  bool potential = false;
  double self_attraction = 0;
  bool compensates_weather = false;  ///< weakens it by as much as self-attraction would raise its surge
  double ramp_s = 0;                 ///< of the tide alone
  std::vector<std::filesystem::path> atlas;                     ///< absolute, and perhaps with wildcards
  std::map<std::string, std::array<HarmonicSpec, 3>> boundary;  ///< by constituent, then by TidalQuantity

  bool at_sides() const { return !atlas.empty() || !boundary.empty(); }
  bool operator==(const TideSettings&) const = default;
};

}  // namespace swsim
