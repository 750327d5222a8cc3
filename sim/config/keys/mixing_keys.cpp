// The `mixing` and `tracers` sections.
#include <algorithm>

#include "sim/config/dotted_key.hpp"
#include "sim/config/keys/field_keys.hpp"
#include "sim/config/keys/named_sections.hpp"
#include "sim/config/schema.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

constexpr std::size_t max_tracers = 100;

/// One FIELD for both layers, or {upper: FIELD, lower: FIELD}.
Value layer_fields(LayerFields& fields, Timing timing) {
  const Value upper = field(fields[0], Dimension::none, timing);
  Value value =
      section({{layer_names[0], upper, ""}, {layer_names[1], field(fields[1], Dimension::none, timing), ""}});
  value.type = "FIELD, or one for upper and one for lower";
  value.read = [&fields, upper, by_layer = value.read](const Node& node, const Place& place) {
    if (node.find(layer_names[0]) != nullptr || node.find(layer_names[1]) != nullptr) {
      by_layer(node, place);
    } else {
      upper.read(node, place);
      fields[1] = fields[0];
    }
  };
  return value;
}

Value fresh_value(std::optional<double>& fresh) {
  return {"number, or same",
          [&fresh](const Node& node, const Place&) {
            fresh = lower_case(node.text) == "same" ? std::nullopt : std::optional(read_number(node, {}));
          },
          [&fresh] { return fresh ? number_node(*fresh) : word_node("same"); }};
}

void check_tracer_name(const std::string& name) {
  if (!is_letter(name[0]) || !std::ranges::all_of(name, is_name_character)) {
    throw InputError("a tracer's name starts with a letter and holds only a-z, A-Z, digits and _; rename it");
  }
  const auto is_taken = [&](const VariableInfo& variable) { return variable.name == name + '1'; };
  if (std::ranges::any_of(snapshot_variables(), is_taken) ||
      is_one_of(name, {"eke", "flux", "volume", "min_thickness"})) {
    throw InputError("the output has a variable {}1 already; rename the tracer", name);
  }
}

Value tracer_section(TracerSettings& tracer) {
  const Value keys = section({
      {"initial", layer_fields(tracer.initial, Timing::fixed), "its first value", "0, or a parent run's"},
      {"outside", layer_fields(tracer.outside, Timing::varying), "in water that enters through a side",
       "initial, or a parent run's"},
      {"rain", fresh_value(tracer.fresh),
       "in rain, and in rivers that give none; same is that of the water they join",
       "0, or same for a temperature"},
      {"units", free_text(tracer.units), "copied into the output"},
      {"diffusivity", number(tracer.diffusivity_m2_s, {Dimension::none, not_negative}), "horizontal, m²/s"},
      {"source", layer_fields(tracer.source, Timing::varying), "its gain a second; 1 gives an age", "0"},
      {"decay", layer_fields(tracer.decay, Timing::varying),
       "1/s; with a source of c times this, it restores to c", "0"},
      {"surface_flux", field(tracer.surface_flux, Dimension::none, Timing::varying),
       "downward, in its units times m/s", "0"},
      {"piston", field(tracer.piston, Dimension::speed, Timing::varying),
       "velocity of its loss to the air; with a surface_flux of c times this, it restores to c", "0"},
      {"lapse", number(tracer.lapse_per_m, {}),
       "its fall for each metre under the interface, where the lower value then lies"},
      {"buoyancy", number(tracer.buoyancy_m_s2, {}),
       "m/s² for each unit, such as 0.003 for °C; entrainment then works against this, not the densities"},
  });
  return then(keys, [&tracer](const Node& node, const Place&) {
    check_tracer_name(tracer.name);
    const std::string units = lower_case(tracer.units);
    const bool is_temperature = tracer.lapse_per_m != 0 || tracer.buoyancy_m_s2 > 0 ||
                                lower_case(tracer.name) == "sst" || is_one_of(units, {"k", "c", "kelvin"}) ||
                                holds_any(units, {"°", "deg", "celsius"}) ||
                                lower_case(tracer.name).starts_with("temp");
    if (node.find("rain") == nullptr && is_temperature) {
      tracer.fresh.reset();
    }
  });
}

}  // namespace

Value mixing_section(Settings& settings) {
  MixingSettings& mixing = settings.mixing;
  return section(
      Keys{{"every", number_or_auto(mixing.every_s, positive_time),
            "time between steps of mixing; auto is that in which time.max_speed crosses half a cell, at most "
            "15 min"},
           {"richardson", number(mixing.richardson, {Dimension::none, {0, 10}}),
            "a faster upper layer entrains below this bulk Richardson number", chosen},
           {"bottom_richardson", number(mixing.bottom_richardson, {Dimension::none, {0, 10}}),
            "the same for a faster lower layer; 0.25 suits overflows. It needs a tracer with buoyancy"},
           {"stirring", number(mixing.stirring, {Dimension::none, {0, 100}}),
            "the share of the wind's u*³ that lifts water; 1.25 is common"}} +
      input_keys(settings.fields, "mixing."));
}

Value tracers_section(Settings& settings) {
  return then(named_sections(settings.tracers, tracer_section), [&settings](const Node&, const Place&) {
    if (settings.tracers.size() > max_tracers) {
      throw InputError("{} tracers are over the limit of {}", settings.tracers.size(), max_tracers);
    }
  });
}

void check_mixing(const Settings& settings, Problems& problems) {
  const LayerSettings& layers = settings.layers;
  const auto any_tracer = [&](double TracerSettings::*number) {
    return std::ranges::any_of(settings.tracers,
                               [&](const TracerSettings& tracer) { return tracer.*number != 0; });
  };
  if (!problems.clear_of({"layers", "mixing", "tracers"})) {
    return;
  }
  if (!layers.is_stratified() && has_entrainment(settings)) {
    problems.add("mixing", "water can pass only between two layers; add `layers`, or remove this");
  }
  if (!layers.is_stratified() &&
      (any_tracer(&TracerSettings::lapse_per_m) || any_tracer(&TracerSettings::buoyancy_m_s2))) {
    problems.add("tracers", "lapse and buoyancy act at the interface; add `layers`, or remove them");
  }
  if (settings.mixing.bottom_richardson > 0 &&
      (layers.reduced_gravity || !any_tracer(&TracerSettings::buoyancy_m_s2))) {
    problems.add(
        "mixing.bottom_richardson",
        "needs a lower layer that moves, and a tracer with `buoyancy` by which the current is diluted");
  }
  if (settings.fields[input::restoring_target] && !settings.fields[input::restoring_time]) {
    problems.add("mixing.target", "has no effect without mixing.restoring_time; add that");
  }
}

}  // namespace swsim::config
