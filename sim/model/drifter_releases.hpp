// Where and when drifters enter the water.
#pragma once

#include <algorithm>

#include "sim/core/reporter.hpp"
#include "sim/model/member.hpp"
#include "sim/model/settings/added_output.hpp"

namespace swsim {

/// Of all the releases together.
std::size_t drifter_count(const std::vector<DrifterRelease>& releases);

/// The release's dotted key, which is also its name in AddedOutput.
inline std::string key_of(const DrifterRelease& release) { return "drifters." + release.name; }

struct ReleaseSteps {
  /// A release that a resumed run adds starts no sooner than that run.
  ReleaseSteps(const DrifterRelease& release, double step_s, const AddedOutput& added);

  /// As kernels/observe/drifters.cl has it.
  Step of_drifter(int index) const { return start + duration * index / std::max(count - 1, 1); }

  Step added_at;
  Step start;
  Step duration;
  int count;
};

/// The middle of a release, in cells from the south-west corner. With fixed coasts, one that lies where its
/// layer does not is moved to the nearest cell that has it. Throws InputError for one outside the grid.
Position release_place(const DrifterRelease& release, const Member& member, const Grid& grid);

/// Throws as release_place() does, and warns of releases that it moves or that will do nothing.
void check_releases(const Member& member, const Grid& grid, Reporter& reporter);

}  // namespace swsim
