#pragma once

#include <filesystem>
#include <vector>

namespace swsim {

/// The files that a path with `*`, `?` or `[ ]` stands for, as a shell finds them, with wind_9 before
/// wind_10. Sidecars such as .idx and .prj files are left out. A path that exists, or that matches nothing,
/// stands for itself, so that whoever opens it reports the fault.
std::vector<std::filesystem::path> matching_files(const std::filesystem::path& pattern);

/// The matches of each pattern in turn, with no file twice.
std::vector<std::filesystem::path> matching_files(const std::vector<std::filesystem::path>& patterns);

}  // namespace swsim
