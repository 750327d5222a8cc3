// How the ranks of a communicator divide a run, share their warnings, and stop together.
#pragma once

#include <mutex>
#include <set>

#include "sim/parallel/communicator.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// One process's part of a run. A run that is no ensemble has one member.
struct WorkShare {
  /// Throws InputError for a bad selection.
  WorkShare(const RunRequest& request, const Communicator& communicator);

  bool follows() const { return slabs_are_ranks && slab > 0; }

  int member_count;
  int slabs = 1;
  bool slabs_are_ranks = false;  ///< otherwise this process has them all
  int slab = 0;                  ///< that this rank has
  MemberNumbers selected;        ///< for the whole launch
  MemberNumbers own;             ///< the same for all the ranks of one grid
  int busy_ranks;
  NodeShare node;  ///< among the busy ranks
  /// Whether the launch is of a whole ensemble, and will learn when all of it is done.
  bool ends_with_statistics;
};

/// Throws InputError on all linked ranks unless they were asked for the same run.
void require_one_request(const RunRequest& request, Communicator& communicator);

/// A request to any linked rank stops them all. None may end by itself, since the launcher would then kill
/// the others in mid-checkpoint.
class SharedStop : public StopRequest {
 public:
  SharedStop(StopRequest& own, Communicator& communicator);

  bool requested() override;
  void set_work_at_stake(bool at_stake) override {
    own_.set_work_at_stake(at_stake || communicator_.linked());
  }

 private:
  StopRequest& own_;
  Communicator& communicator_;
};

/// Gives each warning once, however many members and ranks meet its cause while the run is planned.
class PooledReporter : public Reporter {
 public:
  PooledReporter(Reporter& user, Communicator& communicator)
      : user_(user), communicator_(communicator), holding_(!communicator.leads()) {}

  void note(const std::string& message) override { user_.note(message); }
  void warn(const std::string& message) override;
  /// All linked ranks call this when they have planned. Later warnings come from the rank that has them.
  void pool_warnings();

 private:
  Reporter& user_;
  Communicator& communicator_;
  std::mutex mutex_;
  std::set<std::string> known_;
  bool holding_;
};

}  // namespace swsim
