#pragma once

namespace swsim {

/// Has the process keep freed memory from now on. Each snapshot and frame takes fresh arrays, and were they
/// new pages every time, a GPU would idle through the faults.
void reuse_large_blocks();

}  // namespace swsim
