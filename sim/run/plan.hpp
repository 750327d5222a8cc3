#pragma once

#include <optional>

#include "sim/fields/input_library.hpp"
#include "sim/fields/survey.hpp"
#include "sim/model/stability.hpp"
#include "sim/run/capacity.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// Throws InputError if the run's files may not be written, or would replace output without leave.
void require_free_output(const RunRequest& request);

/// All that is checked and settled before a run writes anything. Throws InputError.
class RunPlan {
 public:
  RunPlan(const RunRequest& request, Device& device, Reporter& reporter);
  RunPlan(const RunPlan&) = delete;
  RunPlan& operator=(const RunPlan&) = delete;

  const Timetable& timetable() const { return *timetable_; }

  Grid grid;
  MemoryNeed memory;
  InputLibrary inputs;
  std::vector<MemberOutput> members;
  std::vector<MemberOutput*> unfinished;  ///< by the step that they stand at, then by number
  OceanSurvey survey;                     ///< of the first member
  StepLimit limit;                        ///< the lowest of all members
  bool step_is_inherited = false;
  DiskNeed disk;

 private:
  void add_member(Member member, const std::filesystem::path& file, Reporter& reporter);
  /// Sets the members' bookmarks, and returns the checkpoint that is furthest on.
  std::optional<CheckpointHeader> read_checkpoints();

  std::optional<Timetable> timetable_;
};

}  // namespace swsim
