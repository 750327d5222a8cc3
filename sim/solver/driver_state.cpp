// Setting, saving and showing a driver's state.
#include <algorithm>
#include <set>
#include <utility>

#include "sim/model/flooding.hpp"
#include "sim/model/geostrophy.hpp"
#include "sim/solver/driver_parts.hpp"

namespace swsim {
namespace {

constexpr const char* owed_update_name = "owed_update";
constexpr const char* halvings_name = "halvings";

void send_initial_flow(const Batch& batch, const Planes& target) {
  std::vector<std::vector<SharedField>> by_plane(target.count);
  std::tuple<SharedBed, SharedField, double, bool> recipe;
  SharedField surface_m;
  for (const Member& member : batch.members) {
    Flow<SharedField> flow = member.inputs->flow(input::initial);
    const std::tuple own(member.inputs->bed(), flow.eta1, first_rise_m(member.settings),
                         member.settings.bathymetry.keep_lakes);
    if (std::exchange(recipe, own) != own) {  // most members have the same, which is then made and sent once
      surface_m = initial_surface(member, batch.grid);
    }
    flow.eta1 = surface_m;
    if (member.settings.initial.balance == Balance::geostrophic) {
      flow = with_geostrophic_velocities(flow, member.settings, batch.grid, *member.inputs->bed());
    }
    const auto fields = in_plane_order(flow, batch.terms.layers);
    for (int plane = 0; plane < target.count; ++plane) {
      by_plane.at(plane).push_back(fields.at(plane));
    }
  }
  for (int plane = 0; plane < target.count; ++plane) {
    batch.write_all(target, plane, by_plane.at(plane));
  }
}

}  // namespace

void DriverParts::start() {
  gates.move_to(0);
  team().together([this] { send_initial_flow(batch, previous); });
  batch.launch(batch.support_kernel("start_level"),
               {previous.buffer, current.buffer, is_nest(batch.settings()) ? 1 : 0});
  batch.queue().copy(current.buffer, previous.buffer);
  bound_current_flow(batch, levels, false);
  batch.queue().copy(current.buffer, previous.buffer);
  for (const auto& variable : batch.terms.accumulated) {
    accumulated_variables.start(variable, current, 0);
  }
  for (const auto& process : processes) {
    process->begin(levels, [](const std::string&) { return true; });
  }
  accumulators.begin({});
}

void DriverParts::restore(Step first_step, const std::function<SavedState(std::size_t slot)>& saved,
                          const AddedOutput& added) {
  step = first_step;
  bool owes_an_update = false;
  std::set<std::string> beginning;
  team().together([&] {
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
      const SavedState arrays = saved(slot);
      owes_an_update = std::ranges::count(arrays, owed_update_name, &SavedArray::name) > 0;
      energy.ledger(slot).restore(arrays);
      volumes.restore(slot, arrays);
      sections.restore(slot, arrays);
      if (mixer != nullptr) {
        mixer->sections().restore(slot, arrays);
      }
      if (const auto halvings = std::ranges::find(arrays, halvings_name, &SavedArray::name);
          halvings != arrays.end()) {
        batch.set_halvings(slot, static_cast<int>(widened(halvings->values).at(0)));
      }
      const auto missing = state.restore(slot, arrays);
      beginning.insert(missing.begin(), missing.end());
    }
  });
  for (const auto& variable : batch.terms.accumulated) {
    if (beginning.contains(variable)) {
      accumulated_variables.start(variable, current, step);
    }
  }
  restart_peaks_if_due();
  gates.move_to(step);
  for (const auto& process : processes) {
    process->begin(levels, [&](const std::string& array) { return beginning.contains(array); });
  }
  accumulators.begin(added);
  if (owes_an_update) {
    accumulators.update(step);
  }
}

SavedState DriverParts::save(std::size_t slot) {
  sections.join(crossed.buffer);
  if (mixer != nullptr) {
    mixer->sections().join(state["loads"].buffer);
  }
  SavedState arrays = state.save(slot);
  if (accumulators.owe_an_update()) {
    arrays.push_back({{owed_update_name, "the newest level has not been sampled yet", "1"}, Field{1}});
  }
  if (const double count = batch.halvings()[slot]; count > 0) {
    arrays.push_back({{halvings_name, "times that the step has been halved", "1"}, Field{count}});
  }
  arrays.push_back(energy.ledger(slot).save());
  volumes.save(slot, arrays);
  sections.save(slot, arrays);
  if (mixer != nullptr) {
    mixer->sections().save(slot, arrays);
  }
  return arrays;
}

std::vector<RealArray> DriverParts::snapshot(std::string_view variable) {
  if (info_of(variable).derivation == Derivation::drifters) {
    return accumulators.snapshot("drifters", variable);
  }
  if (info_of(variable).derivation == Derivation::mixed) {
    const Planes& shown = showing_mixer().show(step, levels);
    std::vector<RealArray> maps;
    maps.reserve(batch.size());
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
      maps.push_back(batch.read(shown, slot, mixed_plane(variable, batch.settings())));
    }
    return maps;
  }
  if (info_of(variable).derivation == Derivation::streamfunction) {
    return probe.streamfunctions(newest_level());
  }
  if (info_of(variable).derivation == Derivation::accumulated) {
    fill_halos();
    accumulated_variables.show(variable, current, step, probe.fields());
  } else {
    probe.derive(variable, newest_level());
  }
  return probe.read(variable);
}

std::vector<SeriesRow> DriverParts::take_series_rows() {
  auto rows = energy.close_interval(step);
  volumes.fill_in(rows);
  const double time_s = static_cast<double>(step) * batch.step_s;
  for (std::size_t slot = 0; auto& by_layer : sections.close_interval(crossed.buffer, time_s)) {
    by_layer.resize(2, Field(by_layer.front().size()));
    std::ranges::move(by_layer, rows[slot++].section_flux_m3_s.begin());
  }
  if (mixer != nullptr) {
    showing_mixer().fill_in(step, levels, rows);
  }
  return rows;
}

Field DriverParts::sample(std::string_view variable, const std::vector<CellIndex>& cells) {
  return info_of(variable).derivation == Derivation::mixed
             ? probe.sample(showing_mixer().show(step, levels), mixed_plane(variable, batch.settings()),
                            cells)
             : probe.sample(variable, newest_level(), cells);
}

}  // namespace swsim
