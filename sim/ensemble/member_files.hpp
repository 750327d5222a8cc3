// The names of members' files, and the attributes that identify each member.
#pragma once

#include <filesystem>

#include "sim/ensemble/selection.hpp"
#include "sim/io/output/file_layout.hpp"
#include "sim/io/output/output_paths.hpp"

namespace swsim {

/// The snapshot file of a member, or of a run that is no ensemble. Throws InputError if `output.file` leaves
/// no name for the members' folder.
std::filesystem::path snapshot_file(const Settings& settings, int number);

/// The members whose snapshot files lie in the folder, or their files of another kind. Throws InputError if
/// it cannot be listed.
MemberNumbers members_in(const std::filesystem::path& folder,
                         std::filesystem::path (*file_of)(const std::filesystem::path&, int) = member_file);

inline bool keeps_only_statistics(const Settings& settings) {
  return settings.ensemble && settings.ensemble->keep == Keep::statistics;
}

/// Whether each member is a nest in a parent run of its own.
inline bool has_own_parents(const Settings& settings) {
  return settings.ensemble && settings.ensemble->vary.contains(std::string(input::outside.eta1) + ".file");
}

/// The global attribute, and in statistics the axis, of member numbers.
inline constexpr const char* member_name = "member";

/// A varied key as the name of an attribute or a variable, which CF wants without dots.
std::string stored_name_of_key(const std::string& key);

/// The member's number and its values.
FileAttributes member_attributes(const EnsembleSettings& ensemble, int number);

}  // namespace swsim
