// Which of a folder's members can enter statistics.
#pragma once

#include <filesystem>

#include "sim/analysis/shared_times.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/ensemble/selection.hpp"
#include "sim/io/results/stored_warnings.hpp"

namespace swsim {

struct MemberInventory {
  std::filesystem::path folder;
  MemberNumbers used;                  ///< not empty
  std::vector<FileAttributes> varied;  ///< of those: their values of the varied keys, by stored name
  SharedTimes snapshot_times;
  SharedTimes series_times;
  StoredWarnings warnings;  ///< of the members used
  /// By the reason: missing, unfinished, unstable or unreadable.
  std::map<std::string, MemberNumbers> left_out;
  std::string config;  ///< of the first one used
  Settings settings;   ///< likewise
  /// Files numbered beyond the ensemble, which an earlier and larger one may have left.
  MemberNumbers surplus;
  std::string device;
  double step_s = 0;
  /// If the ensemble keeps only statistics, these files stand for the members' own.
  std::vector<std::filesystem::path> parts;
  std::vector<std::filesystem::path> batches;
};

/// A run has just written or checked its members' configs, which are slow to compare.
enum class Configs { compared, trusted };

/// Throws InputError if no member has finished, or if the files are not of one ensemble. `wanted` lists the
/// members to consider, as "0-7,12"; by default, all.
MemberInventory list_members(const std::filesystem::path& folder, Configs configs = Configs::compared,
                             const std::optional<std::string>& wanted = {});

/// The same for a use that needs each member's maps. It refuses an ensemble that kept only statistics.
MemberInventory list_member_files(const std::filesystem::path& folder,
                                  const std::optional<std::string>& wanted = {});

}  // namespace swsim
