// The names of members' files, and the attributes that identify each member.
#pragma once

#include <filesystem>

#include "sim/ensemble/selection.hpp"
#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// NAME/member_0007.nc, in the folder NAME.
std::filesystem::path member_file(const std::filesystem::path& folder, int number);

/// The snapshot file of a member, or of a run that is no ensemble. Throws InputError if `output.file` leaves
/// no name for the members' folder.
std::filesystem::path snapshot_file(const Settings& settings, int number);

/// The members whose snapshot files lie in the folder. Throws InputError if it cannot be listed.
MemberNumbers members_in(const std::filesystem::path& folder);

/// The global attribute, and in statistics the axis, of member numbers.
inline constexpr const char* member_name = "member";

/// A varied key as the name of an attribute or a variable, which CF wants without dots.
std::string stored_name_of_key(const std::string& key);

/// The member's number and its values.
FileAttributes member_attributes(const EnsembleSettings& ensemble, int number);

}  // namespace swsim
