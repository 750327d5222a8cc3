#pragma once

#include <optional>

#include "sim/checks/survey.hpp"
#include "sim/fields/on_demand_inputs.hpp"
#include "sim/model/stability.hpp"
#include "sim/run/capacity.hpp"
#include "sim/run/earlier_parts.hpp"
#include "sim/run/resume.hpp"
#include "sim/run/work_share.hpp"
#include "sim/solver/terms.hpp"

namespace swsim {

/// All that is checked and settled before a run writes anything. Throws InputError.
class RunPlan {
 public:
  /// `work` has members of its own.
  RunPlan(const RunRequest& request, WorkShare work, Device& device, Reporter& reporter);
  RunPlan(const RunPlan&) = delete;
  RunPlan& operator=(const RunPlan&) = delete;

  const Timetable& timetable() const { return *timetable_; }
  TimeStep time_step() const {
    return limit.with_substeps(timetable().cadence.step_s, members.front().member.settings.time);
  }
  /// Frees the fields of members that have had their turn.
  void release_inputs(OutputBatch batch);
  /// Frees all fields but their forcing in these rows.
  void keep_only(OutputBatch batch, RowSpan rows);

  WorkShare share;
  std::optional<EarlierRun> earlier;
  Settings settings;  ///< with the defaults chosen
  Grid grid;
  WarningLog log;  ///< of the set-up, which the output files keep
  InputLibrary inputs;
  std::vector<std::string> chosen;  ///< a few words on each default that was
  Terms terms;                      ///< that any member needs, whoever runs it
  std::vector<int> cuts;            ///< between the slabs
  MemoryNeed memory;
  std::vector<MemberOutput> members;      ///< of this process
  std::vector<MemberOutput*> unfinished;  ///< by the step that they stand at, then by number
  PooledMembers pooled;                   ///< by earlier launches of an ensemble that keeps only statistics
  OceanSurvey survey;                     ///< of the first member
  StepLimit limit;                        ///< the lowest of all members, whoever runs them
  double relief_points_a_cell = 0;        ///< of the finest file
  std::size_t batch_members = 1;
  bool step_is_inherited = false;
  bool shares_past = false;           ///< among the members that have not begun
  std::optional<double> long_step_s;  ///< that the split scheme would take, if it is worth suggesting
  DiskNeed disk;

 private:
  /// The slabs are taken to be equally thick until they are cut.
  MemoryNeed required_memory(const Device& device) const;
  void check_past_forcing(const Checkpoint& checkpoint, Reporter& reporter);
  void add_members(const Settings& asked, Device& device);
  /// Sets the configs and attributes of the members' files, and finds what is left to do.
  void find_unfinished(const RunRequest& request, const std::string& device, Reporter& reporter);
  void plan_past(const RunRequest& request);
  /// Sets the members' resume points, and returns the checkpoint that is furthest on.
  std::optional<Checkpoint> read_checkpoints(const RunRequest& request);
  /// Of a member that another rank, shard or launch has begun.
  std::optional<Checkpoint> checkpoint_of_another(const Settings& asked);

  std::map<int, std::shared_ptr<OnDemandInputs>> member_inputs_;
  std::optional<Timetable> timetable_;
};

}  // namespace swsim
