#include "sim/solver/processes/process.hpp"

namespace swsim {

// Each is defined in a file of its name.
// NOLINTNEXTLINE(readability-redundant-declaration): only a unity build has seen them already
extern const ProcessKind smoother, mixer;

std::vector<const ProcessKind*> process_kinds(const Terms& terms, const Settings& settings) {
  std::vector kinds{&smoother, &mixer};
  std::erase_if(kinds, [&](const ProcessKind* kind) { return !kind->is_wanted(terms, settings); });
  return kinds;
}

void bound_current_flow(const Batch& batch, LevelPairs& levels, bool previous_is_filtered) {
  if (batch.terms.wet_dry) {
    const int lanes = batch.device_lanes();
    batch.launch(batch.queue().kernel(batch.program("kernels/step/bound_flow.cl", lanes), "bound_flow"),
                 batch.lane_range(lanes),
                 {levels.previous.buffer, previous_is_filtered ? 1 : 0, levels.current.buffer,
                  levels.spare_current.buffer});
    std::swap(levels.current, levels.spare_current);
  }
}

}  // namespace swsim
