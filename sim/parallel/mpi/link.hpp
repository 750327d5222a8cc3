// All that swsim asks of MPI. The module beside this file implements it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/device/device.hpp"
#include "sim/parallel/post.hpp"

namespace swsim {

/// Every rank must call `gather` equally often, and then destroy its link. Use it from one thread.
class MpiLink {
 public:
  virtual ~MpiLink() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  virtual NodeShare node() const = 0;

  /// The bytes of every rank, by rank. Until all have come it sleeps, and calls `meanwhile` now and then.
  virtual std::vector<std::string> gather(const std::string& own, const std::function<void()>& meanwhile) = 0;

  /// For slabs on the ranks from `first_rank` on. Destroy it before the link.
  virtual std::unique_ptr<Post> open_post(int first_rank) = 0;

  virtual void request_stop() = 0;
  /// Whether any rank has requested a stop. A rank forwards the request only within this call, so call it
  /// often.
  virtual bool stop_requested() = 0;
};

}  // namespace swsim

/// Null if the launcher speaks no protocol that this MPI library does.
extern "C" swsim::MpiLink* swsim_open_mpi_link();
