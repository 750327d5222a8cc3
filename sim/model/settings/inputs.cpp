#include "sim/model/settings/inputs.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace swsim {

std::span<const InputInfo> input_table() {
  using enum FieldUse;
  using enum FieldUnit;
  static constexpr auto table = std::to_array<InputInfo>({
      {input::linear_drag, friction, speed, "on the layer that touches the bed"},
      {input::quadratic_drag, friction, none, "on the same layer; 0.0025 is common"},
      {input::manning, friction, none,
       "Manning's n, s/m^(1/3), a drag that grows in shallow water; 0.025 is common"},
      {input::roughness_drag, friction, none,
       "N, 1/s, in the linear drag πN h²/(10 km), where h is the RMS roughness of the relief within a cell"},
      {input::infiltration, steady, water_flux, "how fast ground that is dry at rest soaks up water"},
      {input::initial.eta1, initial, length, "height of the surface"},
      {input::initial.eta2, initial, length, "height of the interface above its rest", 1},
      {input::initial.u1, initial, speed, "eastward velocity of the upper layer"},
      {input::initial.v1, initial, speed, "northward velocity of the upper layer"},
      {input::initial.u2, initial, speed, "eastward velocity of the lower layer", 1},
      {input::initial.v2, initial, speed, "northward velocity of the lower layer", 1},
      {input::tau_x, forcing, stress, "eastward stress, N/m²"},
      {input::tau_y, forcing, stress, "northward stress, N/m²"},
      {input::wind_u, forcing, speed, "eastward wind at 10 m"},
      {input::wind_v, forcing, speed, "northward wind at 10 m"},
      {input::pressure, forcing, pressure,
       "air pressure; taken as an anomaly if its mean is under half the reference"},
      {input::rain, forcing, water_flux, "as a rate, or in a file as accumulated depths; no ramp acts on it"},
      {input::upwelling, mixing, speed, "at which water passes from the lower layer to the upper"},
      {input::restoring_time, mixing, time,
       "in which the interface returns to target by exchanging water; 0 for never"},
      {input::restoring_target, mixing, length, "height above its rest to which the interface returns"},
      {input::outside.eta1, outside, length, "height of the surface"},
      {input::outside.eta2, outside, length, "height of the interface above its rest", 1},
      {input::outside.u1, outside, speed, "eastward velocity of the upper layer"},
      {input::outside.v1, outside, speed, "northward velocity of the upper layer"},
      {input::outside.u2, outside, speed, "eastward velocity of the lower layer", 1},
      {input::outside.v2, outside, speed, "northward velocity of the lower layer", 1},
  });
  return table;
}

std::size_t input_index(std::string_view key) {
  const auto table = input_table();
  const auto row = std::ranges::find(table, key, &InputInfo::key);
  if (row == table.end()) {
    throw std::out_of_range("no input is called " + std::string(key));
  }
  return row - table.begin();
}

InputSpecs::InputSpecs() {
  for (const InputInfo& input : input_table()) {
    if (OptionalField& spec = specs_.emplace_back(); input.use == FieldUse::friction) {
      spec.emplace();
    }
  }
}

std::vector<InputInfo> InputSpecs::given(FieldUse use) const {
  std::vector<InputInfo> rows;
  std::ranges::copy_if(input_table(), std::back_inserter(rows),
                       [&](const InputInfo& input) { return input.use == use && (*this)[input.key]; });
  return rows;
}

bool InputSpecs::from_file(std::string_view key) const {
  const OptionalField& spec = (*this)[key];
  return spec && std::holds_alternative<FileField>(spec->source);
}

std::optional<double> InputSpecs::constant(std::string_view key) const {
  const OptionalField& spec = (*this)[key];
  if (!spec) {
    return 0;
  }
  const auto* const number = std::get_if<double>(&spec->source);
  return number != nullptr && !spec->smooth ? std::optional(*number) : std::nullopt;
}

}  // namespace swsim
