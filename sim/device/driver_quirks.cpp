#include "sim/device/driver_quirks.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>

namespace swsim {
namespace {

namespace fs = std::filesystem;

void set_default(const char* name, const std::string& value) { setenv(name, value.c_str(), 0); }

/// PoCL starts a thread for every core of the machine, even those that a batch system withholds.
int cores_for(NodeShare share) {
  const auto online = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  cpu_set_t allowed;
  const int own = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : online;
  return std::max(1, std::min(own, online / share.ranks));
}

bool make_writable_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return fs::is_directory(folder, error) && access(folder.c_str(), W_OK | X_OK) == 0;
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

/// Without a cache that it can write, PoCL reports no device at all.
fs::path kernel_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "swsim"}, {"HOME", ".cache/swsim"}}) {
    const char* const base = std::getenv(variable);
    if (base != nullptr && *base == '/' && make_writable_folder(fs::path(base) / below)) {
      return fs::path(base) / below;
    }
  }
  return private_temporary_folder();
}

}  // namespace

void prepare_drivers(NodeShare share) {
  static std::once_flag once;
  std::call_once(once, [share] {
    const std::string cores = std::to_string(cores_for(share));
    set_default("POCL_MAX_PTHREAD_COUNT", cores);
    set_default("POCL_CPU_MAX_CU_COUNT", cores);  // its name from PoCL 4 on
    set_default("POCL_SIGFPE_HANDLER", "0");      // which would hide integer division by zero
    const fs::path cache = kernel_cache_folder();
    set_default("POCL_CACHE_DIR", cache / "pocl");
    set_default("CUDA_CACHE_PATH", cache / "nvidia");
  });
}

}  // namespace swsim
