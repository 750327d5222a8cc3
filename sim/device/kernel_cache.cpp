#include "sim/device/kernel_cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace swsim {
namespace {

namespace fs = std::filesystem;

/// A home that is over its quota looks writable, so try to reserve space in it.
bool make_folder_with_room(const fs::path& folder) {
  constexpr off_t build_bytes = 2 << 20;
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  std::string trial = folder / "trial-XXXXXX";
  const int descriptor = mkstemp(trial.data());
  if (descriptor < 0) {
    return false;
  }
  unlink(trial.c_str());
  const int cause = posix_fallocate(descriptor, 0, build_bytes);
  close(descriptor);
  return cause != ENOSPC && cause != EDQUOT;
}

/// Code is loaded from a kernel cache, so one in a shared place must belong to this user alone.
fs::path private_temporary_folder() {
  std::error_code error;
  const fs::path temporary = fs::temp_directory_path(error);
  fs::path folder = (error ? fs::path("/tmp") : temporary) / fmt::format("swsim-cache-{}", geteuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid()) {
    return folder;
  }
  std::string unique = folder.string() + "-XXXXXX";
  return mkdtemp(unique.data()) != nullptr ? unique : ".";
}

/// Notes the size of a file when it is first seen, and removes the file if it is empty or its size has
/// changed.
void check_cached_file(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(file, error);
  if (error) {
    return;  // another process has removed it
  }
  const fs::path note = file.string() + ".size";
  std::uintmax_t noted_bytes = 0;
  const bool is_noted = static_cast<bool>(std::ifstream(note) >> noted_bytes);
  if (bytes == 0 || (is_noted && bytes != noted_bytes)) {
    fs::remove(file, error);
    fs::remove(note, error);
  } else if (!is_noted) {
    std::ofstream(note) << bytes;
  }
}

std::atomic<int> builds_under_way = 0;

void explain_exit() {
  if (const char* const cache = std::getenv("POCL_CACHE_DIR"); builds_under_way > 0 && cache != nullptr) {
    std::fprintf(
        stderr,
        "error: the OpenCL driver gave up while it built kernels in %s. It writes files of over 1 MB "
        "there: check the free space, the quota and the file-size limit (ulimit -f)\n",
        cache);
  }
}

}  // namespace

fs::path kernel_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "swsim"}, {"HOME", ".cache/swsim"}}) {
    const char* const base = std::getenv(variable);
    if (base != nullptr && *base == '/' && make_folder_with_room(fs::path(base) / below)) {
      return fs::path(base) / below;
    }
  }
  return private_temporary_folder();
}

void remove_damaged_entries(const fs::path& pocl_cache) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(pocl_cache, error); !error && entry != end(entry);
       entry.increment(error)) {
    // Other processes build at the top level, and move only finished files below it.
    const fs::path& file = entry->path();
    if (entry.depth() > 0 && (file.extension() == ".so" || file.filename() == "program.bc")) {
      check_cached_file(file);
    }
  }
}

ExitExplainer::ExitExplainer() {
  [[maybe_unused]] static const int registered = std::atexit(explain_exit);
  ++builds_under_way;
}

ExitExplainer::~ExitExplainer() { --builds_under_way; }

}  // namespace swsim
