#pragma once

#include <filesystem>
#include <vector>

#include "sim/core/reporter.hpp"

namespace swsim {

/// Keeps other runs from writing the same members' files, until it is destroyed or the process dies.
///
/// Each member is one byte of a hidden file beside the output, so any number of them take one descriptor, and
/// processes with different members can share a folder.
class OutputLock {
 public:
  /// Creates the folder of `output_file` if need be. Throws InputError if another run holds one of `members`.
  OutputLock(const std::filesystem::path& output_file, const std::vector<int>& members, Reporter& reporter);
  /// The last holder removes the hidden file, and the folders that it made if they are still empty.
  ~OutputLock();
  OutputLock(const OutputLock&) = delete;
  OutputLock& operator=(const OutputLock&) = delete;

 private:
  /// Opens the hidden file and locks its guard byte. False if the file system has no locks.
  bool open_and_guard();
  void release() noexcept;

  std::filesystem::path path_;
  std::filesystem::path first_existing_folder_;
  int descriptor_ = -1;
};

}  // namespace swsim
