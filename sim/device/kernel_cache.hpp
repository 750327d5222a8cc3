// The folder in which drivers keep built kernels, and the ways in which PoCL fails over it.
#pragma once

#include <filesystem>

namespace swsim {

/// The first of $XDG_CACHE_HOME, ~/.cache and the temporary folder that has room. Without a cache that it can
/// write, PoCL reports no device at all.
std::filesystem::path kernel_cache_folder();

/// Removes the entries that are empty, or whose size differs from what an earlier call saw. PoCL aborts on a
/// truncated entry, but rebuilds a missing one.
void remove_damaged_entries(const std::filesystem::path& pocl_cache);

/// When PoCL's compiler cannot write a file, it ends the process with status 1 without naming the file. While
/// an ExitExplainer exists, such an exit prints the likely cause.
class ExitExplainer {
 public:
  ExitExplainer();
  ~ExitExplainer();
  ExitExplainer(const ExitExplainer&) = delete;
  ExitExplainer& operator=(const ExitExplainer&) = delete;
};

}  // namespace swsim
