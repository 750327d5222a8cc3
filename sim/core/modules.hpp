// Modules hold the calls into large libraries, so that a run which needs none of them does not load them.
#pragma once

#include <string>

namespace swsim {

/// The address of `function` in libswsim_NAME.so, which lies beside the program or in ../lib/swsim. Null if
/// there is no such file. Throws MachineError, with the loader's reason alone, if it cannot be loaded.
void* module_function(const std::string& name, const char* function);

/// The module's function swsim_NAME_link. Throws an InputError that says to install `library`, which reads
/// `inputs`, if the module is missing or cannot be loaded.
void* required_module_function(const std::string& name, const std::string& library,
                               const std::string& inputs);

}  // namespace swsim
