// Results that are gathered on the device while a run goes on, between the passes of the stepper.
#pragma once

#include <memory>

#include "sim/model/settings/added_output.hpp"
#include "sim/solver/device_state.hpp"

namespace swsim {

/// The newest level, as an accumulator's kernel reads it.
struct Instant {
  Step step;
  Arguments sources;  ///< FRAME_PARAMETERS, the level, and the variables that the steps accumulate
  std::function<Buffer()> mixed;  ///< makes what the mixing step shows
};

/// It never changes the solution. Its schedule follows from the config and the step count alone, and all that
/// it remembers lies in the DeviceState, so that a resumed run has the same bits.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  /// The first step after this one at which it needs `update`.
  virtual Step next_after(Step step) const = 0;
  virtual void update(const Instant& now) = 0;
  /// By slot, with the names of its file's variables. It may be asked at any step, and changes nothing. The
  /// records are empty while it has gathered nothing.
  virtual std::vector<Record> results(const Instant& now) const = 0;
  /// By slot: one of the snapshot variables that it alone can make, if it has any.
  virtual std::vector<RealArray> snapshot(std::string_view /*variable*/, const Instant& /*now*/) const {
    return {};
  }
};

/// What an accumulator is made from, once the state is set or restored.
struct AccumulatorStart {
  const Batch& batch;
  DeviceState& state;
  const AddedOutput& added;
  const Instant& now;
};

struct AccumulatorKind {
  const char* name;
  /// None if a run with these settings does not need it.
  std::vector<StateGroup> (*state)(const Settings&);
  std::unique_ptr<Accumulator> (*make)(const AccumulatorStart&);
  /// How many rows from a cell it reads the level, if more than a snapshot does.
  int (*halo_rows)(const std::vector<Member>&, const Discretisation&) = [](const auto&, const auto&) {
    return 0;
  };
};

/// Those that a run with these settings needs.
std::vector<const AccumulatorKind*> accumulator_kinds(const Settings& settings);

}  // namespace swsim
