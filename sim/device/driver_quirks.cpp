#include "sim/device/driver_quirks.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "sim/device/kernel_cache.hpp"

namespace swsim {
namespace {

void set_default(const char* name, const std::string& value) { setenv(name, value.c_str(), 0); }

/// PoCL starts a thread for every core of the machine, even those that a batch system withholds.
int cores_for(NodeShare share) {
  const auto online = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  cpu_set_t allowed;
  const int own = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : online;
  return std::max(1, std::min(own, online / share.ranks));
}

/// A CPU driver keeps a kernel's private arrays on the stacks of its threads, whose size follows `ulimit -s`.
void require_large_thread_stacks() {
  constexpr std::size_t least_bytes = 8 << 20;
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) != 0) {
    return;
  }
  std::size_t bytes = 0;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_setstacksize(&attributes, std::max(bytes, least_bytes));
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace

void prepare_drivers(NodeShare share) {
  static std::once_flag once;
  std::call_once(once, [share] {
    const std::string cores = std::to_string(cores_for(share));
    set_default("POCL_MAX_PTHREAD_COUNT", cores);
    set_default("POCL_CPU_MAX_CU_COUNT", cores);  // its name from PoCL 4 on
    set_default("POCL_SIGFPE_HANDLER", "0");      // which would hide integer division by zero
    require_large_thread_stacks();
    static const auto cache = kernel_cache_folder();
    const auto check_cache = [] { remove_damaged_entries(cache / "pocl"); };
    check_cache();
    std::atexit(check_cache);  // to note the sizes of the kernels that this process builds
    set_default("POCL_CACHE_DIR", cache / "pocl");
    set_default("CUDA_CACHE_PATH", cache / "nvidia");
  });
}

}  // namespace swsim
