#include "sim/solver/processes/process.hpp"

namespace swsim {

// Each is defined in a file of its name.
extern const ProcessKind smoother;

std::vector<const ProcessKind*> process_kinds(const Settings& settings) {
  std::vector kinds{&smoother};
  std::erase_if(kinds, [&](const ProcessKind* kind) { return !kind->is_wanted(settings); });
  return kinds;
}

void bound_current_flow(const Batch& batch, LevelPairs& levels, bool previous_is_filtered) {
  if (batch.terms.wet_dry) {
    batch.launch(batch.support_kernel("bound_flow"), {levels.previous.buffer, previous_is_filtered ? 1 : 0,
                                                      levels.current.buffer, levels.spare_current.buffer});
    std::swap(levels.current, levels.spare_current);
  }
}

}  // namespace swsim
