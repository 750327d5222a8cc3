#include "sim/core/modules.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "sim/core/errors.hpp"

namespace swsim {

void* module_function(const std::string& name, const char* function) {
  const auto program_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const auto& folder : {program_folder, program_folder / "../lib/swsim"}) {
    if (const auto file = folder / ("libswsim_" + name + ".so"); exists(file)) {
      // The plug-ins of a library need its symbols.
      void* const module = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
      void* const address = module != nullptr ? dlsym(module, function) : nullptr;
      if (address == nullptr) {
        throw MachineError("{}", dlerror());
      }
      return address;
    }
  }
  return nullptr;
}

void* required_module_function(const std::string& name, const std::string& library,
                               const std::string& inputs) {
  std::string fault = fmt::format("this swsim was built or installed without its {} module", library);
  try {
    if (void* const entry = module_function(name, ("swsim_" + name + "_link").c_str())) {
      return entry;
    }
  } catch (const MachineError& error) {
    fault = fmt::format("it cannot be loaded ({})", error.what());
  }
  throw InputError(
      "{0} are read through {1}, and {2}. Install {1} (lib{3}-dev on Debian and Ubuntu) and build again; "
      "./setup.sh build does both",
      inputs, library, fault, name);
}

}  // namespace swsim
