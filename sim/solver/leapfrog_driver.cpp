#include "sim/solver/leapfrog_driver.hpp"

#include <algorithm>
#include <exception>
#include <set>

#include "sim/model/flooding.hpp"
#include "sim/model/geostrophy.hpp"
#include "sim/solver/device_state.hpp"
#include "sim/solver/forcing/forcing.hpp"
#include "sim/solver/forcing/friction_maps.hpp"
#include "sim/solver/observe/accumulated_variables.hpp"
#include "sim/solver/observe/accumulators.hpp"
#include "sim/solver/observe/energy_watch.hpp"
#include "sim/solver/observe/probe.hpp"
#include "sim/solver/observe/reducer.hpp"
#include "sim/solver/observe/section_watch.hpp"
#include "sim/solver/observe/volume_watch.hpp"
#include "sim/solver/processes/mixer.hpp"
#include "sim/solver/relief.hpp"
#include "sim/solver/step/failure_watch.hpp"
#include "sim/solver/step/scheme.hpp"
#include "sim/solver/step/step_control.hpp"

namespace swsim {
namespace {

constexpr const char* owed_update_name = "owed_update";
constexpr const char* halvings_name = "halvings";

void send_initial_flow(const Batch& batch, const Planes& target) {
  std::vector<std::vector<SharedField>> by_plane(target.count);
  for (const Member& member : batch.members) {
    Flow<SharedField> flow = member.inputs->flow(input::initial);
    if (batch.terms.wet_dry) {
      flow.eta1 = initial_surface(member, batch.grid);
    }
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

struct LeapfrogDriver::Parts {
  Parts(Device& device, const Discretisation& shared, std::vector<Member> members, const Tuning& tuning)
      : batch(device, shared, std::move(members)),
        forcing(batch),
        scheme(make_scheme(batch, forcing.weather_varies(), tuning)) {
    for (const auto* const kind : process_kinds(batch.terms, batch.settings())) {
      processes.push_back(kind->make(batch, state));
      mixer = mixer != nullptr ? mixer : dynamic_cast<Mixer*>(processes.back().get());
    }
  }

  /// The order of a step on the host. Passes of the scheme run from one event to the next.
  void step_to(Step target) {
    while (step < target) {
      const Step event = next_event(target);
      forcing.prepare(step);
      for (const auto& process : processes) {
        if (process->next_after(step) == event) {
          process->prepare(event);
        }
      }
      energy.sample_if_due(step);
      for (const std::size_t slot : control.due_at(step)) {
        halve_step(slot);
      }
      leap_to(event);
      gates.move_to(step);
      for (const auto& process : processes) {
        if (process->next_after(step - 1) == step) {
          apply(*process);
        }
      }
      accumulators.update(step);
    }
  }

  void apply(Process& process) {
    const auto change = [&] { process.apply(step, levels, forcing.prepared_frames(step - 1)); };
    if (process.tallies_its_energy()) {
      change();
    } else {
      energy.account_for(step, change);
    }
  }

  void halve_step(std::size_t slot) {
    for (const auto& process : processes) {
      process->halve(slot, levels);
    }
    batch.launch(batch.support_kernel("halve_leap"), plane_launch(batch.grid.nx, batch.grid.ny, 1),
                 {static_cast<int>(slot), previous.buffer, current.buffer});
    volumes.halve(slot);
    sections.halve(slot, crossed.buffer);
    batch.set_halvings(slot, batch.halvings()[slot] + 1);
  }

  /// As `step_to`, but a member that outruns its step makes the last ones again, with a shorter one.
  void step_safely_to(Step target) {
    const Step begin = step;
    energy.mark(begin);
    while (step < target) {
      if (step == begin) {
        control.mark_if_due(step, scheme->most_steps_a_pass());
      }
      std::exception_ptr unreadable_forcing;
      try {
        step_to(control.next_event(step, step < begin ? begin : target));
      } catch (const InputError&) {
        unreadable_forcing = std::current_exception();
      }
      if (const auto earlier = control.rewind_if_outrun()) {
        step = *earlier;
        energy.rewind();
        gates.move_to(step);
      } else if (unreadable_forcing) {
        std::rethrow_exception(unreadable_forcing);
      }
    }
  }

  Step next_event(Step target) const {
    target = forcing.next_event(step, energy.next_event(step, accumulators.next_event(step, target)));
    target = gates.next_event(step, target);
    for (const auto& process : processes) {
      target = std::min(target, process->next_after(step));
    }
    return target;
  }

  /// Members whose steps are equally long go together, those with the longest last. All must end in the same
  /// pair of buffers.
  void leap_to(Step event) {
    const std::set<int, std::greater<>> paces(batch.halvings().begin(), batch.halvings().end());
    const Step most = scheme->most_steps_a_pass();
    const auto is_odd = [&](int halvings) {
      return (((event - step) << halvings) + most - 1) / most % 2 == 1;
    };
    const int last = *paces.rbegin();
    for (const int halvings : paces) {
      const Step count = (event - step) << halvings;
      for (Step done = 0; done < count; done += most) {
        pass(halvings, done, static_cast<int>(std::min(count - done, most)));
      }
      if (is_odd(halvings) != is_odd(last)) {
        const Argument step_s = batch.real(batch.step_of(halvings).length_s);
        batch.launch(copy_level, {step_s, previous.buffer, levels.spare_previous.buffer});
        batch.launch(copy_level, {step_s, current.buffer, levels.spare_current.buffer});
      }
      if (halvings != last && is_odd(halvings)) {
        rotate();
      }
    }
    step = event;
  }

  /// Reads one pair and writes the other, which then change places.
  void pass(int halvings, Step own_steps_done, int step_count) {
    scheme->pass(batch.step_of(halvings),
                 forcing.for_pass((step << halvings) + own_steps_done, halvings) +
                     Arguments{friction.buffer, soil.buffer, budget.buffer, sections.spans(), crossed.buffer,
                               owed.buffer, dilution.buffer, accumulated.buffer, entrained.buffer} +
                     watch.arguments_at(step, halvings, own_steps_done) +
                     Arguments{step_count, previous.buffer, current.buffer, levels.spare_previous.buffer,
                               levels.spare_current.buffer});
    rotate();
  }

  void rotate() {
    std::swap(previous, levels.spare_previous);
    std::swap(current, levels.spare_current);
  }

  /// With its weather, as the probe takes it.
  Arguments newest_level() { return forcing.frames_at(step) + Arguments{current.buffer}; }

  std::vector<Diagnostics> measure(bool with_powers) {
    return reducer.diagnostics({with_powers ? forcing.frames_at(step) : forcing.no_frames(), friction.buffer,
                                with_powers ? previous.buffer : Buffer{}, current.buffer, entrained.buffer,
                                accumulated});
  }

  Batch batch;
  Forcing forcing;
  std::unique_ptr<Scheme> scheme;
  Planes friction = make_friction_maps(batch);
  Planes soil = make_soil(batch);
  Gates gates{batch};
  Reducer reducer{batch};
  Probe probe{batch};
  FailureWatch watch{batch};
  Kernel copy_level = batch.support_kernel("copy_level");
  DeviceState state{batch};
  Planes& previous = state["previous"];  ///< the filtered level before the newest
  Planes& current = state["current"];
  Planes& accumulated = state["accumulated"];
  Planes& entrained = state["entrained"];
  Planes& budget = state["budget"];
  Planes& crossed = state["crossed"];
  Planes& owed = state["owed"];
  Planes& dilution = state["dilution"];
  VolumeWatch volumes{batch, state};
  SectionWatch sections{batch, static_cast<std::size_t>(batch.terms.layers), "section_volumes"};
  LevelPairs levels{previous, current, batch.allocate(previous.count), batch.allocate(current.count)};
  StepControl control{batch, state, watch};
  std::vector<std::unique_ptr<Process>> processes;
  Mixer* mixer = nullptr;  ///< among those, if the run has it
  AccumulatedVariables accumulated_variables{batch, accumulated};
  Accumulators accumulators{
      batch, state, [this] {
        return Instant{step, forcing.frames_at(step) + Arguments{current.buffer, accumulated.buffer},
                       [this] { return mixer->show(step, levels).buffer; }};
      }};
  EnergyWatch energy{batch, [this](bool with_powers) { return measure(with_powers); }};
  Step step = 0;
};

LeapfrogDriver::LeapfrogDriver(Device& device, const Discretisation& shared, std::vector<Member> members,
                               const Tuning& tuning) {
  require_precision(device.info(), members.at(0).settings.compute.precision);
  parts_ = std::make_unique<Parts>(device, shared, std::move(members), tuning);
}

LeapfrogDriver::~LeapfrogDriver() = default;

void LeapfrogDriver::start() {
  const Batch& batch = parts_->batch;
  const Planes& previous = parts_->previous;
  const Planes& current = parts_->current;
  parts_->gates.move_to(0);
  send_initial_flow(batch, previous);
  batch.launch(batch.support_kernel("start_level"),
               {previous.buffer, current.buffer, is_nest(batch.settings()) ? 1 : 0});
  batch.queue().copy(current.buffer, previous.buffer);
  bound_current_flow(batch, parts_->levels, false);
  batch.queue().copy(current.buffer, previous.buffer);
  for (const auto& variable : batch.terms.accumulated) {
    parts_->accumulated_variables.start(variable, current, 0);
  }
  for (const auto& process : parts_->processes) {
    process->begin(parts_->levels, [](const std::string&) { return true; });
  }
  parts_->accumulators.begin({});
}

void LeapfrogDriver::restore(Step step, const std::function<SavedState(std::size_t slot)>& saved,
                             const AddedOutput& added) {
  bool owes_an_update = false;
  std::set<std::string> beginning;
  for (std::size_t slot = 0; slot < parts_->batch.size(); ++slot) {
    const SavedState state = saved(slot);
    owes_an_update = std::ranges::count(state, owed_update_name, &SavedArray::name) > 0;
    parts_->energy.ledger(slot).restore(state);
    parts_->volumes.restore(slot, state);
    parts_->sections.restore(slot, state);
    if (parts_->mixer != nullptr) {
      parts_->mixer->sections().restore(slot, state);
    }
    if (const auto halvings = std::ranges::find(state, halvings_name, &SavedArray::name);
        halvings != state.end()) {
      parts_->batch.set_halvings(slot, static_cast<int>(widened(halvings->values).at(0)));
    }
    const auto missing = parts_->state.restore(slot, state);
    beginning.insert(missing.begin(), missing.end());
  }
  for (const auto& variable : parts_->batch.terms.accumulated) {
    if (beginning.contains(variable)) {
      parts_->accumulated_variables.start(variable, parts_->current, step);
    }
  }
  parts_->step = step;
  parts_->gates.move_to(step);
  for (const auto& process : parts_->processes) {
    process->begin(parts_->levels, [&](const std::string& array) { return beginning.contains(array); });
  }
  parts_->accumulators.begin(added);
  if (owes_an_update) {
    parts_->accumulators.update(step);
  }
}

SavedState LeapfrogDriver::save(std::size_t slot) const {
  SavedState state = parts_->state.save(slot);
  if (parts_->accumulators.owe_an_update()) {
    state.push_back({{owed_update_name, "the newest level has not been sampled yet", "1"}, Field{1}});
  }
  if (const double count = halvings()[slot]; count > 0) {
    state.push_back({{halvings_name, "times that the step has been halved", "1"}, Field{count}});
  }
  state.push_back(parts_->energy.ledger(slot).save());
  parts_->volumes.save(slot, state);
  parts_->sections.save(slot, state);
  if (parts_->mixer != nullptr) {
    parts_->mixer->sections().save(slot, state);
  }
  return state;
}

std::vector<Record> LeapfrogDriver::gathered(const std::string& accumulator) const {
  return parts_->accumulators.results(accumulator);
}

void LeapfrogDriver::advance_to(Step target) {
  if (parts_->batch.terms.adapts_step) {
    parts_->step_safely_to(target);
  } else {
    parts_->step_to(target);
  }
}

const std::vector<int>& LeapfrogDriver::halvings() const { return parts_->batch.halvings(); }

Step LeapfrogDriver::step() const { return parts_->step; }

const Grid& LeapfrogDriver::grid() const { return parts_->batch.grid; }

std::vector<std::optional<Failure>> LeapfrogDriver::failures() const { return parts_->watch.failures(); }

std::vector<RealArray> LeapfrogDriver::snapshot(std::string_view variable) const {
  Parts& parts = *parts_;
  if (info_of(variable).derivation == Derivation::drifters) {
    return parts.accumulators.snapshot("drifters", variable);
  }
  if (info_of(variable).derivation == Derivation::mixed) {
    const Planes& shown = parts.mixer->show(parts.step, parts.levels);
    std::vector<RealArray> maps;
    for (std::size_t slot = 0; slot < parts.batch.size(); ++slot) {
      maps.push_back(parts.batch.read(shown, slot, mixed_plane(variable, parts.batch.settings())));
    }
    return maps;
  }
  if (info_of(variable).derivation == Derivation::streamfunction) {
    return parts.probe.streamfunctions(parts.newest_level());
  }
  if (info_of(variable).derivation == Derivation::accumulated) {
    parts.accumulated_variables.show(variable, parts.current, parts.step, parts.probe.fields());
  } else {
    parts.probe.derive(variable, parts.newest_level());
  }
  return parts.probe.read(variable);
}

std::vector<Diagnostics> LeapfrogDriver::diagnostics() const { return parts_->measure(false); }

std::vector<SeriesRow> LeapfrogDriver::take_series_rows() const {
  Parts& parts = *parts_;
  auto rows = parts.energy.close_interval(parts.step);
  parts.volumes.fill_in(rows);
  const double time_s = static_cast<double>(parts.step) * parts.batch.step_s;
  for (std::size_t slot = 0; auto& by_layer : parts.sections.close_interval(parts.crossed.buffer, time_s)) {
    by_layer.resize(2, Field(by_layer.front().size()));
    std::ranges::move(by_layer, rows[slot++].section_flux_m3_s.begin());
  }
  if (parts.mixer != nullptr) {
    parts.mixer->fill_in(parts.step, parts.levels, rows);
  }
  return rows;
}

std::vector<std::vector<Flow<double>>> LeapfrogDriver::sample(
    const std::vector<std::vector<CellIndex>>& cells) const {
  return parts_->probe.sample(parts_->current, cells);
}

std::vector<Field> LeapfrogDriver::sample(std::string_view variable,
                                          const std::vector<std::vector<CellIndex>>& cells) const {
  Parts& parts = *parts_;
  return info_of(variable).derivation == Derivation::mixed
             ? parts.probe.sample(parts.mixer->show(parts.step, parts.levels),
                                  mixed_plane(variable, parts.batch.settings()), cells)
             : parts.probe.sample(variable, parts.newest_level(), cells);
}

}  // namespace swsim
