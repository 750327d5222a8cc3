#include "sim/device/device.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;

TEST_CASE("auto passes over a GPU that cannot run the kernels") {
  const auto device = [](int index, bool is_gpu, bool runs_kernels) {
    DeviceInfo info;
    info.index = index;
    info.name = std::to_string(index);
    info.is_gpu = is_gpu;
    info.compute_units = 100 - index;
    info.runs_kernels = runs_kernels;
    return info;
  };
  std::vector devices{device(0, true, false), device(1, false, true)};
  CHECK(choose_device(devices, "auto").index == 1);
  devices.push_back(device(2, true, true));
  CHECK(choose_device(devices, "auto").index == 2);
  CHECK(choose_device(devices, "gpu").index == 2);
}
