#include "sim/run/work_share.hpp"

#include <algorithm>
#include <sstream>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

WorkShare::WorkShare(const RunRequest& request, const Communicator& communicator)
    : member_count(request.settings.ensemble ? request.settings.ensemble->members : 1) {
  if (!request.settings.ensemble && (request.selection.members || request.selection.shard)) {
    throw InputError(
        "--members and --shard choose among the members of an ensemble, and {} has no `ensemble:`",
        request.config_file.string());
  }
  const auto& place = communicator.place();
  selected = select_members(request.selection, member_count);
  const int linked_ranks = communicator.linked() ? place.ranks : 1;
  slabs = std::min(request.settings.compute.slabs.value_or(request.settings.ensemble ? 1 : linked_ranks),
                   Grid(request.settings).ny);
  slabs_are_ranks =
      slabs > 1 && (linked_ranks % slabs == 0 || (!request.settings.ensemble && linked_ranks > slabs));
  const int ranks_a_grid = slabs_are_ranks ? slabs : 1;
  const int grids = place.ranks / ranks_a_grid;
  slab = place.rank % ranks_a_grid;
  own = share_of_rank(selected, place.rank / ranks_a_grid, grids);
  busy_ranks = std::min(grids, static_cast<int>(selected.size())) * ranks_a_grid;
  node = {place.node.rank, std::max(1, std::min(place.node.ranks, busy_ranks))};
  ends_with_statistics = request.settings.ensemble && std::ssize(selected) == member_count &&
                         communicator.why_unlinked().empty();
}

void require_one_request(const RunRequest& request, Communicator& communicator) {
  if (!communicator.linked()) {
    return;
  }
  Settings settings = request.settings;
  settings.compute.device.clear();  // a wrapper may give each rank its own
  const auto request_text =
      fmt::format("{} {} {} {} {}", resolved_config(settings), request.branch_from.string(),
                  static_cast<int>(request.existing), request.selection.members.value_or(""),
                  request.selection.shard.value_or(""));
  const auto digests = communicator.gather(std::to_string(std::hash<std::string>()(request_text)));
  communicator.together([&] {
    if (std::ranges::adjacent_find(digests, std::not_equal_to<>()) != digests.end()) {
      throw InputError(
          "the ranks were given different configs or options, but share one run. If each is to make a run of "
          "its own, add --alone");
    }
  });
}

SharedStop::SharedStop(StopRequest& own, Communicator& communicator)
    : own_(own), communicator_(communicator) {
  if (communicator.linked()) {
    own_.set_work_at_stake(true);
  }
}

bool SharedStop::requested() {
  if (own_.requested()) {
    communicator_.request_stop();
    return true;
  }
  return communicator_.stop_requested();
}

void PooledReporter::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (known_.insert(message).second && !holding_) {
    user_.warn(message);
  }
}

void PooledReporter::pool_warnings() {
  std::string own;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& message : known_) {
      own += message + '\0';
    }
  }
  for (const auto& joined : communicator_.gather(own)) {
    std::istringstream messages(joined);
    for (std::string message; std::getline(messages, message, '\0');) {
      warn(message);
    }
  }
  const std::scoped_lock lock(mutex_);
  holding_ = false;
}

}  // namespace swsim
