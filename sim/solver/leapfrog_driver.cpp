#include "sim/solver/leapfrog_driver.hpp"

#include "sim/solver/driver_parts.hpp"
#include "sim/solver/slabs/orders.hpp"

namespace swsim {
namespace {

using Call = Order::Call;

/// Slabs exchange their halos once a pass, so all take the first one's lengths of a pass.
Tuning agreed_tuning(Tuning tuning, const Device& device, const Discretisation& shared,
                     const std::vector<Member>& members) {
  const Team& team = shared.slabs.team;
  const ComputeSettings& compute = members.front().settings.compute;
  if (team.count > 1 && compute.kernel != KernelChoice::tiled) {
    Tuning own;
    team.together([&] {
      own = complete_tuning(tuning, device.info(),
                            workload_of(shared.terms, compute.precision,
                                        members.size() * shared.grid.cell_count() / team.count));
    });
    const auto lengths = values_from<int>(team.broadcast(bytes_from(std::vector{own.steps, own.rounds})));
    tuning.steps = lengths[0];
    tuning.rounds = lengths[1];
  }
  return tuning;
}

}  // namespace

LeapfrogDriver::LeapfrogDriver(Device& device, const Discretisation& shared, std::vector<Member> members,
                               const Tuning& tuning) {
  const Tuning agreed = agreed_tuning(tuning, device, shared, members);
  shared.slabs.team.together([&] {
    require_precision(device.info(), members.at(0).settings.compute.precision);
    parts_ = std::make_unique<DriverParts>(device, shared, std::move(members), agreed);
  });
}

LeapfrogDriver::~LeapfrogDriver() {
  if (parts_->team().leads()) {
    parts_->team().broadcast(packed({Call::end}));
  }
}

void LeapfrogDriver::start() {
  in_step(parts_->team(), {Call::begin}, [this] { parts_->start(); });
}

void LeapfrogDriver::restore(Step step, const std::function<SavedState(std::size_t slot)>& saved,
                             const AddedOutput& added) {
  in_step(parts_->team(), {Call::begin}, [&] { parts_->restore(step, saved, added); });
}

void LeapfrogDriver::follow(const std::function<void()>& begin, const std::function<void()>& meanwhile) {
  while (true) {
    const auto [call, number, name, cells] = unpacked_order(parts_->team().broadcast({}));
    try {
      switch (call) {
        case Call::begin:
          begin();
          break;
        case Call::advance:
          advance_to(number);
          break;
        case Call::failures:
          failures();
          break;
        case Call::snapshot:
          snapshot(name);
          break;
        case Call::diagnostics:
          diagnostics();
          break;
        case Call::series:
          take_series_rows();
          break;
        case Call::sample_flow:
          sample(cells);
          break;
        case Call::sample:
          sample(name, cells);
          break;
        case Call::gathered:
          gathered(name);
          break;
        case Call::save:
          save(number);
          break;
        case Call::end:
          return;
      }
    } catch (const SharedError&) {  // NOLINT(bugprone-empty-catch): the first slab has it too, and says what
                                    // comes next
    }
    meanwhile();
  }
}

RowSpan LeapfrogDriver::held_rows() const { return parts_->batch.slab.held; }

SavedState LeapfrogDriver::save(std::size_t slot) const {
  return in_step(parts_->team(), {Call::save, static_cast<Step>(slot)}, [&] { return parts_->save(slot); });
}

std::vector<Record> LeapfrogDriver::gathered(const std::string& accumulator) const {
  return in_step(parts_->team(), {Call::gathered, 0, accumulator},
                 [&] { return parts_->accumulators.results(accumulator); });
}

void LeapfrogDriver::advance_to(Step target) {
  in_step(parts_->team(), {Call::advance, target}, [&] {
    parts_->batch.terms.adapts_step ? parts_->step_safely_to(target) : parts_->step_to(target);
  });
}

const std::vector<int>& LeapfrogDriver::halvings() const { return parts_->batch.halvings(); }

Step LeapfrogDriver::step() const { return parts_->step; }

Step LeapfrogDriver::steps_a_pass() const { return parts_->scheme->most_steps_a_pass(); }

const Grid& LeapfrogDriver::grid() const { return parts_->batch.grid; }

std::vector<std::optional<Failure>> LeapfrogDriver::failures() const {
  return in_step(parts_->team(), {Call::failures}, [this] { return parts_->watch.failures(); });
}

std::vector<RealArray> LeapfrogDriver::snapshot(std::string_view variable) const {
  return in_step(parts_->team(), {Call::snapshot, 0, std::string(variable)},
                 [&] { return parts_->snapshot(variable); });
}

std::vector<Diagnostics> LeapfrogDriver::diagnostics() const {
  return in_step(parts_->team(), {Call::diagnostics}, [this] { return parts_->measure(false)(); });
}

std::vector<SeriesRow> LeapfrogDriver::take_series_rows() const {
  return in_step(parts_->team(), {Call::series}, [this] { return parts_->take_series_rows(); });
}

std::vector<Flow<double>> LeapfrogDriver::sample(const std::vector<CellIndex>& cells) const {
  return in_step(parts_->team(), {Call::sample_flow, 0, "", cells}, [&] {
    parts_->fill_halos();
    return parts_->probe.sample(parts_->current, cells);
  });
}

Field LeapfrogDriver::sample(std::string_view variable, const std::vector<CellIndex>& cells) const {
  return in_step(parts_->team(), {Call::sample, 0, std::string(variable), cells},
                 [&] { return parts_->sample(variable, cells); });
}

}  // namespace swsim
