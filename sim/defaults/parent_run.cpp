#include "sim/defaults/parent_run.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/fields/subgrid/levees.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/tables/discharge_table.hpp"
#include "sim/model/constituents.hpp"
#include "sim/model/places.hpp"
#include "sim/model/time_scales.hpp"

namespace swsim {
namespace {

/// How well straight lines between a parent's snapshots follow its surface around a nest.
struct SnapshotFit {
  double error_share = 0;      ///< root mean square, of that of the surface's changes
  double period_s = HUGE_VAL;  ///< of its shortest waves
};

// A line across two intervals errs four times as much as one across a single interval does.
SnapshotFit fit_of_snapshots(const OutputReader& file, const Settings& parent, const Grid& nest,
                             std::size_t first, std::size_t last, double interval_s) {
  const Grid grid = output_grid(parent, Grid(parent));
  if (!file.has("eta1") || !file.has("depth") ||
      file.layout().value_count(file.variable("depth")) != grid.cell_count()) {
    return {};  // other tools have cut it
  }
  const double gravity_m_s2 = parent.physics.gravity_m_s2;
  Field depth_m = file.read("depth");
  const double reach_m = std::sqrt(gravity_m_s2 * std::ranges::max(depth_m)) * interval_s;
  for (std::size_t cell = 0; cell < depth_m.size(); ++cell) {
    const auto [i, j] = grid.cell_at(cell);
    depth_m[cell] *= distance_from_region_m({grid.x_centre(i), grid.y_centre(j)}, nest) <= reach_m ? 1 : 0;
  }
  constexpr std::size_t most_looks = 40;
  SnapshotFit fit;
  double errors_m2 = 0;
  double sizes_m2 = 0;
  double largest_m2 = 0;
  for (std::size_t record = first + 1; record < last; record += (last - first) / most_looks + 1) {
    const Field before = file.read("eta1", {record - 1});
    const Field middle = file.read("eta1", {record});
    const Field after = file.read("eta1", {record + 1});
    double error_m2 = 0;
    for (std::size_t cell = 0; cell < middle.size(); ++cell) {
      if (const double error_m = (middle[cell] - (before[cell] + after[cell]) / 2) / 4;
          depth_m[cell] > 0 && !std::isnan(error_m)) {
        error_m2 += error_m * error_m;
        sizes_m2 += middle[cell] * middle[cell];
      }
    }
    errors_m2 += error_m2;
    if (std::exchange(largest_m2, std::max(largest_m2, error_m2)) < error_m2) {
      fit.period_s = surface_wave_period_s(middle, depth_m, grid, gravity_m_s2);
    }
  }
  fit.error_share = sizes_m2 > 0 ? std::sqrt(errors_m2 / sizes_m2) : 0;
  return fit;
}

void require_close_snapshots(const ParentRun& parent, const Settings& nest, const Grid& grid) {
  constexpr double tolerable_share = 0.1;
  constexpr double snapshots_a_period = 24;
  const OutputReader file(parent.snapshots);
  const Field times_s = file.read("time");
  if (times_s.size() < 2) {
    return;
  }
  const double interval_s = times_s[1] - times_s[0];
  const double start_s = std::chrono::duration<double>(nest.time.start - parent.settings.time.start).count();
  const auto record_at = [&](double time_s) {
    return std::min<std::size_t>(std::ranges::lower_bound(times_s, time_s) - times_s.begin(),
                                 times_s.size() - 1);
  };
  auto fit = fit_of_snapshots(file, parent.settings, grid, record_at(start_s - 2 * interval_s),
                              record_at(start_s + nest.time.duration_s + interval_s), interval_s);
  // Snapshots a whole period apart would not show a tide at all.
  if (const double tide_s = constituent_named("S2").period_s();
      parent.settings.tides && interval_s > tide_s / 7) {
    fit = {1, tide_s * 2};
  }
  if (fit.error_share > tolerable_share) {
    throw InputError(
        "{}: its snapshots are {} apart, and lose much of the waves that reach the nest. Run it again with "
        "output.every at {} or less",
        parent.snapshots.string(), format_quantity(interval_s, Dimension::time),
        format_quantity(std::min(fit.period_s / snapshots_a_period, interval_s / 2), Dimension::time));
  }
}

/// A formula, and a table without dates, count from a run's own start.
bool flows_alike(const River& river, const Settings& parent, const Settings& nest) {
  const bool start_together = nest.time.start == parent.time.start;
  if (const auto* const table = std::get_if<DischargeTable>(&river.discharge)) {
    return start_together ||
           read_hydrograph(*table, nest.time.start).m3_s != read_hydrograph(*table, parent.time.start).m3_s;
  }
  return std::holds_alternative<double>(river.discharge) ||
         (start_together && std::ranges::includes(nest.parameters, parent.parameters));
}

/// Those that lie in the nest.
void take_rivers_and_levees(Choice& choice, const Settings& parent) {
  Settings& nest = choice.settings;
  const double later_s = std::chrono::duration<double>(nest.time.start - parent.time.start).count();
  for (const River& river : choice.is_open("rivers") ? parent.rivers : std::vector<River>{}) {
    if (!lies_in_grid(river.position, choice.grid)) {
      continue;
    }
    if (!flows_alike(river, parent, nest)) {
      throw InputError(
          "the parent's river {} enters the nest, and its discharge depends on the parent's start or "
          "parameters. Give "
          "the nest its own `rivers`, or `rivers: {{}}` for none",
          river.name);
    }
    nest.rivers.push_back(river);
    choice.notes.push_back("the parent's river " + river.name);
  }
  for (LeveeSettings levee :
       choice.is_open("bathymetry.levees") ? parent.bathymetry.levees : std::vector<LeveeSettings>{}) {
    if (passes_between_cells(levee, choice.grid)) {
      std::ranges::for_each(levee.closed_s, [&](auto& period) {
        period = {period[0] - later_s, period[1] - later_s};
      });
      nest.bathymetry.levees.push_back(levee);
      choice.notes.push_back("the parent's levee " + levee.name);
    }
  }
}

/// A tracer of the nest's that the parent has too starts from the parent's, and enters with it.
void take_tracers(Choice& choice, const ParentRun& parent) {
  Settings& nest = choice.settings;
  for (TracerSettings& tracer : nest.tracers) {
    if (std::ranges::count(parent.settings.tracers, tracer.name, &TracerSettings::name) == 0) {
      continue;
    }
    for (std::size_t layer = 0; layer < (nest.layers.is_stratified() ? 2U : 1U); ++layer) {
      const std::string variable =
          tracer.name + (layer == 1 && parent.settings.layers.is_stratified() ? '2' : '1');
      for (const auto& [own, surface] : {std::pair{&tracer.initial.at(layer), input::initial.eta1},
                                         {&tracer.outside.at(layer), input::outside.eta1}}) {
        if (*own || !nest.fields.from_file(surface)) {
          continue;
        }
        if (std::ranges::count(parent.settings.output.variables, variable) == 0) {
          throw InputError(
              "the parent's snapshots have no {}. Add it to their output.variables, or give tracers.{} its "
              "own `initial` and `outside`",
              variable, tracer.name);
        }
        FileField file = std::get<FileField>(nest.fields[surface].value().source);
        file.variable = variable;
        *own = FieldSpec{file, {}};
      }
    }
  }
}

/// A formula cannot be taken over, since its t and its parameters are the parent's. Half of a wind would
/// be worse than none, of which the nest is warned. Its own rain stands in for the parent's.
void take_weather(Choice& choice, const Settings& parent) {
  Settings& nest = choice.settings;
  if (auto cyclone = parent.forcing.cyclone; cyclone && choice.is_open("forcing.cyclone")) {
    const std::chrono::duration<double> later = nest.time.start - parent.time.start;
    for (auto* const track : {&cyclone->track, &cyclone->given_track}) {
      std::ranges::for_each(*track, [&](TrackPoint& point) { point.time_s -= later.count(); });
    }
    cyclone->track_is_varied = false;
    cyclone->later_rise_m = 0;  // the parent's sea has it
    cyclone->rains = cyclone->rains && !nest.fields[input::rain];
    nest.forcing.cyclone = cyclone;
  }
  auto weather = parent.fields.given(FieldUse::forcing);
  std::erase_if(weather, [&](const InputInfo& input) { return nest.fields[input.key].has_value(); });
  if (std::ranges::all_of(weather, [&](const InputInfo& input) {
        return parent.fields.from_file(input.key) || parent.fields.constant(input.key);
      })) {
    std::ranges::for_each(weather,
                          [&](const InputInfo& input) { nest.fields[input.key] = parent.fields[input.key]; });
  }
  if (nest.forcing.cyclone || (!weather.empty() && nest.fields[weather.front().key])) {
    choice.choose("forcing.max_wind_drag", nest.forcing.max_wind_drag, parent.forcing.max_wind_drag);
    choice.choose("forcing.reference_pressure", nest.forcing.reference_pressure_pa,
                  parent.forcing.reference_pressure_pa);
    choice.notes.emplace_back(nest.forcing.cyclone ? "the parent's storm" : "the parent's weather");
  }
}

}  // namespace

std::optional<ParentRun> run_behind(const OptionalField& spec) {
  const auto* const source = spec ? std::get_if<FileField>(&spec->source) : nullptr;
  if (source == nullptr) {
    return std::nullopt;
  }
  try {
    return ParentRun{source->paths.front(), settings_of_run(OutputReader(source->paths.front()))};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<ParentRun> parent_of(const Settings& nest) {
  const OptionalField& surface = nest.fields[input::outside.eta1];
  const auto* const file = surface ? std::get_if<FileField>(&surface->source) : nullptr;
  return file != nullptr && file->time == TimeChoice::follow ? run_behind(surface) : std::nullopt;
}

// What the parent's sea holds already must not act on it a second time.
void follow_parent_run(Choice& choice) {
  Settings& nest = choice.settings;
  const auto parent = parent_of(nest);
  BackgroundLevel& background = nest.forcing.background;
  if (const auto first = run_behind(nest.fields[input::initial.eta1])) {
    background.in_initial_m = first->settings.forcing.background.level_m;
    choice.choose("forcing.background_level", background.level_m, background.in_initial_m);
    const auto& quake = first->settings.earthquake;
    if (nest.earthquake && quake && (parent || nest.earthquake->faults == quake->faults)) {
      choice.choose("earthquake.lift_water", nest.earthquake->lifts_water, false, "no second uplift");
    }
  }
  choice.parent = parent ? std::optional(parent->settings) : std::nullopt;
  if (parent) {
    background.in_outside_m = parent->settings.forcing.background.level_m;
    choice.choose("forcing.background_level", background.level_m, background.in_outside_m);
    take_tracers(choice, *parent);
  }
  if (!parent || choice.resumes()) {
    return;
  }
  const Settings& outer = parent->settings;
  if (outer.tides && nest.tides && nest.tides->at_sides()) {
    throw InputError("the parent brings the tide; remove {}",
                     nest.tides->atlas.empty() ? "tides.boundary" : "tides.atlas");
  }
  require_close_snapshots(*parent, nest, choice.grid);
  choice.choose("boundaries.outside.ramp", nest.boundaries.ramp_outside, false);
  choice.choose("boundaries.outside.inverse_barometer", nest.boundaries.inverse_barometer,
                !has_air_pressure(outer));
  const auto take_ramp = [&](std::string_view key, double& ramp_s, double parents_s) {
    if (parents_s > 0 && outer.time.start <= nest.time.start) {
      choice.choose(key, ramp_s, parents_s);
      choice.choose("forcing.ramp_start", nest.forcing.ramp_start,
                    std::optional(outer.forcing.ramp_start.value_or(outer.time.start)));
    }
  };
  take_ramp("forcing.ramp", nest.forcing.ramp_s, outer.forcing.ramp_s);
  if (outer.tides && nest.tides) {
    take_ramp("tides.ramp", nest.tides->ramp_s, outer.tides->ramp_s);
  }
  choice.choose("output.arrival_origin", nest.output.arrival_origin,
                std::optional(outer.output.arrival_origin.value_or(outer.time.start)));
  const auto is_rain = [](const InputInfo& input) { return input.key == input::rain; };
  if (!nest.forcing.cyclone && std::ranges::all_of(nest.fields.given(FieldUse::forcing), is_rain)) {
    take_weather(choice, outer);
  }
  take_rivers_and_levees(choice, outer);
}

}  // namespace swsim
