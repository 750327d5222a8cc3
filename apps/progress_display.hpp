#pragma once

#include <chrono>

#include "sim/run/request.hpp"

namespace swsim {

/// A bar with the rate and the time left on a terminal. In a log, a plain line for each tenth of the work,
/// and at least one every five minutes.
class ProgressDisplay : public Progress {
 public:
  explicit ProgressDisplay(bool quiet);

  void begin(double total, double done) override;
  void advance(double cell_steps, double model_time_s) override;

 private:
  using Clock = std::chrono::steady_clock;

  std::string figures(double model_time_s) const;

  bool quiet_;
  bool terminal_;
  double total_ = 1;
  double done_ = 0;
  double shown_done_ = 0;
  Clock::time_point shown_at_;
  Clock::time_point advanced_at_;
  double recent_work_ = 0;  ///< this and `recent_s_` fade with age, so that the rate forgets a slow start
  double recent_s_ = 0;
};

}  // namespace swsim
