#include "sim/core/allocator.hpp"

#include <malloc.h>

namespace swsim {

void reuse_large_blocks() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_ARENA_MAX, 1);  // other arenas would ignore the limits, and map each large block anew
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace swsim
