// What earlier launches have left of an ensemble that keeps only statistics. Each refusal is an InputError.
#pragma once

#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/run/work_share.hpp"

namespace swsim {

/// The members that need not run again.
struct PooledMembers {
  MemberNumbers finished;
  MemberNumbers unstable;
  bool are_in_statistics = false;    ///< which are complete, so that the parts are gone
  std::optional<Step> first_step{};  ///< of those in parts
};

/// For --resume. Throws if they are of an ensemble with other settings, or with another step.
PooledMembers find_pooled_members(const Settings& settings, double step_s);

/// A part that holds any of the process's own members, or the statistics that have replaced all parts.
std::optional<std::filesystem::path> part_in_the_way(const Settings& settings, const WorkShare& share);

/// The files that this process removes for --overwrite. Throws if one of the launch's members shares a part
/// with one that it does not run.
std::vector<std::filesystem::path> parts_to_overwrite(const Settings& settings, const WorkShare& share);

/// Once the statistics are complete. The folder goes too, if nothing else is in it.
void remove_parts(const Settings& settings);

}  // namespace swsim
