// A batch's sub-grid reliefs on the device, and the gates that change them.
#pragma once

#include "sim/model/schedule.hpp"
#include "sim/solver/batch.hpp"

namespace swsim {

/// Fills `Batch::relief`, with all gates open.
void send_relief(const Batch& batch);

class Gates {
 public:
  explicit Gates(const Batch& batch);

  /// The first step after this one at which a gate moves, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;
  /// Sets them as they stand from this step on, which may be earlier than the last.
  void move_to(Step step);

 private:
  /// How many of a relief's moves come at this step or before.
  std::size_t moves_by(const std::vector<GateMove>& moves, Step step) const;
  Step step_of(const GateMove& move) const {
    return first_step_at(std::max(move.time_s, 0.0), batch_.step_s);
  }

  const Batch& batch_;
  std::vector<std::vector<GateMove>> moves_;  ///< by copy
  std::vector<std::size_t> made_;             ///< likewise
};

}  // namespace swsim
