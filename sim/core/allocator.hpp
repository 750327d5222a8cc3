#pragma once

namespace swsim {

/// Makes malloc keep freed memory for reuse. Each snapshot and forcing frame allocates large arrays, and a
/// GPU would sit idle during the page faults of newly mapped ones.
void reuse_large_blocks();

}  // namespace swsim
