// The keys that the table of input fields declares.
#include "sim/config/keys/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {
namespace {

Value input_value(OptionalField& spec, const InputInfo& input) {
  using enum Dimension;
  constexpr std::array dimensions{length, speed, pressure, pressure, none, speed, time};  // by FieldUnit
  Value value = field(spec, dimensions.at(static_cast<std::size_t>(input.unit)),
                      may_vary(input.use) ? Timing::varying : Timing::fixed);
  if (input.use != FieldUse::friction && input.unit != FieldUnit::water_flux) {
    return value;
  }
  value.measure.range = not_negative;
  return then(value, [&spec, measure = value.measure](const Node&, const Place&) {
    if (const auto* const number = spec ? std::get_if<double>(&spec->source) : nullptr) {
      check_range(*number, measure);
    }
  });
}

}  // namespace

Keys input_keys(InputSpecs& fields, std::string_view prefix) {
  Keys keys;
  for (const InputInfo& input : input_table()) {
    if (input.key.starts_with(prefix)) {
      const bool zero_by_default = input.use == FieldUse::initial || input.use == FieldUse::outside;
      keys.push_back({std::string(input.key.substr(prefix.size())), input_value(fields[input.key], input),
                      std::string(input.meaning),
                      zero_by_default               ? "0"
                      : input.key == input::manning ? chosen
                                                    : ""});
    }
  }
  return keys;
}

}  // namespace swsim::config
