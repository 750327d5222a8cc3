#include <fmt/core.h>

#include "apps/commands.hpp"
#include "sim/core/quantity.hpp"
#include "sim/device/device.hpp"

namespace swsim {

ExitStatus devices_command() {
  const auto devices = list_devices();
  const int chosen = choose_device(devices, "auto").index;
  for (const auto& device : devices) {
    fmt::print("{} {}  {}\n", device.index == chosen ? '*' : ' ', device.index, device.name);
    fmt::print("     {}, {} compute units, {}, {}\n", device.is_gpu ? "GPU" : "CPU", device.compute_units,
               format_bytes(device.memory_bytes),
               device.has_float64 ? "float32 and float64" : "float32 only");
    fmt::print("     {}, driver {}\n", device.platform, device.driver_version);
  }
  fmt::print("\nA run takes the one marked *, unless --device or compute.device names another.\n");
  return ExitStatus::finished;
}

}  // namespace swsim
