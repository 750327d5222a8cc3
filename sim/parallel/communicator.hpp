// The processes that share one run.
#pragma once

#include <exception>
#include <memory>
#include <span>
#include <type_traits>

#include "sim/parallel/launcher.hpp"
#include "sim/parallel/mpi/link.hpp"

namespace swsim {

/// Thrown on the other ranks when rank 0 throws the error itself, so that the user sees it only once.
struct LeaderReports : std::exception {};

/// Stands for one process alone, for ranks that MPI links, or for ranks without MPI, each of which then runs
/// its members as a shard. `together` and `gather` are collective: all linked ranks must call them in the
/// same order.
class Communicator {
 public:
  /// Starts MPI, and with it threads, only if a launcher gave this process a `place`.
  explicit Communicator(std::optional<RankPlace> place = {});

  const RankPlace& place() const { return place_; }
  bool linked() const { return link_ != nullptr; }
  /// Whether this process reports the run's errors and outcome, and gives its exit status.
  bool leads() const { return place_.rank == 0 || !why_unlinked_.empty(); }
  /// Empty unless there are several ranks and no MPI between them.
  const std::string& why_unlinked() const { return why_unlinked_; }

  /// Runs `work`, and waits for the linked ranks. If it throws on any rank, all are asked to stop, and then
  /// all throw. `meanwhile` is called now and then during the wait.
  void together(
      const std::function<void()>& work, const std::function<void()>& meanwhile = [] {});

  /// The values of all linked ranks, end to end.
  template <typename Value>
  requires std::is_trivially_copyable_v<Value> std::vector<Value> gather(std::span<const Value> own) {
    std::string joined;
    for (const auto& part : gather({reinterpret_cast<const char*>(own.data()), own.size_bytes()})) {
      joined += part;
    }
    std::vector<Value> values(joined.size() / sizeof(Value));
    joined.copy(reinterpret_cast<char*>(values.data()), joined.size());
    return values;
  }
  /// The text of each linked rank.
  std::vector<std::string> gather(const std::string& own);

  /// For slabs on the linked ranks from `first_rank` on. Destroy it before `finalize`.
  std::unique_ptr<Post> open_post(int first_rank) { return link_->open_post(first_rank); }

  /// Asks the linked ranks to stop, without waiting for them.
  void request_stop();
  bool stop_requested();

  /// Ends MPI. After this, no rank waits for another.
  void finalize() { link_.reset(); }

 private:
  RankPlace place_;
  std::unique_ptr<MpiLink> link_;
  std::string why_unlinked_;
};

}  // namespace swsim
