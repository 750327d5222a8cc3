// The processes that share one run.
#pragma once

#include <exception>
#include <memory>
#include <span>
#include <type_traits>

#include "sim/parallel/launcher.hpp"
#include "sim/parallel/mpi/link.hpp"

namespace swsim {

/// Thrown on the other ranks when the leader throws an error, which it alone reports.
struct LeaderReports : std::exception {};

/// One process, ranks linked by MPI, or ranks that cannot talk and so act like shards. All linked ranks must
/// make the same calls of `together` and `gather`.
class Communicator {
 public:
  /// Starts MPI, which starts threads, only if there is a place.
  explicit Communicator(std::optional<RankPlace> place = {});

  const RankPlace& place() const { return place_; }
  bool linked() const { return link_ != nullptr; }
  /// Whether this process answers for the run: its errors, its outcome and its exit status.
  bool leads() const { return place_.rank == 0 || !why_unlinked_.empty(); }
  /// Empty unless there are several ranks and no MPI between them.
  const std::string& why_unlinked() const { return why_unlinked_; }

  /// Runs `work`, and waits for the linked ranks. If any throws, the alarm is raised and then all throw.
  /// `meanwhile` is called now and then during the wait.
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

  /// Asks the linked ranks to stop.
  void request_stop();
  bool stop_requested();

  /// Ends MPI, after which each rank may leave when it likes.
  void finalize() { link_.reset(); }

 private:
  RankPlace place_;
  std::unique_ptr<MpiLink> link_;
  std::string why_unlinked_;
};

}  // namespace swsim
