// Slabs in one process.
#pragma once

#include <memory>

#include "sim/parallel/team.hpp"

namespace swsim {

/// Makes the calling thread the first slab, and starts a thread for each other one. They take turns on the
/// host, and change over only within a Post, so they share their inputs without locks. Their devices work at
/// once.
class ThreadTeam {
 public:
  /// `follow` must return once the first slab has sent its last message.
  ThreadTeam(int count, const std::function<void(const Team&)>& follow);
  ~ThreadTeam();

  const Team& lead() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace swsim
