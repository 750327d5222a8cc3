#pragma once

#include <functional>

#include "sim/solver/observe/accumulator.hpp"

namespace swsim {

/// The accumulators of one driver.
class Accumulators {
 public:
  /// `now` may throw InputError, if it cannot read the forcing.
  Accumulators(const Batch& batch, DeviceState& state, std::function<Instant()> now)
      : batch_(batch), state_(state), now_(std::move(now)) {}

  /// Once the state is set or restored.
  void begin(const AddedOutput& added);
  /// The first step after `step` at which any needs an update, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;
  /// Updates those that are due at the newest level, which has this step.
  void update(Step step);
  /// Whether the last update failed for want of forcing. A checkpoint notes that, and a resumed run makes it
  /// up.
  bool owe_an_update() const { return owe_an_update_; }

  std::vector<Record> results(const std::string& name) const { return by_name_.at(name)->results(now_()); }
  std::vector<RealArray> snapshot(const std::string& name, std::string_view variable) const {
    return by_name_.at(name)->snapshot(variable, now_());
  }

 private:
  const Batch& batch_;
  DeviceState& state_;
  std::function<Instant()> now_;
  std::map<std::string, std::unique_ptr<Accumulator>> by_name_;
  bool owe_an_update_ = false;
};

}  // namespace swsim
