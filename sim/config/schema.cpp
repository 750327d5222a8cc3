#include "sim/config/schema.hpp"

#include <algorithm>

#include "sim/config/field_keys.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {
namespace {

constexpr Measure positive_length{Dimension::length, positive};
constexpr Measure positive_time{Dimension::time, positive};

Keys flow_keys(Flow<OptionalField>& flow, Timing timing) {
  return {
      {"eta1", field(flow.eta1, Dimension::length, timing), "height of the surface", "0"},
      {"eta2", field(flow.eta2, Dimension::length, timing), "height of the interface above its rest", "0"},
      {"u1", field(flow.u1, Dimension::speed, timing), "eastward velocity of the upper layer", "0"},
      {"v1", field(flow.v1, Dimension::speed, timing), "northward velocity of the upper layer", "0"},
      {"u2", field(flow.u2, Dimension::speed, timing), "eastward velocity of the lower layer", "0"},
      {"v2", field(flow.v2, Dimension::speed, timing), "northward velocity of the lower layer", "0"},
  };
}

Value time_section(TimeSettings& time) {
  constexpr double ten_thousand_years_s = 1e4 * 365 * 86400;
  return section({
      {"duration", number(time.duration_s, {Dimension::time, {0, ten_thousand_years_s, true}}),
       "length of the run", required},
      {"step", number_or_auto(time.step_s, positive_time),
       "auto takes the largest step within cfl that divides output.every"},
      {"cfl", number(time.cfl, {Dimension::none, {1e-3, 1}}),
       "share of the stability limit that auto may use"},
      {"filter", number(time.filter, {Dimension::none, {0, 0.5}}), "Robert–Asselin coefficient"},
      {"start", date(time.start), "date of the first state, in UTC"},
  });
}

Value layers_section(LayerSettings& layers) {
  const Value keys = section({
      {"upper_thickness", number(layers.upper_thickness_m, positive_length), "depth of the interface at rest",
       required},
      {"density", layer_pair(layers.density_kg_m3, {Dimension::none, positive}),
       "of the upper and the lower layer, kg/m³; singly, density.upper and density.lower"},
      {"min_thickness", number(layers.min_thickness_m, positive_length),
       "a layer that would get thinner takes water from the other",
       "a tenth of upper_thickness, at most 10 m"},
  });
  return then(keys, [&layers](const Node& node, const Place&) {
    if (node.find("min_thickness") == nullptr) {
      layers.min_thickness_m = std::min(10.0, layers.upper_thickness_m / 10);
    }
  });
}

Value bathymetry_section(BathymetrySettings& bathymetry) {
  const Value keys = section({
      {"depth", field(bathymetry.depth, Dimension::length, Timing::fixed),
       "positive down; land where it is 0 or less", "this or elevation is required"},
      {"elevation", field(bathymetry.elevation, Dimension::length, Timing::fixed), "the same, positive up"},
      {"min_depth", number(bathymetry.min_depth_m, positive_length), "shallower water is deepened to this",
       "layers.min_thickness"},
      {"keep_lakes", flag(bathymetry.keep_lakes), "false keeps only the largest connected sea"},
  });
  return then(keys, [&bathymetry](const Node& node, const Place& place) {
    if (node.find("min_depth") == nullptr) {
      bathymetry.min_depth_m = place.settings.layers.min_thickness_m;
    }
  });
}

Value physics_section(PhysicsSettings& physics) {
  constexpr Measure coefficient{Dimension::none, not_negative};
  constexpr Measure drag_speed{Dimension::speed, not_negative};
  return section({
      {"gravity", number(physics.gravity_m_s2, {Dimension::none, positive}), "m/s²"},
      {"viscosity", number(physics.viscosity_m2_s, coefficient), "horizontal, m²/s"},
      {"linear_drag", number(physics.linear_drag_m_s, drag_speed), "on the layer that touches the bed"},
      {"quadratic_drag", number(physics.quadratic_drag, coefficient), "on the same layer; 0.0025 is common"},
      {"interface_drag", number(physics.interface_drag_m_s, drag_speed), "between the layers"},
  });
}

Value boundaries_section(BoundarySettings& boundaries) {
  const std::vector<std::string> sides{"wall", "periodic", "open"};
  Keys outside = flow_keys(boundaries.outside, Timing::varying);
  outside.push_back({"inverse_barometer", flag(boundaries.inverse_barometer),
                     "add the sea's static response to air pressure to eta1; false if a parent run has it"});
  return section({
      {"west", choice(boundaries.west, sides), "periodic only together with east"},
      {"east", choice(boundaries.east, sides), "periodic only together with west"},
      {"south", choice(boundaries.south, sides), "periodic only together with north, on a plane"},
      {"north", choice(boundaries.north, sides), "periodic only together with south, on a plane"},
      {"coast", choice(boundaries.coast, {"free-slip", "no-slip"}), "friction along coasts and walls"},
      {"sponge_width", count(boundaries.sponge_width_cells, 1, 10'000),
       "cells inside an open side that relax towards outside"},
      {"outside", section(std::move(outside)), "the sea beyond the open sides, which may vary in time"},
  });
}

Value initial_section(InitialSettings& initial) {
  Keys keys = flow_keys(initial.flow, Timing::fixed);
  keys.push_back({"balance", choice(initial.balance, {"none", "geostrophic"}),
                  "geostrophic adds the velocities that balance eta1 and eta2"});
  return section(std::move(keys));
}

Value cyclone_section(CycloneSettings& cyclone, const Settings& settings) {
  return section({
      {"track", cyclone_track(cyclone, settings), "the storm's path and strength", required},
      {"shift_x", number(cyclone.shift_x_m, {Dimension::length}), "moves the track east"},
      {"shift_y", number(cyclone.shift_y_m, {Dimension::length}), "moves the track north"},
      {"delay", number(cyclone.delay_s, {Dimension::time}), "makes the storm later"},
      {"wind_factor", number(cyclone.wind_factor, {Dimension::none, {0, 10}}), "scales its wind"},
  });
}

Value forcing_section(Settings& settings) {
  ForcingSettings& forcing = settings.forcing;
  auto& weather = forcing.weather;
  const auto declare_cyclone = [&](CycloneSettings& cyclone) { return cyclone_section(cyclone, settings); };
  return section({
      {"tau_x", field(weather.tau_x, Dimension::pressure, Timing::varying), "eastward stress, N/m²"},
      {"tau_y", field(weather.tau_y, Dimension::pressure, Timing::varying), "northward stress, N/m²"},
      {"wind_u", field(weather.wind_u, Dimension::speed, Timing::varying), "eastward wind at 10 m"},
      {"wind_v", field(weather.wind_v, Dimension::speed, Timing::varying), "northward wind at 10 m"},
      {"pressure", field(weather.pressure, Dimension::pressure, Timing::varying),
       "air pressure; taken as an anomaly if its mean is under half the reference"},
      {"reference_pressure", number(forcing.reference_pressure_pa, {Dimension::pressure, {5e4, 2e5}}),
       "air pressure that leaves the sea level"},
      {"cyclone", optional_section(forcing.cyclone, declare_cyclone),
       "wind and pressure after Holland (1980)"},
      {"ramp", number(forcing.ramp_s, {Dimension::time, not_negative}),
       "forcing grows linearly from 0 over this time"},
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

Value output_section(Settings& settings) {
  OutputSettings& output = settings.output;
  const Value file{"path", [&output](const Node& node, const Place&) { output.file = read_path(node); },
                   [&output] { return text_node(output.file); }};
  return section({
      {"file", file, "the snapshots; the other files are named after it", "the config's name, with .nc"},
      {"every", number_or_auto(output.every_s, positive_time),
       "time between snapshots; auto is duration / 20"},
      {"variables", snapshot_variable_list(output.variables), "what a snapshot holds"},
      {"format", choice(output.format, {"classic", "netcdf4"}), "netcdf4 is compressed"},
      {"diagnostics_every", number_or_auto(output.diagnostics_every_s, positive_time),
       "time between points of the time series; auto is every"},
      {"stations", station_map(settings), "places with a time series, each at the nearest wet cell"},
      {"checkpoint_every", number_or_auto(output.checkpoint_every_s, positive_time),
       "model time between checkpoints, beside those at the end, on a stop signal and by the wall clock"},
  });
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

}  // namespace

// A key may rely on those before it: formulas on the parameters and the grid, a track on the start date.
Value declare_config(Settings& settings) {
  return section({
      {"title", free_text(settings.title), "copied into the output files"},
      {"parameters", parameter_map(settings.parameters), "names for use in formulas"},
      {"grid", grid_section(settings), "a plane (nx, ny, dx) or a part of the sphere (lon, lat, resolution)",
       required},
      {"time", time_section(settings.time), "the run's duration and step", required},
      {"layers", layers_section(settings.layers), "the upper_thickness and densities of the sea at rest",
       required},
      {"bathymetry", bathymetry_section(settings.bathymetry), "the depth of the sea, and its coasts",
       required},
      {"physics", physics_section(settings.physics), "gravity and friction"},
      {"boundaries", boundaries_section(settings.boundaries), "the sides of the grid"},
      {"initial", initial_section(settings.initial), "the first state"},
      {"forcing", forcing_section(settings), "the weather; all the parts that are given add up"},
      {"smoothing", optional_section(settings.smoothing, smoothing_section), "a filter on the running state"},
      {"output", output_section(settings), "what is written, and how often"},
      {"ensemble", optional_section(settings.ensemble, ensemble_section), "many runs that differ a little"},
      {"compute", compute_section(settings.compute), "where and how the steps are computed"},
  });
}

}  // namespace swsim::config
