#include "sim/solver/step/failure_watch.hpp"

#include <cstdint>
#include <limits>
#include <utility>

namespace swsim {

FailureWatch::FailureWatch(const Batch& batch)
    : batch_(batch),
      logs_(batch.queue().allocate(batch.size() * sizeof(records::FailureLog))),
      failures_(batch.size()) {
  clear_logs();
}

void FailureWatch::clear_logs() {
  batch_.queue().write(logs_, std::vector(batch_.size() * sizeof(records::FailureLog), std::byte{0xff}));
}

Arguments FailureWatch::arguments_at(Step step, int halvings, Step own_steps) {
  origin_ = origin_.value_or(step);
  return {logs_, static_cast<std::uint32_t>(((step - *origin_) << halvings) + own_steps + 1)};
}

const std::vector<std::optional<Failure>>& FailureWatch::failures() {
  const auto origin = std::exchange(origin_, std::nullopt);
  if (!origin) {
    return failures_;
  }
  const auto logs = batch_.queue().download<records::FailureLog>(logs_, batch_.size());
  bool any_logged = false;
  for (std::size_t slot = 0; slot < logs.size(); ++slot) {
    const records::FailureLog& log = logs[slot];
    const bool is_logged = log.step != std::numeric_limits<std::uint32_t>::max();
    any_logged |= is_logged;
    if (is_logged && !failures_[slot]) {
      const std::uint32_t code = log.cell[log.step % records::MOST_STEPS_A_PASS];
      failures_[slot] = {*origin + ((log.step - 1) >> batch_.halvings()[slot]) + 1,
                         batch_.grid.cell_at(code / records::FAILURE_CAUSES),
                         static_cast<FailureCause>(code % records::FAILURE_CAUSES)};
    }
  }
  if (any_logged) {
    clear_logs();
  }
  return failures_;
}

}  // namespace swsim
