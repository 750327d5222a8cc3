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

}  // namespace swsim
