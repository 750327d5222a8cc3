// Warnings about a solution that goes on, but that no sea would have.
#pragma once

#include <optional>
#include <set>

#include "sim/core/reporter.hpp"
#include "sim/model/member.hpp"
#include "sim/model/state.hpp"

namespace swsim {

/// Of one member, over the moments that were looked at.
struct RunExtremes {
  void include(const Diagnostics& now);

  std::optional<double> first_speed_m_s;
  double peak_speed_m_s = 0;

  double flooded_area_m2 = 0;
  /// Volumes that the minimum-thickness clamp has moved, over that of the smaller layer at rest.
  double entrained_share = 0;  ///< net
  double clamped_share = 0;    ///< in either direction
  int smaller_layer = 0;
  double owed_share = 0;           ///< of the water, that its tracers have not kept up with
  std::set<std::size_t> warned{};  ///< the kinds of warning that the member has earned
};

/// Tells the user each kind of warning once, for the first member that earns it.
class RunWatch {
 public:
  /// Returns the warnings that this member has newly earned.
  std::vector<std::string> review(const Member& member, RunExtremes& extremes, double time_s,
                                  Reporter& reporter);

 private:
  std::set<std::size_t> given_;
};

/// What went wrong, as in "the upper layer ran dry".
std::string failure_symptom(const Failure& failure, const Member& member, const Grid& grid);
/// What to change.
std::string failure_cure(const Failure& failure, const Settings& settings, double depth_m);

}  // namespace swsim
