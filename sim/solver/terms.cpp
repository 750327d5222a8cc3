#include "sim/solver/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/model/layers.hpp"
#include "sim/model/records.hpp"

namespace swsim {

Terms::Terms(const Settings& settings) {
  const InputSpecs& given = settings.fields;
  layers = settings.layers.count();
  wet_dry = settings.physics.wet_dry;
  split = settings.time.scheme == TimeScheme::split;
  subgrid = settings.bathymetry.needs_survey();
  quadratic_drag = subgrid;  // of weirs
  rain = has_rain(settings);
  given_rain = given[input::rain].has_value();
  rivers = !settings.rivers.empty();
  infiltration = given[input::infiltration].has_value();
  tracers = static_cast<int>(settings.tracers.size());
  reduced_gravity = settings.layers.reduced_gravity;
  sections = !settings.output.sections.empty();
  cyclone = settings.forcing.cyclone.has_value();
  given_weather = given.any(FieldUse::forcing);
  weather_files = std::ranges::any_of(given.given(FieldUse::forcing),
                                      [&](const InputInfo& input) { return given.from_file(input.key); });
  wind =
      cyclone || given[input::tau_x] || given[input::tau_y] || given[input::wind_u] || given[input::wind_v];
  tidal_potential = settings.tides && settings.tides->potential;
  boundary_tide = settings.tides && settings.tides->at_sides();
  air_pressure = has_air_pressure(settings) || tidal_potential;
  open_sides = settings.boundaries.any_open();
  level_sides = settings.boundaries.any(Side::level);
  adapts_step = !settings.time.step_s;
  outside = open_sides && (given.any(FieldUse::outside) || boundary_tide);
  for (std::size_t n = 0; n < friction_keys.size(); ++n) {
    friction_maps |= given.constant(friction_keys.at(n)) ? 0 : 1U << n;
  }
  if (wet_dry) {  // the diagnostics look for it in the first plane
    accumulated.emplace_back("flood_depth_max");
  }
  auto wanted = settings.output.variables;
  if (settings.output.means) {
    std::ranges::copy(settings.output.means->variables, std::back_inserter(wanted));
  }
  for (const auto& variable : wanted) {
    if (info_of(variable).derivation == Derivation::accumulated &&
        std::ranges::count(accumulated, variable) == 0) {
      accumulated.push_back(variable);
    }
  }
  include(settings);
}

void Terms::include(const Settings& member) {
  smagorinsky |= member.physics.smagorinsky != 0;
  viscosity |= smagorinsky || member.physics.viscosity_m2_s != 0;
  no_slip = viscosity && member.boundaries.coast == Coast::no_slip;
  manning |= member.fields.constant(friction_keys[records::MANNING_DRAG]) != 0;
  quadratic_drag |= manning || member.fields.constant(friction_keys[records::QUADRATIC_DRAG]) != 0;
  const bool rough = member.fields.constant(input::roughness_drag) != 0;
  friction_maps |= rough ? 1U << records::LINEAR_DRAG : 0;
  bed_drag |= rough || quadratic_drag || member.fields.constant(friction_keys[records::LINEAR_DRAG]) != 0;
  interface_drag |= member.physics.interface_drag_m_s != 0;
  later_rise |= member.forcing.background_change_m != 0 ||
                (member.forcing.cyclone && member.forcing.cyclone->later_rise_m != 0);
  entrainment |= has_entrainment(member);
  dilution |= member.mixing.bottom_richardson > 0;
  for (const TracerSettings& tracer : member.tracers) {
    most_diffusivity_m2_s = std::max(most_diffusivity_m2_s, tracer.diffusivity_m2_s);
  }
}

void Terms::define_in(Program& program) const {
  program.define("SPLIT", split)
      .define("HAS_VISCOSITY", viscosity)
      .define("HAS_SMAGORINSKY", smagorinsky)
      .define("HAS_MANNING", manning)
      .define("FRICTION_MAPS", friction_maps)
      .define("FRICTION_PLANES", friction_planes())
      .define("HAS_NO_SLIP", no_slip)
      .define("HAS_QUADRATIC_DRAG", quadratic_drag)
      .define("HAS_BED_DRAG", bed_drag)
      .define("HAS_INTERFACE_DRAG", interface_drag)
      .define("HAS_WIND", wind)
      .define("HAS_AIR_PRESSURE", air_pressure)
      .define("HAS_OPEN_SIDES", open_sides)
      .define("HAS_LEVEL_SIDES", level_sides)
      .define("HAS_INTERNAL_ZONE", internal_zone())
      .define("HAS_OUTSIDE", outside)
      .define("HAS_LATER_RISE", later_rise)
      .define("HAS_SECTIONS", sections)
      .define("HAS_TRACERS", tracers > 0)
      .define("HAS_DILUTION", dilution);
  define_budget_in(program);
  define_accumulated_in(program);
}

void Terms::define_budget_in(Program& program) const {
  const auto entries = budget_entries();
  program.define("BUDGET_ENTRIES", entries.size());
  for (const auto& [macro, name] : {std::pair{"RAIN_ENTRY", "rain"},
                                    {"RIVER_ENTRY", "rivers"},
                                    {"INFILTRATION_ENTRY", "infiltration"},
                                    {"SIDES_ENTRY", "sides"}}) {
    const auto entry = std::ranges::find(entries, name);
    program.define(macro, entry == entries.end() ? -1 : entry - entries.begin());
  }
}

void Terms::define_accumulated_in(Program& program) const {
  std::string& each = program.define("ACCUMULATED_PLANES", accumulated.size()).macros["EACH_ACCUMULATED(F)"];
  for (std::size_t plane = 0; plane < accumulated.size(); ++plane) {
    each += fmt::format("F({}, {}) ", accumulated[plane], plane);
  }
}

int Terms::accumulated_plane(std::string_view variable) const {
  const auto found = std::ranges::find(accumulated, variable);
  return found == accumulated.end() ? -1 : static_cast<int>(found - accumulated.begin());
}

int Terms::friction_planes() const { return 2 * std::popcount(friction_maps); }

int Terms::sponge_planes() const { return open_sides ? (internal_zone() ? 2 : 1) * records::RATE_PLANES : 0; }

int Terms::weather_planes() const {
  return has_sources() ? records::SOURCE_WEATHER_PLANES : records::AIR_WEATHER_PLANES;
}

std::vector<std::string> Terms::budget_entries() const {
  std::vector<std::string> entries;
  for (const auto& [has, name] : {std::pair{rain, "rain"},
                                  {rivers, "rivers"},
                                  {infiltration, "infiltration"},
                                  {open_sides && has_sources(), "sides"}}) {
    if (has) {
      entries.emplace_back(name);
    }
  }
  return entries;
}

int Terms::wave_planes() const {
  if (!split) {
    return 0;
  }
  return (open_sides ? records::OPEN_WAVE_PLANES : records::CLOSED_WAVE_PLANES) +
         (subgrid ? records::NARROWS_PLANES : 0);
}

bool has_lower_layer(const Member& member) {
  const LayerSettings& layers = member.settings.layers;
  return member.settings.physics.wet_dry
             ? layers.count() == 2
             : rest_thickness_m(std::ranges::max(member.inputs->bed()->depth_m), layers)[1] > 0;
}

}  // namespace swsim
