// The order of a step on the host, and the rotation of the time levels.
#include <algorithm>
#include <exception>
#include <set>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/solver/driver_parts.hpp"

namespace swsim {
namespace {

/// The most that a process, an accumulator or a snapshot reads around a cell.
int observed_halo_rows(const std::vector<Member>& members, const Discretisation& shared) {
  const Settings& settings = members.front().settings;
  int rows = 4;
  for (const auto* const kind : process_kinds(shared.terms, settings)) {
    rows = std::max(rows, kind->halo_cells(settings));
  }
  for (const auto* const kind : accumulator_kinds(settings)) {
    rows = std::max(rows, kind->halo_rows(members, shared));
  }
  return rows;
}

}  // namespace

DriverParts::DriverParts(Device& device, const Discretisation& shared, std::vector<Member> members,
                         const Tuning& tuning)
    : observed_rows(observed_halo_rows(members, shared)),
      batch(device, shared, std::move(members), std::max({observed_rows, tuning.steps + 1, tuning.rounds})),
      forcing(batch),
      scheme(make_scheme(batch, forcing.weather_varies(), tuning)) {
  for (const auto* const kind : process_kinds(batch.terms, batch.settings())) {
    processes.push_back(kind->make(batch, state));
    mixer = mixer != nullptr ? mixer : dynamic_cast<Mixer*>(processes.back().get());
    for (const StateGroup& group : kind->state(batch.terms, batch.settings())) {
      process_halos.push_back({state[group.name], observed_rows});
    }
  }
}

void DriverParts::step_to(Step target) {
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
    has_halos = false;
    gates.move_to(step);
    for (const auto& process : processes) {
      if (process->next_after(step - 1) == step) {
        apply(*process);
      }
    }
    restart_peaks_if_due();
    accumulators.update(step);
  }
}

void DriverParts::restart_peaks_if_due() {
  if (step == peaks_step) {
    fill_halos();
    for (const auto& variable : batch.terms.accumulated) {
      accumulated_variables.restart(variable, current, step);
    }
  }
}

void DriverParts::apply(Process& process) {
  const auto change = [&] {
    fill_halos();
    exchange_halos(batch, process_halos);
    process.apply(step, levels, forcing.prepared_frames(step - 1));
    has_halos = false;
  };
  if (process.tallies_its_energy()) {
    change();
  } else {
    energy.account_for(step, change);
  }
}

void DriverParts::fill_halos() {
  if (!std::exchange(has_halos, true)) {
    exchange_halos(batch, {{previous, observed_rows}, {current, observed_rows}});
  }
}

Mixer& DriverParts::showing_mixer() {
  fill_halos();
  exchange_halos(batch, process_halos);
  return *mixer;
}

void DriverParts::halve_step(std::size_t slot) {
  for (const auto& process : processes) {
    process->halve(slot, levels);
  }
  batch.launch(batch.support_kernel("halve_leap"), plane_launch(batch.layout.nx, batch.layout.ny, 1),
               {static_cast<int>(slot), previous.buffer, current.buffer});
  volumes.halve(slot);
  sections.halve(slot, crossed.buffer);
  batch.set_halvings(slot, batch.halvings()[slot] + 1);
}

void DriverParts::step_safely_to(Step target) {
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
      has_halos = false;
      energy.rewind();
      gates.move_to(step);
    } else if (unreadable_forcing) {
      std::rethrow_exception(unreadable_forcing);
    }
  }
}

Step DriverParts::next_event(Step target) const {
  target = forcing.next_event(step, energy.next_event(step, accumulators.next_event(step, target)));
  target = gates.next_event(step, step < peaks_step ? std::min(target, peaks_step) : target);
  for (const auto& process : processes) {
    target = std::min(target, process->next_after(step));
  }
  return target;
}

void DriverParts::leap_to(Step event) {
  const std::set<int, std::greater<>> paces(batch.halvings().begin(), batch.halvings().end());
  const Step most = scheme->most_steps_a_pass();
  const auto is_odd = [&](int halvings) { return (((event - step) << halvings) + most - 1) / most % 2 == 1; };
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

void DriverParts::pass(int halvings, Step own_steps_done, int step_count) {
  scheme->pass(batch.step_of(halvings),
               forcing.for_pass((step << halvings) + own_steps_done, halvings) +
                   Arguments{friction.buffer, soil.buffer, budget.buffer, sections.spans(), crossed.buffer,
                             owed.buffer, dilution.buffer, accumulated.buffer, entrained.buffer} +
                   watch.arguments_at(step, halvings, own_steps_done) +
                   Arguments{step_count, previous.buffer, current.buffer, levels.spare_previous.buffer,
                             levels.spare_current.buffer},
               {&previous, &current, &dilution});
  rotate();
}

void DriverParts::rotate() {
  std::swap(previous, levels.spare_previous);
  std::swap(current, levels.spare_current);
}

Arguments DriverParts::newest_level() {
  fill_halos();
  return forcing.frames_at(step) + Arguments{current.buffer};
}

LaterDiagnostics DriverParts::measure(bool with_powers) {
  fill_halos();
  return reducer.diagnostics({with_powers ? forcing.frames_at(step) : Arguments{}, friction.buffer,
                              with_powers ? previous.buffer : Buffer{}, current.buffer, entrained.buffer,
                              accumulated});
}

}  // namespace swsim
