#include "sim/solver/leapfrog_driver.hpp"

#include <algorithm>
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
#include "sim/solver/processes/smoother.hpp"
#include "sim/solver/step/failure_watch.hpp"
#include "sim/solver/step/scheme.hpp"

namespace swsim {
namespace {

constexpr const char* owed_update_name = "owed_update";

void send_initial_flow(const Batch& batch, const Planes& target) {
  std::vector<std::vector<SharedField>> by_plane(target.count);
  for (const Member& member : batch.members) {
    Flow<SharedField> flow = member.inputs->flow("initial.");
    if (batch.terms.wet_dry) {
      flow.eta1 = initial_surface(member);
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
    if (const auto& smoothing = batch.settings().smoothing) {
      smoother.emplace(batch);
      smoothing_schedule.emplace(smoothing->every_s, batch.step_s);
    }
  }

  /// The next step at which something happens between passes.
  Step next_event(Step target) const {
    target = accumulators.next_event(step, target);
    target = energy.next_event(step, target);
    if (forcing.varies()) {
      target = std::min(target, forcing.schedule().next_after(step));
    }
    return smoothing_schedule ? std::min(target, smoothing_schedule->next_after(step)) : target;
  }

  /// Reads one pair and writes the other, which then change places.
  void pass(int step_count) {
    const Arguments frames = forcing.frames_from(step);
    energy.sample_if_due(step);
    scheme->pass(
        frames + forcing.open_sides() + Arguments{friction.buffer, accumulated.buffer, entrained.buffer} +
        watch.arguments_at(step) +
        Arguments{step_count, previous.buffer, current.buffer, spare_previous.buffer, spare_current.buffer});
    std::swap(previous, spare_previous);
    std::swap(current, spare_current);
    step += step_count;
  }

  /// With its weather, as the probe takes it.
  Arguments newest_level() { return forcing.frames_at(step) + Arguments{current.buffer}; }

  void handle_events() {
    if (smoothing_schedule && smoothing_schedule->due(step)) {
      energy.account_for([this] {
        smoother->smooth(previous.buffer, current.buffer, spare_previous.buffer, spare_current.buffer);
      });
    }
    accumulators.update(step);
  }

  std::vector<Diagnostics> measure(bool with_powers) {
    return reducer.diagnostics({with_powers ? forcing.frames_at(step) : forcing.no_frames(), friction.buffer,
                                with_powers ? previous.buffer : Buffer{}, current.buffer, entrained.buffer,
                                accumulated});
  }

  Batch batch;
  Forcing forcing;
  std::unique_ptr<Scheme> scheme;
  Planes friction = make_friction_maps(batch);
  Reducer reducer{batch};
  Probe probe{batch};
  FailureWatch watch{batch};
  std::optional<Smoother> smoother;
  std::optional<Schedule> smoothing_schedule;
  DeviceState state{batch};
  Planes& previous = state["previous"];  ///< the filtered level before the newest
  Planes& current = state["current"];
  Planes& accumulated = state["accumulated"];
  Planes& entrained = state["entrained"];
  // These stay zero on land, which the fused kernel may never visit.
  Planes spare_previous = batch.allocate(previous.count);
  Planes spare_current = batch.allocate(current.count);
  AccumulatedVariables accumulated_variables{batch, accumulated};
  Accumulators accumulators{
      batch, state, [this] {
        return Instant{step, forcing.frames_at(step) + Arguments{current.buffer, accumulated.buffer}};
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
  send_initial_flow(batch, previous);
  const bool is_nest = batch.settings().fields.from_file("boundaries.outside.u1");
  batch.launch(batch.support_kernel("start_level"), {previous.buffer, current.buffer, is_nest ? 1 : 0});
  batch.queue().copy(current.buffer, previous.buffer);
  for (const auto& variable : batch.terms.accumulated) {
    parts_->accumulated_variables.start(variable, current, 0);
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
    const auto missing = parts_->state.restore(slot, state);
    beginning.insert(missing.begin(), missing.end());
  }
  for (const auto& variable : parts_->batch.terms.accumulated) {
    if (beginning.contains(variable)) {
      parts_->accumulated_variables.start(variable, parts_->current, step);
    }
  }
  parts_->step = step;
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
  state.push_back(parts_->energy.ledger(slot).save());
  return state;
}

std::vector<Record> LeapfrogDriver::gathered(const std::string& accumulator) const {
  return parts_->accumulators.results(accumulator);
}

void LeapfrogDriver::advance_to(Step target) {
  Parts& parts = *parts_;
  while (parts.step < target) {
    const Step event = parts.next_event(target);
    while (parts.step < event) {
      parts.pass(static_cast<int>(std::min<Step>(event - parts.step, parts.scheme->most_steps_a_pass())));
    }
    parts.handle_events();
  }
}

Step LeapfrogDriver::step() const { return parts_->step; }

const Grid& LeapfrogDriver::grid() const { return parts_->batch.grid; }

std::vector<std::optional<Failure>> LeapfrogDriver::failures() const { return parts_->watch.failures(); }

std::vector<RealArray> LeapfrogDriver::snapshot(std::string_view variable) const {
  Parts& parts = *parts_;
  if (info_of(variable).derivation == Derivation::drifters) {
    return parts.accumulators.snapshot("drifters", variable);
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
  return parts_->energy.close_interval(parts_->step);
}

std::vector<std::vector<Flow<double>>> LeapfrogDriver::sample(
    const std::vector<std::vector<CellIndex>>& cells) const {
  return parts_->probe.sample(parts_->current, cells);
}

std::vector<Field> LeapfrogDriver::sample(std::string_view variable,
                                          const std::vector<std::vector<CellIndex>>& cells) const {
  return parts_->probe.sample(variable, parts_->newest_level(), cells);
}

}  // namespace swsim
