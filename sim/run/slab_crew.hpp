// The slabs of a run, from batch to batch.
#pragma once

#include "sim/parallel/thread_team.hpp"
#include "sim/run/plan.hpp"
#include "sim/solver/batch.hpp"

namespace swsim {

/// That of one of the slabs that this process may drive.
Device open_slab_device(const Settings& settings, const WorkShare& share, int slab = 0);

/// The first slab's side. It tells the others which members come next, and dismisses them when it is
/// destroyed.
class SlabCrew {
 public:
  /// Starts the other slabs, unless they are ranks.
  SlabCrew(RunPlan& plan, Communicator& communicator);
  ~SlabCrew();

  /// Has the others make their drivers, so the caller must make its own next.
  Discretisation begin(OutputBatch batch) const;
  /// On the other ranks: works until they are dismissed.
  void follow(Device& device, StopRequest& stop) const;

 private:
  RunPlan& plan_;
  std::unique_ptr<Post> post_;
  std::optional<ThreadTeam> threads_;
  Team team_;
};

}  // namespace swsim
