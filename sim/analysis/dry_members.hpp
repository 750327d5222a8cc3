// The one rule for members that are dry at a place where others are wet: they count, with their surface on
// the ground and no current. So a mean is never that of the wettest members alone.
#pragma once

#include "sim/analysis/bands.hpp"

namespace swsim {

/// What a dry member counts as. `absent` is for what means nothing without water, such as vorticity, and for
/// depths, which the files already give as 0.
enum class WhenDry { absent, on_ground, still };

/// Of a snapshot variable, or of its series at stations.
WhenDry when_dry(std::string_view variable);

/// NaN for members that do not count. Where beds differ, `ground_m` may lie above another member's water, so
/// a dry surface is kept under the lowest wet one.
double value_when_dry(WhenDry rule, double ground_m, double lowest_wet);

/// Fills the gaps (NaN) among the members with that value and returns it, unless all or none are gaps.
double fill_dry_members(std::span<double> members, WhenDry rule, double ground_m);

/// In each cell, over the members' beds.
struct GroundRange {
  explicit GroundRange(const MemberFiles& files);

  std::vector<double> lowest_m;
  std::vector<double> highest_m;
};

/// Under each station of a file of statistics. Empty if other tools have dropped the bed or the positions.
std::vector<double> ground_at_stations_m(const OutputReader& file);

}  // namespace swsim
