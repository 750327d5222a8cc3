#include "sim/config/schema.hpp"

#include <algorithm>

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/nesting.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {
namespace {

Value time_section(TimeSettings& time) {
  constexpr double ten_thousand_years_s = 1e4 * 365 * 86400;
  return section({
      {"duration", number(time.duration_s, {Dimension::time, {0, ten_thousand_years_s, true}}),
       "length of the run", required},
      {"scheme", choice(time.scheme, {"leapfrog", "split"}),
       "split takes long steps, with the surface waves in substeps; for slow motions"},
      {"step", number_or_auto(time.step_s, positive_time),
       "auto takes the largest step within cfl that divides output.every"},
      {"cfl", number(time.cfl, {Dimension::none, {1e-3, 1}}),
       "share of the stability limit that auto may use"},
      {"filter", number(time.filter, {Dimension::none, {0, 0.5}}), "Robert–Asselin coefficient",
       "0.01, or 0.05 with wet_dry or split"},
      {"max_speed", number(time.max_speed_m_s, {Dimension::speed, positive}),
       "with wet_dry or split: the fastest current that the step allows for"},
      {"start", date(time.start), "date of the first state, in UTC"},
  });
}

Value layers_section(LayerSettings& layers) {
  const Value keys = section({
      {"upper_thickness", number(layers.upper_thickness_m, positive_length), "depth of the interface at rest",
       required},
      {"density", layer_pair(layers.density_kg_m3, {Dimension::none, positive}),
       "of the upper and the lower layer, kg/m³; singly, density.upper and density.lower"},
      {"min_thickness", number(layers.min_thickness_m, {Dimension::length, not_negative}),
       "without wet_dry: a layer that would get thinner takes water from the other",
       "a tenth of upper_thickness, at most 10 m"},
  });
  Value value = then(keys, [&layers](const Node& node, const Place&) {
    if (node.find("min_thickness") == nullptr) {
      layers.min_thickness_m = std::min(10.0, layers.upper_thickness_m / 10);
    }
  });
  value.write = [keys, &layers] { return layers.count() == 2 ? keys.write() : Node{}; };
  return value;
}

Value physics_section(Settings& settings) {
  PhysicsSettings& physics = settings.physics;
  return section(
      Keys{{"gravity", number(physics.gravity_m_s2, {Dimension::none, positive}), "m/s²"},
           {"viscosity", number(physics.viscosity_m2_s, {Dimension::none, not_negative}),
            "horizontal, m²/s"}} +
      input_keys(settings.fields, "physics.") +
      Keys{
          {"interface_drag", number(physics.interface_drag_m_s, {Dimension::speed, not_negative}),
           "between the layers"},
          {"smagorinsky", number(physics.smagorinsky, {Dimension::none, {0, 10}}),
           "C in the added viscosity (CΔ)² times the rate of deformation; 0.1 to 0.2 is common"},
          {"wet_dry", flag(physics.wet_dry), "land floods and dries, and either layer may vanish and return"},
          {"dry_thickness", number(physics.dry_thickness_m, positive_length),
           "with wet_dry: a layer no thicker than this gives no water away"},
          {"calm_depth", number(physics.calm_depth_m, positive_length),
           "with wet_dry: wind stress fades on water shallower than this"},
          {"stress_depth", number(physics.stress_depth_m, positive_length),
           "with wet_dry: wind and bed reach this far into the water, whichever layer is there"},
          {"max_flood_height", number(physics.max_flood_height_m, positive_length),
           "with wet_dry: higher ground is not computed, and water that reaches it stops the run"}});
}

Value boundaries_section(Settings& settings) {
  BoundarySettings& boundaries = settings.boundaries;
  const std::vector<std::string> sides{"wall", "periodic", "open", "level"};
  Keys outside = input_keys(settings.fields, "boundaries.outside.");
  outside.push_back({"inverse_barometer", flag(boundaries.inverse_barometer),
                     "add the sea's static response to air pressure to eta1; false if a parent run has it"});
  outside.push_back({"ramp", flag(boundaries.ramp_outside),
                     "scale it by forcing.ramp; false if it comes from a parent run"});
  return section({
      {"west", choice(boundaries.west, sides),
       "open lets waves out, and level holds the surface; periodic only together with east"},
      {"east", choice(boundaries.east, sides), "periodic only together with west"},
      {"south", choice(boundaries.south, sides), "periodic only together with north, on a plane"},
      {"north", choice(boundaries.north, sides), "periodic only together with south, on a plane"},
      {"coast", choice(boundaries.coast, {"free-slip", "no-slip"}), "friction along coasts and walls"},
      {"sponge_width", count(boundaries.sponge_width_cells, 1, 10'000),
       "cells inside an open side that relax towards outside"},
      {"parent", parent_key(), "snapshots of a larger run, which give the first state and the outside"},
      {"outside", section(std::move(outside)),
       "the sea beyond the open and level sides, which may vary in time"},
  });
}

Value initial_section(Settings& settings) {
  Keys keys = input_keys(settings.fields, "initial.");
  keys.push_back({"balance", choice(settings.initial.balance, {"none", "geostrophic"}),
                  "geostrophic adds the velocities that balance eta1 and eta2"});
  return section(std::move(keys));
}

Value forcing_section(Settings& settings) {
  ForcingSettings& forcing = settings.forcing;

  const auto declare_cyclone = [&](CycloneSettings& cyclone) { return cyclone_section(cyclone, settings); };
  return section(
      input_keys(settings.fields, "forcing.") +
      Keys{
          {"max_wind_drag", number(forcing.max_wind_drag, {Dimension::none, {0, 0.01, true}}),
           "the wind's drag coefficient stops growing here"},
          {"reference_pressure", number(forcing.reference_pressure_pa, {Dimension::pressure, {5e4, 2e5}}),
           "air pressure that neither raises nor lowers the sea"},
          {"cyclone", optional_section(forcing.cyclone, declare_cyclone),
           "wind and pressure from a storm's track"},
          {"ramp", number(forcing.ramp_s, {Dimension::time, not_negative}),
           "forcing grows linearly from 0 over this time"},
          {"ramp_start", optional_date(forcing.ramp_start),
           "when the ramp began, for a run that starts part of the way up it", "time.start"},
          {"interval", number(forcing.interval_s, positive_time),
           "varying forcing is sampled this often, and is linear in between"},
      });
}

Value smoothing_section(SmoothingSettings& smoothing) {
  Keys keys = filter_keys(smoothing.filter);
  keys.insert(keys.begin(),
              {"every", number(smoothing.every_s, positive_time), "time between passes", required});
  keys.push_back({"strength", number(smoothing.strength, {Dimension::none, {0, 1}}),
                  "how far the state moves towards its smoothed self"});
  keys.push_back({"variables", smoothed_variable_list(smoothing), "what is smoothed"});
  return section(std::move(keys));
}

Value compute_section(ComputeSettings& compute) {
  return section({
      {"device", free_text(compute.device),
       "cpu, gpu, or a number or name from swsim devices; auto prefers a GPU"},
      {"precision", choice(compute.precision, {"float32", "float64"}), "of the state and the snapshots"},
      {"kernel", choice(compute.kernel, {"auto", "tiled", "fused"}),
       "auto takes fused; tiled is the plain path"},
  });
}

/// Fills in the defaults that depend on keys in later sections.
void settle_defaults(const Node& config, const Place& place) {
  Settings& settings = place.settings;
  const auto gives = [&](std::string_view section, std::string_view key) {
    return config.find(section) != nullptr && config.find(section)->find(key) != nullptr;
  };
  if (settings.physics.wet_dry) {
    settings.layers.min_thickness_m = 0;
  }
  if ((settings.physics.wet_dry || settings.time.scheme == TimeScheme::split) && !gives("time", "filter")) {
    settings.time.filter = 0.05;
  }
  if (!gives("bathymetry", "min_depth")) {
    settings.bathymetry.min_depth_m = settings.layers.min_thickness_m;
  }
  if (settings.layers.count() == 1 && !gives("output", "variables")) {
    std::erase_if(settings.output.variables,
                  [](const auto& variable) { return info_of(variable).layer == 1; });
  }
  settle_drifter_maps(settings);
  settle_time_analyses(place);
}

}  // namespace

// A key may rely on those before it: formulas on the parameters and the grid, a track on the start date.
Value declare_config(Settings& settings) {
  const auto declare_earthquake = [&](EarthquakeSettings& earthquake) {
    return earthquake_section(earthquake, settings);
  };
  const Value keys = section({
      {"title", free_text(settings.title), "copied into the output files"},
      {"parameters", parameter_map(settings.parameters), "names for use in formulas"},
      {"grid", grid_section(settings), "a plane (nx, ny, dx) or a part of the sphere (lon, lat, resolution)",
       required},
      {"time", time_section(settings.time), "the run's duration and step", required},
      {"layers", layers_section(settings.layers), "the upper_thickness and densities of the sea at rest",
       "one layer"},
      {"bathymetry", bathymetry_section(settings.bathymetry), "the depth of the sea, and its coasts",
       required},
      {"physics", physics_section(settings), "gravity and friction"},
      {"boundaries", boundaries_section(settings), "the sides of the grid"},
      {"initial", initial_section(settings), "the first state"},
      {"forcing", forcing_section(settings), "the weather; all the parts that are given add up"},
      {"tides", optional_section(settings.tides, tides_section),
       "the pull of the Moon and the Sun, and the tide at the sides"},
      {"earthquake", optional_section(settings.earthquake, declare_earthquake),
       "slip on faults, which moves the bed and the water at the start"},
      {"smoothing", optional_section(settings.smoothing, smoothing_section), "a filter on the running state"},
      {"drifters", drifters_section(settings), "named releases of particles that the currents carry"},
      {"output", output_section(settings), "what is written, and how often"},
      {"ensemble", optional_section(settings.ensemble, ensemble_section), "many runs that differ a little"},
      {"compute", compute_section(settings.compute), "where and how the steps are computed"},
  });
  return then(keys, settle_defaults);
}

}  // namespace swsim::config
