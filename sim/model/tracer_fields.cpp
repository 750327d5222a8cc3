#include "sim/model/tracer_fields.hpp"

namespace swsim {

std::string tracer_key(const TracerSettings& tracer, std::string_view name,
                       std::optional<std::size_t> layer) {
  return "tracers." + tracer.name + '.' + std::string(name) +
         (!layer        ? ""
          : layer == 0U ? ".upper"
                        : ".lower");
}

std::vector<TracerField> tracer_fields(const Settings& settings) {
  std::vector<TracerField> fields;
  for (const TracerSettings& tracer : settings.tracers) {
    const auto add = [&](std::string_view name, std::optional<std::size_t> layer, const OptionalField& spec) {
      if (spec) {
        fields.push_back({tracer_key(tracer, name, layer),
                          name == "initial" ? FieldUse::steady : FieldUse::mixing,
                          name == "piston" ? FieldUnit::speed : FieldUnit::none,
                          static_cast<int>(layer.value_or(0)), &*spec});
      }
    };
    for (std::size_t layer = 0; layer < (settings.layers.is_stratified() ? 2U : 1U); ++layer) {
      add("initial", layer, tracer.initial.at(layer));
      add("outside", layer, tracer.outside.at(layer));
      add("source", layer, tracer.source.at(layer));
      add("decay", layer, tracer.decay.at(layer));
    }
    add("surface_flux", {}, tracer.surface_flux);
    add("piston", {}, tracer.piston);
  }
  return fields;
}

}  // namespace swsim
