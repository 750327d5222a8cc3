// What an ensemble with `keep: statistics` leaves in its folder until its statistics are written. Each
// process keeps one part, NAME/part_0007.sums, with the samples of every cell over its batches so far. Each
// batch has its members' series in NAME/batch_0007.nc. Both are named after their first member.
#pragma once

#include "sim/analysis/bands.hpp"
#include "sim/io/output/block_file.hpp"

namespace swsim {

std::filesystem::path part_file(const std::filesystem::path& folder, int first_member);
std::filesystem::path batch_file(const std::filesystem::path& folder, int first_member);

/// A part's header.
struct EnsemblePart {
  std::filesystem::path path;
  std::string config{};  ///< the ensemble's
  std::string device{};
  double step_s = 0;
  Step first_step = 0;  ///< 0 unless it is a branch
  MemberNumbers finished{};
  MemberNumbers unstable{};
  MemberNumbers batches{};  ///< by their first members
  std::string warnings{};

  MemberNumbers members() const;
  void write_to(BlockWriter& file) const;
};

/// Throws InputError for one that is damaged.
EnsemblePart read_part(const std::filesystem::path& path);
/// None if there is no such folder.
std::vector<EnsemblePart> parts_in(const std::filesystem::path& folder);

/// A line for each key in which two settings differ so that their members cannot be pooled.
std::string changes_that_bar_pooling(const Settings& before, const Settings& now);

/// Throws InputError if no member has finished, or if the parts are not of one ensemble.
MemberInventory inventory_of_parts(const std::filesystem::path& folder,
                                   const std::vector<EnsemblePart>& parts);

/// The name of the block with the saved samples of a piece of a map. `suffix` is that of the members' file.
std::string samples_block(const std::string& suffix, const MapId& map, std::size_t first_row);

/// Those that all members have alike, such as the times. Empty if there are none.
Field read_shared_values(const BlockReader& part, const std::string& suffix, const std::string& name);
void write_shared_values(BlockWriter& part, const std::string& suffix, const std::string& name,
                         const Field& values);

}  // namespace swsim
