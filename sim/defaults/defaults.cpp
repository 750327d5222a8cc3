#include "sim/defaults/defaults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/core/quantity.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/fields/derived/bathymetry.hpp"
#include "sim/fields/records/file_source.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

bool gives_a_drag(const Settings& settings) {
  return std::ranges::any_of(settings.fields.given(FieldUse::friction),
                             [&](const InputInfo& drag) { return settings.given.contains(drag.key); });
}

/// The keys whose chosen values a later run keeps. A branch chooses its output anew, and its sides too if
/// it brings a new kind of forcing.
std::set<std::string> kept_keys(const EarlierRun& earlier, const Settings& now) {
  std::set<std::string> keys{"physics.wet_dry",           "bathymetry.min_depth", "bathymetry.keep_lakes",
                             "bathymetry.keep_edge_seas", "forcing.ramp",         "forcing.ramp_start",
                             "earthquake.lift_water",     "bathymetry.high_land"};
  if (earlier.is_resumed || !gives_a_drag(now)) {
    keys.emplace(input::manning);
  }
  if (!earlier.goes_on_as(now)) {
    return keys;
  }
  keys.insert(side_keys.begin(), side_keys.end());
  keys.emplace("mixing.richardson");
  keys.insert({"boundaries.sponge_width", "boundaries.outside.ramp", "boundaries.outside.inverse_barometer",
               "forcing.cyclone.profile", "forcing.cyclone.blend", "tides.self_attraction",
               "tides.compensate_weather", "tides.ramp"});
  if (!earlier.is_resumed) {
    return keys;
  }
  keys.insert({"forcing.interval", "time.max_speed", "output.variables", "output.arrival_origin",
               "output.after", "output.peaks_after", "forcing.background_change",
               "forcing.background_change_after"});
  if (earlier.settings.output.harmonics) {
    keys.insert("output.harmonics.after");
  }
  if (earlier.settings.fields.from_file(input::outside.eta1)) {  // a nest may have taken its parent's weather
    keys.insert({"rivers", "bathymetry.levees", "forcing.cyclone", "forcing.max_wind_drag",
                 "forcing.reference_pressure"});
    for (const InputInfo& input : earlier.settings.fields.given(FieldUse::forcing)) {
      keys.emplace(input.key);
    }
  }
  return keys;
}

bool circles_the_globe(const Settings& settings) {
  const auto* const sphere = std::get_if<SphereSettings>(&settings.grid);
  return sphere != nullptr && sphere->lon_deg[1] - sphere->lon_deg[0] > 360 - sphere->resolution_deg / 2;
}

/// Returns whether its land floods.
bool choose_for_real_coast(Choice& choice, const Ground& ground) {
  Settings& settings = choice.settings;
  // A relief that was made for fixed coasts has 0, or no value, for all land.
  const bool has_land_heights = std::ranges::any_of(ground.depth_m, [&](double depth_m) {
    return depth_m < std::min(settings.bathymetry.sea_level_m, 0.0) && depth_m > -unsurveyed_height_m;
  });
  const bool floods = has_land_heights && settings.bathymetry.min_depth_m == 0;
  if (floods) {
    choice.choose("physics.wet_dry", settings.physics.wet_dry, true, "flooding");
  }
  choice.choose("bathymetry.keep_lakes", settings.bathymetry.keep_lakes, false, "no lakes");
  return floods;
}

void choose_drag(Choice& choice) {
  if (!gives_a_drag(choice.settings)) {
    constexpr double usual_manning = 0.025;
    choice.choose(input::manning, choice.settings.fields[input::manning],
                  OptionalField(FieldSpec{usual_manning, {}}), fmt::format("Manning {}", usual_manning));
  }
}

/// That of the first relief from a file which has one.
std::string crs_of_relief(const BathymetrySettings& bathymetry) {
  std::vector reliefs{bathymetry.depth.value_or(bathymetry.elevation.value_or(FieldSpec{}))};
  reliefs.insert(reliefs.end(), bathymetry.overlays.begin(), bathymetry.overlays.end());
  for (const FieldSpec& relief : reliefs) {
    if (const auto* const file = std::get_if<FileField>(&relief.source)) {
      if (std::string crs = map_projection_of(*file); !crs.empty()) {
        return crs;
      }
    }
  }
  return {};
}

/// On a steep, fixed shore a cell may happen to be so shallow that the least wave dries it. Two layers have a
/// least thickness, which such cells may be given, but only if no bay or shoal would be deepened with them.
void deepen_steep_shores(Choice& choice, const Field& depth_m) {
  const Grid& grid = choice.grid;
  const double least_m = choice.settings.layers.min_thickness_m;
  bool any_shallow = false;
  for (std::size_t cell = 0; cell < depth_m.size(); ++cell) {
    if (depth_m[cell] > 0 && depth_m[cell] < least_m) {
      const CellIndex at = grid.cell_at(cell);
      std::array<double, 9> around_m{};
      for (int n = 0; n < 9; ++n) {
        around_m.at(n) = depth_m[grid.index(grid.nearest_cell(at.i + n % 3 - 1, at.j + n / 3 - 1))];
      }
      if (std::ranges::min(around_m) > 0 || std::ranges::max(around_m) < least_m) {
        return;
      }
      any_shallow = true;
    }
  }
  choice.choose("bathymetry.min_depth", choice.settings.bathymetry.min_depth_m, any_shallow ? least_m : 0);
}

void choose_for_tides(Choice& choice, TideSettings& tides) {
  Settings& settings = choice.settings;
  // The share suits waves the size of an ocean. A region gets those through its sides, loading and all.
  if (constexpr double share = 0.09;
      tides.potential && circles_the_globe(settings) && choice.is_open("tides.self_attraction")) {
    choice.choose("tides.self_attraction", tides.self_attraction, share,
                  fmt::format("self-attraction {}", share));
    choice.choose("tides.compensate_weather", tides.compensates_weather, true);
  }
  const bool from_rest = choice.parent ? !choice.parent->tides : choice.starts_at_rest();
  if (from_rest && choice.is_open("forcing.ramp") && choice.is_open("tides.ramp")) {
    constexpr double two_days_s = 2 * 86400;
    const double ramp_s = std::min(two_days_s, settings.time.duration_s / 4);
    // A storm, a wave or a mean level must not be weakened with the tide.
    const bool is_alone = !has_weather(settings) && !settings.fields.any(FieldUse::outside);
    choice.choose(is_alone ? "forcing.ramp" : "tides.ramp", is_alone ? settings.forcing.ramp_s : tides.ramp_s,
                  ramp_s, "a ramp of " + format_quantity(ramp_s, Dimension::time) + " for the tide");
  }
}

void choose_output(Choice& choice) {
  Settings& settings = choice.settings;
  OutputSettings& output = settings.output;
  const auto parent_wrote = [&](const char* variable) {
    return choice.parent && choice.parent->output.includes(variable);
  };
  const bool has_tsunami =
      settings.earthquake || (choice.parent && choice.parent->earthquake) || parent_wrote("arrival_time");
  if (has_storm(settings) || has_tsunami || parent_wrote("eta1_max") || has_sources(settings) ||
      settings.bathymetry.needs_survey()) {
    auto variables = output.variables;
    variables.insert(variables.end(), {"eta1_max", "speed1_max"});
    if (land_floods(settings)) {
      variables.emplace_back("flood_depth_max");
    }
    if (has_tsunami && !settings.tides &&
        !(choice.parent && choice.parent->tides)) {  // a tide would arrive first
      variables.emplace_back("arrival_time");
    }
    choice.choose("output.variables", output.variables, variables, "maps of the peaks");
  }
  if (settings.bathymetry.subgrid > 1 && std::ranges::count(output.variables, "flood_depth_max") > 0 &&
      std::ranges::count(output.variables, "eta1_max") == 0) {
    output.variables.emplace_back("eta1_max");  // from which the pixels' depths follow
  }
  if (output.harmonics) {
    const double ramp_s = std::max(settings.forcing.ramp_s, settings.tides ? settings.tides->ramp_s : 0);
    choice.choose("output.harmonics.after", output.harmonics->after_s,
                  std::max(ramp_s - time_ramped_s(settings), 0.0), "harmonics from the ramp's end");
  }
}

}  // namespace

bool EarlierRun::goes_on_as(const Settings& now) const {
  const auto kinds = [](const Settings& of) {
    return std::array{has_storm(of), of.forcing.cyclone.has_value(), of.tides.has_value(),
                      of.fields.any(FieldUse::outside)};
  };
  return is_resumed || kinds(now) == kinds(settings);
}

Settings with_first_defaults(Settings settings, const std::optional<EarlierRun>& earlier) {
  if (earlier) {
    take_unless_given(settings, earlier->settings, kept_keys(*earlier, settings));
    // That is what `holland` meant when the run began.
    auto& cyclone = settings.forcing.cyclone;
    const auto& before = earlier->settings.forcing.cyclone;
    if (earlier->goes_on_as(settings) && cyclone && before && cyclone->profile == CycloneProfile::holland &&
        before->profile == CycloneProfile::holland_gradient) {
      cyclone->profile = before->profile;
    }
  }
  if (circles_the_globe(settings) && settings.bathymetry.from_file() &&
      !settings.given.contains(side_keys[0]) && !settings.given.contains(side_keys[1])) {
    settings.boundaries.west = settings.boundaries.east = Side::periodic;
  }
  if (auto* const plane = std::get_if<PlaneSettings>(&settings.grid);
      plane != nullptr && plane->crs.empty()) {
    plane->crs = crs_of_relief(settings.bathymetry);
  } else if (plane != nullptr) {
    with_context("grid.crs", [&] { grid_mapping_of(plane->crs); });
  }
  return settings;
}

std::vector<std::string> choose_defaults(Settings& settings, const std::filesystem::path& file,
                                         const Grid& grid, InputLibrary& inputs,
                                         const SampleMembers& sample_members,
                                         const std::optional<EarlierRun>& earlier) {
  Choice choice{settings, grid, inputs, earlier};
  const auto ground = inputs.ground_for(settings);
  fit_layers_to_the_sea(choice, *ground);
  const bool floods = ground->is_real_coast && choose_for_real_coast(choice, *ground);

  if (const auto& cyclone = settings.forcing.cyclone; cyclone &&
                                                      cyclone->profile == CycloneProfile::wind_radii &&
                                                      choice.is_open("forcing.cyclone.profile")) {
    choice.notes.emplace_back("the track's wind radii");  // which was settled as the track was read
  }
  follow_parent_run(choice);  // which may bring rain and rivers
  if ((ground->is_real_coast || has_sources(settings)) && !settings.layers.reduced_gravity) {
    choose_drag(choice);
  }
  choose_entrainment(choice);
  if (!settings.physics.wet_dry) {
    deepen_steep_shores(choice, ground->depth_m);
  } else if (choice.is_open("physics.wet_dry") && !floods && !has_sources(settings) &&
             !settings.bathymetry.needs_survey()) {
    // Only the layers need wetting and drying, so the coasts stay as they would be without it.
    choice.choose("bathymetry.high_land", settings.bathymetry.high_land,
                  std::ranges::min(ground->depth_m) <= 0, "fixed coasts");
  }
  choose_sides(choice, ground->is_real_coast);
  if (settings.tides) {
    choose_for_tides(choice, *settings.tides);
  }
  if (ground->is_real_coast) {
    ramp_cyclone(choice, *ground);
  }
  choose_output(choice);
  choose_for_forecast(choice);
  if (const std::string& note = settings.forcing.background.note; !note.empty()) {
    choice.notes.push_back(note);
  }
  settle_defaults(settings, file);
  if (choice.is_open("forcing.interval") &&
      (has_weather(settings) || settings.fields.any(FieldUse::outside) || !settings.rivers.empty())) {
    choose_forcing_interval(choice, sample_members(settings));
  }
  return choice.notes;
}

}  // namespace swsim
