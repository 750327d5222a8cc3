#include "sim/solver/step/failure_watch.hpp"

#include <cstdint>
#include <limits>

namespace swsim {

FailureWatch::FailureWatch(const Batch& batch)
    : batch_(batch),
      logs_(batch.queue().allocate(batch.size() * sizeof(records::FailureLog))),
      failures_(batch.size()) {
  clear_logs();
}

void FailureWatch::clear_logs() {
  batch_.queue().write(logs_, std::vector(batch_.size() * sizeof(records::FailureLog), std::byte{0xff}));
  origin_.reset();
}

Arguments FailureWatch::arguments_at(Step step) {
  if (origin_ && step - *origin_ > std::numeric_limits<std::int32_t>::max()) {  // the logs count in 32 bits
    failures();
    clear_logs();
  }
  origin_ = origin_.value_or(step);
  return {logs_, static_cast<std::uint32_t>(step + 1 - *origin_)};
}

const std::vector<std::optional<Failure>>& FailureWatch::failures() {
  const auto logs = batch_.queue().download<records::FailureLog>(logs_, batch_.size());
  for (std::size_t slot = 0; slot < logs.size(); ++slot) {
    const records::FailureLog& log = logs[slot];
    if (failures_[slot] || log.step == std::numeric_limits<std::uint32_t>::max()) {
      continue;
    }
    const std::uint32_t code = log.cell[log.step % records::MOST_STEPS_A_PASS];
    const auto index = static_cast<int>(code / records::FAILURE_CAUSES);
    failures_[slot] = {origin_.value() + log.step,
                       {index % batch_.grid.nx, index / batch_.grid.nx},
                       static_cast<FailureCause>(code % records::FAILURE_CAUSES)};
  }
  return failures_;
}

}  // namespace swsim
