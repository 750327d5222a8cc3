// Modules hold the calls into large libraries, so that a run which needs none of them does not load them.
#pragma once

#include <string>

namespace swsim {

/// The address of `function` in libswsim_NAME.so, which lies beside the program or in ../lib/swsim. Null if
/// there is no such file. Throws MachineError, with the loader's reason alone, if it cannot be loaded.
void* module_function(const std::string& name, const char* function);

}  // namespace swsim
