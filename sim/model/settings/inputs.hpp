// The table of input fields: each key of a config that holds a FIELD, apart from the bathymetry.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/model/flow.hpp"
#include "sim/model/settings/field_spec.hpp"

namespace swsim {

/// What a field is for, which decides how its gaps and times are treated.
enum class FieldUse {
  bathymetry,
  friction,  ///< a steady coefficient: never negative, and 0 unless given
  steady,    ///< any other that is fixed in time, and absent unless given
  initial,
  outside,
  forcing,
  mixing  ///< sampled at each step of mixing
};
enum class FieldUnit { length, speed, stress, pressure, none, water_flux, time };

inline bool may_vary(FieldUse use) {
  return use == FieldUse::outside || use == FieldUse::forcing || use == FieldUse::mixing;
}

/// The names by which code asks for a row of the table.
namespace input {
inline constexpr std::string_view linear_drag = "physics.linear_drag",
                                  quadratic_drag = "physics.quadratic_drag", manning = "physics.manning",
                                  roughness_drag = "physics.roughness_drag", tau_x = "forcing.tau_x",
                                  tau_y = "forcing.tau_y", wind_u = "forcing.wind_u",
                                  wind_v = "forcing.wind_v", pressure = "forcing.pressure",
                                  rain = "forcing.rain", infiltration = "physics.infiltration",
                                  upwelling = "mixing.velocity", restoring_time = "mixing.restoring_time",
                                  restoring_target = "mixing.target";
inline constexpr Flow<std::string_view> initial{"initial.eta1", "initial.eta2", "initial.u1",
                                                "initial.v1",   "initial.u2",   "initial.v2"};
inline constexpr Flow<std::string_view> outside{"boundaries.outside.eta1", "boundaries.outside.eta2",
                                                "boundaries.outside.u1",   "boundaries.outside.v1",
                                                "boundaries.outside.u2",   "boundaries.outside.v2"};
}  // namespace input

struct InputInfo {
  std::string_view key;  ///< dotted
  FieldUse use;
  FieldUnit unit;
  std::string_view meaning;
  int layer = 0;  ///< 0 upper, 1 lower: the field matters where this layer exists
};

std::span<const InputInfo> input_table();

/// Throws std::out_of_range for a key that is not in the table.
std::size_t input_index(std::string_view key);

/// What a config gives for each row of the table.
class InputSpecs {
 public:
  InputSpecs();

  OptionalField& operator[](std::string_view key) { return specs_[input_index(key)]; }
  const OptionalField& operator[](std::string_view key) const { return specs_[input_index(key)]; }

  /// The rows of one use that the config gives.
  std::vector<InputInfo> given(FieldUse use) const;
  bool any(FieldUse use) const { return !given(use).empty(); }
  bool from_file(std::string_view key) const;
  /// The value of a field that is one number everywhere and always. A field that is not given is 0.
  std::optional<double> constant(std::string_view key) const;

  bool operator==(const InputSpecs&) const = default;

 private:
  std::vector<OptionalField> specs_;
};

}  // namespace swsim
