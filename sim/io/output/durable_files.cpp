#include "sim/io/output/durable_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <set>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

/// `flush` is fsync or syncfs.
void flush_to_disk(const std::filesystem::path& path, int (*flush)(int)) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int cause = descriptor >= 0 && flush(descriptor) == 0 ? 0 : errno;
  if (descriptor >= 0) {
    close(descriptor);
  }
  if (cause != 0 && cause != EINVAL && cause != ENOSYS) {  // some file systems have no way to flush
    throw MachineError("cannot write {}: {}", path.string(), std::strerror(cause));
  }
}

std::set<std::filesystem::path> folders_holding(const std::vector<std::filesystem::path>& files) {
  std::set<std::filesystem::path> folders;
  for (const auto& file : files) {
    folders.insert(staging_path(file).parent_path());
  }
  return folders;
}

void flush_files(const std::vector<std::filesystem::path>& files) {
  constexpr std::size_t most_to_flush_singly = 32;  // syncfs also waits for the files of other programs
  if (files.size() <= most_to_flush_singly) {
    for (const auto& file : files) {
      flush_to_disk(file, fsync);
    }
    return;
  }
  for (const auto& folder : folders_holding(files)) {
    flush_to_disk(folder, syncfs);
  }
}

}  // namespace

std::filesystem::path staging_path(const std::filesystem::path& file) {
  return weakly_canonical(absolute(file)) += ".partial";
}

bool write_at(int descriptor, std::string_view bytes, std::int64_t offset) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor, bytes.data(), bytes.size(), offset);
    if (written <= 0) {
      return false;
    }
    bytes.remove_prefix(written);
    offset += written;
  }
  return true;
}

void begin_flush(const std::filesystem::path& file) {
  if (const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);  // a failure shows at the commit
    close(descriptor);
  }
}

void commit_files(const std::vector<std::filesystem::path>& files,
                  const std::vector<std::filesystem::path>& companions) {
  auto written = companions;
  for (const auto& file : files) {
    written.push_back(staging_path(file));
  }
  flush_files(written);
  for (const auto& file : files) {
    std::error_code error;
    rename(staging_path(file), staging_path(file).replace_extension(), error);
    if (error) {
      throw MachineError("cannot write {}: {}", file.string(), error.message());
    }
  }
  for (const auto& folder : folders_holding(files)) {
    flush_to_disk(folder, fsync);
  }
}

}  // namespace swsim
