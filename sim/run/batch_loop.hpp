#pragma once

#include "sim/observers/recorder.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// What stepping has cost, over all batches.
struct Effort {
  double cell_steps = 0;
  double stepping_s = 0;
  int lost_members = 0;  ///< of this rank
};

std::vector<Member> members_of(OutputBatch outputs);
/// From the config, or from the members' checkpoints.
void set_state(LeapfrogDriver& driver, OutputBatch members);

/// Takes a batch of members, which all stand at one step, to the end of the run.
class BatchLoop {
 public:
  /// Builds the driver and sets its state, from the config or from the members' checkpoints. Writes nothing.
  BatchLoop(Device& device, const Discretisation& shared, OutputBatch members, const Timetable& timetable,
            RecordStore& store);

  /// Steps until the end, a stop request, or the failure of every member. The store must be open.
  /// If it keeps checkpoints, each member then has a failure, or one at the step where the loop ended. That
  /// holds too when it throws because an input could not be read, or another program changed an output file.
  void run(const RunServices& services, Effort& effort, RunWatch& watch);
  /// The same, but leaves the wait for the writing to its result, as Recorder::finish does. While an earlier
  /// batch is being written, a stop signal must wait even at the first steps.
  [[nodiscard]] std::function<void()> run_ahead_of_writing(const RunServices& services, Effort& effort,
                                                           RunWatch& watch, bool follows_unwritten_batch);
  /// Has it stop sooner.
  void end_at(Step step) { end_ = step; }
  SavedState state_of(std::size_t slot) const { return driver_.save(slot); }
  Step step() const { return driver_.step(); }

 private:
  void step_and_record(const RunServices& services, Effort& effort, RunWatch& watch,
                       bool follows_unwritten_batch);
  /// To the next event, or for about a quarter of a second if that is sooner.
  void advance(Progress& progress, Effort& effort);
  /// Looks at the solution more often than a sparse time series does, and warns if it has become absurd.
  void watch_members(RunWatch& watch, Reporter& reporter);
  /// Writes the checkpoints from which the next cycle of a forecast starts.
  void save_pasts() const;
  /// Reports new failures, and returns whether any member goes on.
  bool review_members(Reporter& reporter, Effort& effort);

  OutputBatch members_;
  const Timetable& timetable_;
  const RecordStore& store_;
  LeapfrogDriver driver_;
  Recorder recorder_;
  Schedule looks_;
  Step end_ = timetable_.end;
  Step chunk_steps_ = 1;
  Step recorded_step_ = 0;
  std::vector<MemberOutput*> healthy_;
};

}  // namespace swsim
