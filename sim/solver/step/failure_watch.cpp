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

std::vector<FailureWatch::Entry> FailureWatch::earliest_of_slabs() const {
  const Step first_code = Step{records::FAILURE_CAUSES} * batch_.grid.nx * batch_.slab.held.first;
  std::vector<Entry> earliest;
  for (const auto& log : batch_.queue().download<records::FailureLog>(logs_, batch_.size())) {
    earliest.push_back({log.step, first_code + log.cell[log.step % records::MOST_STEPS_A_PASS]});
  }
  for (const Bytes& part : batch_.slab.team.share(bytes_from(earliest))) {
    std::ranges::transform(earliest, values_from<Entry>(part), earliest.begin(), std::ranges::min);
  }
  return earliest;
}

const std::vector<std::optional<Failure>>& FailureWatch::failures() {
  constexpr Step unlogged = std::numeric_limits<std::uint32_t>::max();
  const auto origin = std::exchange(origin_, std::nullopt);
  if (!origin) {
    return failures_;
  }
  const auto earliest = earliest_of_slabs();
  bool any_logged = false;
  for (std::size_t slot = 0; slot < earliest.size(); ++slot) {
    const auto [step, code] = earliest[slot];
    any_logged |= step != unlogged;
    if (step != unlogged && !failures_[slot]) {
      failures_[slot] = {*origin + ((step - 1) >> batch_.halvings()[slot]) + 1,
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
