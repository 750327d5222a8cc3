#include "sim/core/allocator.hpp"

#include <malloc.h>

namespace swsim {

void reuse_large_blocks() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_ARENA_MAX, 1);  // the arenas of other threads map large blocks afresh regardless
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace swsim
