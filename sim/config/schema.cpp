#include "sim/config/schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/nesting.hpp"
#include "sim/config/values.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/stratification.hpp"

namespace swsim::config {
namespace {

Value time_section(TimeSettings& time) {
  constexpr double ten_thousand_years_s = 1e4 * 365 * 86400;
  const Measure duration{Dimension::time, {0, ten_thousand_years_s, true}};
  const auto end = std::make_shared<std::optional<Date>>();
  Value end_date = optional_date(*end);
  end_date.write = [] { return Node{}; };  // a resolved config has the duration
  const Value keys = section({
      {"duration", number(time.duration_s, duration), "length of the run", "this or end is required"},
      {"scheme", choice(time.scheme, {"leapfrog", "split"}),
       "split takes long steps, with the surface waves in substeps; for slow motions"},
      {"step", number_or_auto(time.step_s, positive_time),
       "auto takes the largest step within cfl that divides output.every, and halves it if the water outruns "
       "it"},
      {"cfl", number(time.cfl, {Dimension::none, {1e-3, 1}}),
       "share of the stability limit that auto may use"},
      {"filter", number(time.filter, {Dimension::none, {0, 0.5}}), "Robert–Asselin coefficient",
       "0.01, or 0.05 with wet_dry or split"},
      {"max_speed", number_or_auto(time.max_speed_m_s, {Dimension::speed, positive}),
       "with wet_dry or split: the fastest current that the step allows for at first"},
      {"start", date(time.start), "date of the initial condition, in UTC"},
      {"end", end_date, "date at which the run ends, in place of duration"},
  });
  return then(keys, [&time, end, duration](const Node& node, const Place& place) {
    const Node* const given_duration = node.find("duration");
    const Node* const given_end = node.find("end");
    const auto is_override = [](const Node* given) { return given->line == override_line; };
    if (given_end == nullptr && given_duration == nullptr) {
      place.problems.add("time.duration", "missing; add it (length of the run), or time.end");
    } else if (given_end != nullptr && given_duration != nullptr &&
               is_override(given_end) == is_override(given_duration)) {
      place.problems.add("time.end", "time.duration is given too; keep one of them");
    } else if (*end && (given_duration == nullptr || is_override(given_end)) &&
               place.problems.clear_of({"time.start"})) {
      time.duration_s = std::chrono::duration<double>(**end - time.start).count();
      if (node.find("start") == nullptr) {
        place.problems.add("time.end", "needs time.start; add it, or give time.duration instead");
      } else if (time.duration_s <= 0) {
        place.problems.add("time.end", fmt::format("is not after time.start, {}; give a later date",
                                                   format_date(time.start)));
      } else {
        check_range(time.duration_s, duration);
      }
    }
  });
}

Value physics_section(Settings& settings) {
  PhysicsSettings& physics = settings.physics;
  return section(
      Keys{{"gravity", number(physics.gravity_m_s2, {Dimension::none, positive}), "m/s²"},
           {"viscosity", number(physics.viscosity_m2_s, {Dimension::none, not_negative}),
            "horizontal, m²/s"}} +
      input_keys(settings.fields, "physics.") +
      Keys{{"interface_drag", number(physics.interface_drag_m_s, {Dimension::speed, not_negative}),
            "between the layers"},
           {"smagorinsky", number(physics.smagorinsky, {Dimension::none, {0, 10}}),
            "C in the added viscosity (CΔ)² times the rate of deformation; 0.1 to 0.2 is common"},
           {"wet_dry", flag(physics.wet_dry), "land floods and dries, and either layer may vanish and return",
            chosen},
           {"dry_thickness", number(physics.dry_thickness_m, positive_length),
            "with wet_dry: a layer no thicker than this gives no water away", "0.01 m, or 0.1 mm with rain"},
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
                     "add the sea's static response to air pressure to eta1",
                     "true, unless a parent run has it"});
  outside.push_back({"ramp", flag(boundaries.ramp_outside), "scale it by forcing.ramp",
                     "true, but not in a nest or under a storm's default ramp"});
  return section({
      {"west", choice(boundaries.west, sides),
       "open lets waves out, and level holds the surface; periodic only together with east", chosen},
      {"east", choice(boundaries.east, sides), "periodic only together with west", chosen},
      {"south", choice(boundaries.south, sides), "periodic only together with north, on a plane", chosen},
      {"north", choice(boundaries.north, sides), "periodic only together with south, on a plane", chosen},
      {"coast", choice(boundaries.coast, {"free-slip", "no-slip"}), "friction along coasts and walls"},
      {"sponge_width", count(boundaries.sponge_width_cells, 1, 10'000),
       "cells inside an open side that relax towards outside",
       "16, or an eighth of a small grid whose sides were chosen"},
      {"parent", parent_key(), "snapshots of a larger run, which give the initial condition and the outside"},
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
          {"background_level", background_level(forcing.background),
           "the sea starts this high, and stays so outside; see [the background "
           "level](../guide/surge.md#the-background-level)",
           "0, or a parent run's"},
          {"background_change", number(forcing.background_change_m, {Dimension::length, {-100, 100}}),
           "the part of that which the outside gains smoothly, in six hours", "in a branch, the change"},
          {"background_change_after",
           number(forcing.background_change_after_s, {Dimension::time, not_negative}), "when those begin",
           "the branch's start"},
          {"ramp", number(forcing.ramp_s, {Dimension::time, not_negative}),
           "forcing grows linearly from 0 over this time", chosen},
          {"ramp_start", optional_date(forcing.ramp_start),
           "when the ramp began, for a run that starts part of the way up it", "time.start"},
          {"interval", number(forcing.interval_s, positive_time),
           "varying forcing is sampled this often, and is linear in between", chosen},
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
      {"slabs", count_or_auto(compute.slabs, 1, 100'000),
       "of rows, each on a device; auto is one for each rank, and one in an ensemble"},
  });
}

void note_given_keys(const Node& map, const std::string& prefix, int depth, GivenKeys& given) {
  for (const Node& entry : map.items) {
    if (!entry.is_null() && lower_case(entry.text) != "auto") {
      given.insert(prefix + entry.key);
    }
    if (entry.is_map() && depth > 1) {
      note_given_keys(entry, prefix + entry.key + '.', depth - 1, given);
    }
  }
}

void finish_reading(const Node& config, const Place& place) {
  Settings& settings = place.settings;
  note_given_keys(config, "", 3, settings.given);
  if (settings.ensemble) {
    for (const auto& varied : settings.ensemble->vary) {
      settings.given.insert(varied.first);
    }
  }
  const LayerSettings& layers = settings.layers;
  if (auto& variables = settings.output.variables; !settings.given.contains("output.variables")) {
    std::erase_if(variables, [&](const auto& variable) {
      return info_of(variable).layer == 1 &&
             (variable == "eta2" ? !layers.is_stratified() : layers.count() == 1);
    });
    std::ranges::copy(tracer_variables(settings), std::back_inserter(variables));
  }
  if (!layers.profile.levels.empty() && settings.given.contains("layers.upper_thickness") &&
      config.find("layers")->find("upper_thickness") == nullptr) {
    place.problems.add(
        "layers.upper_thickness",
        "the ensemble varies it, so give the thickness for which the profile's densities are fitted");
  }
  if (!layers.profile.levels.empty() && place.problems.clear_of({"layers", "physics"})) {
    fit_layers(settings, layers.profile.depth_m.value_or(layers.profile.levels.back().depth_m));
  }
  if (layers.reduced_gravity && !settings.bathymetry.depth && !settings.bathymetry.elevation) {
    settings.bathymetry.depth = FieldSpec{1.0, {}};
  }
  settle_dependent_keys(settings);
  settle_time_analyses(place);
}

}  // namespace

void settle_dependent_keys(Settings& settings) {
  if ((!key_that_needs_flooding(settings).empty() || settings.layers.reduced_gravity) &&
      !settings.given.contains("physics.wet_dry")) {
    settings.physics.wet_dry = true;
  }
  if (has_rain(settings) && !settings.given.contains("physics.dry_thickness")) {
    settings.physics.dry_thickness_m = 1e-4;  // run-off is a sheet of some millimetres
  }
  if (auto& variables = settings.output.variables;  // floods are mapped on the pixels from the level
      settings.bathymetry.subgrid > 1 && std::ranges::count(variables, "flood_depth_max") > 0 &&
      std::ranges::count(variables, "eta1_max") == 0) {
    variables.emplace_back("eta1_max");
  }
  if (settings.physics.wet_dry || settings.layers.reduced_gravity) {
    settings.layers.min_thickness_m = 0;
  }
  if ((settings.physics.wet_dry || settings.time.scheme == TimeScheme::split) &&
      !settings.given.contains("time.filter")) {
    settings.time.filter = 0.05;
  }
  settings.boundaries.level_width_cells =
      settings.layers.count() == 2 ? settings.boundaries.sponge_width_cells : 1;
  // What the profile does not use is no part of the settings, so it cannot stand in the way of a resume.
  if (auto& cyclone = settings.forcing.cyclone; cyclone && cyclone->profile != CycloneProfile::wind_radii) {
    for (TrackPoint& point : cyclone->track) {
      point.wind_radii_m = {};
      point.outer_pressure_pa = point.outer_radius_m = 0;
    }
  }
  settle_drifter_maps(settings);
}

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
      {"bathymetry", bathymetry_section(settings), "the depth of the sea, and its coasts",
       "required, except with layers.reduced_gravity"},
      {"physics", physics_section(settings), "gravity and friction"},
      {"boundaries", boundaries_section(settings), "the sides of the grid"},
      {"initial", initial_section(settings), "the initial condition"},
      {"forcing", forcing_section(settings), "the weather; its parts add up, except as cyclone.blend says"},
      {"mixing", mixing_section(settings), "water that passes between the layers"},
      {"tracers", tracers_section(settings), "named things that the water carries"},
      {"rivers", rivers_section(settings), "named inflows"},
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
  return then(keys, finish_reading);
}

}  // namespace swsim::config
