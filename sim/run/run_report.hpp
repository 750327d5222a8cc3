// How a launch went, over all its ranks.
#pragma once

#include <algorithm>
#include <cmath>

#include "sim/parallel/communicator.hpp"
#include "sim/run/batch_loop.hpp"

namespace swsim {

struct MemberReport {
  int number = 0;
  Outcome outcome = Outcome::finished;
  Step reached = 0;
  int halvings = 0;         ///< of its step
  bool has_budget = false;  ///< whether this launch recorded the figures below
  double volume_drift = 0;
  double entrained_volume_m3 = 0;
  double entrained_share = 0;  ///< of the smaller layer
  int smaller_layer = 0;
  double peak_speed_m_s = 0;
  double flooded_area_m2 = 0;  ///< at its largest
  VolumeBudget volumes{};
};

struct RunReport {
  Outcome outcome() const;
  MemberNumbers numbers_of(Outcome outcome) const;
  /// The members' value of largest magnitude.
  template <typename Value>
  Value largest(Value MemberReport::*part) const {
    return std::ranges::max(members, {}, [&](const auto& member) { return std::abs(member.*part); }).*part;
  }

  std::vector<MemberReport> members;  ///< by number
  Effort effort;                      ///< the work of all ranks, and the time of the slowest
};

MemberReport report_of(const MemberOutput& output, const Timetable& timetable);

/// All linked ranks call this with their own, and get the whole.
RunReport gather_report(const RunReport& own, Communicator& communicator);

}  // namespace swsim
