#pragma once

#include <functional>
#include <memory>

#include "sim/run/request.hpp"

namespace swsim {

/// SIGTERM, SIGINT, SIGUSR1 and SIGUSR2 as a stop request. If the run is slow to answer and has no unsaved
/// work, this ends the process itself, with the same exit status.
///
/// Create it before any thread starts. Threads inherit its blocking of the signals, without which PoCL's
/// handlers would take them.
class StopSignals : public StopRequest {
 public:
  /// `before_exit` is called from another thread, in place of the advice to resume.
  explicit StopSignals(std::function<void()> before_exit = {});
  ~StopSignals() override;

  bool requested() override;
  void set_work_at_stake(bool at_stake) override;

 private:
  struct Watch;
  std::shared_ptr<Watch> watch_;
};

}  // namespace swsim
