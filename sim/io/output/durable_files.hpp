// Files that survive a kill or a power cut: write under another name, flush to the disk, rename.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace swsim {

/// Where a new version of a file is written: beside it, or beside its target if it is a link.
std::filesystem::path staging_path(const std::filesystem::path& file);

/// Writes all the bytes at an offset of an open file. Returns false, with errno set, if it cannot.
bool write_at(int descriptor, std::string_view bytes, std::int64_t offset);

/// Has the system start writing a file to the disk, so that commit_files() has less to wait for.
void begin_flush(const std::filesystem::path& file);

/// Puts the staged versions of `files` in place, each atomically, once they and `companions` are on the disk.
/// Many files of one folder cost little more than a few. Throws MachineError.
void commit_files(const std::vector<std::filesystem::path>& files,
                  const std::vector<std::filesystem::path>& companions = {});

}  // namespace swsim
