// What a LeapfrogDriver holds for one slab, and the order in which it works.
#pragma once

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
#include "sim/solver/slabs/exchange.hpp"
#include "sim/solver/step/failure_watch.hpp"
#include "sim/solver/step/scheme.hpp"
#include "sim/solver/step/step_control.hpp"

namespace swsim {

struct DriverParts {
  DriverParts(Device& device, const Discretisation& shared, std::vector<Member> members,
              const Tuning& tuning);

  /// The order of a step on the host. Passes of the scheme run from one event to the next.
  void step_to(Step target);
  void apply(Process& process);
  void restart_peaks_if_due();
  /// Those of the levels, for whatever reads around a cell between two passes.
  void fill_halos();
  /// The mixer, ready to show the newest level.
  Mixer& showing_mixer();
  void halve_step(std::size_t slot);
  /// As `step_to`, but a member that outruns its step makes the last ones again, with a shorter one.
  void step_safely_to(Step target);
  Step next_event(Step target) const;
  /// Members whose steps are equally long go together, those with the longest last. All must end in the same
  /// pair of buffers.
  void leap_to(Step event);
  /// Reads one pair and writes the other, which then change places.
  void pass(int halvings, Step own_steps_done, int step_count);
  void rotate();
  /// With its weather, as the probe takes it.
  Arguments newest_level();
  LaterDiagnostics measure(bool with_powers);

  // The LeapfrogDriver's calls of the same names.
  void start();
  void restore(Step first_step, const std::function<SavedState(std::size_t slot)>& saved,
               const AddedOutput& added);
  SavedState save(std::size_t slot);
  std::vector<RealArray> snapshot(std::string_view variable);
  std::vector<SeriesRow> take_series_rows();
  Field sample(std::string_view variable, const std::vector<CellIndex>& cells);

  const Team& team() const { return batch.slab.team; }

  const int observed_rows;  ///< of the halos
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
  std::vector<Halo> process_halos{{budget, observed_rows}};
  bool has_halos = false;
  Mixer* mixer = nullptr;  ///< among those, if the run has it
  AccumulatedVariables accumulated_variables{batch, accumulated};
  Accumulators accumulators{batch, state, [this] {
                              return Instant{step, newest_level() + Arguments{accumulated.buffer},
                                             [this] { return showing_mixer().show(step, levels).buffer; }};
                            }};
  EnergyWatch energy{batch, [this](bool with_powers) { return measure(with_powers); }};
  const Step peaks_step = first_step_at(batch.settings().output.peaks_after_s, batch.step_s);
  Step step = 0;
};

}  // namespace swsim
