#include "sim/device/opencl.hpp"

#include "sim/core/errors.hpp"

namespace swsim {

std::vector<cl::Device> opencl_devices() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);  // with no driver this fails, and leaves the list empty
  std::vector<cl::Device> devices;
  for (const auto& platform : platforms) {
    std::vector<cl::Device> found;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    devices.insert(devices.end(), found.begin(), found.end());
  }
  return devices;
}

void check_opencl(cl_int status, std::string_view doing) {
  switch (status) {
    case CL_SUCCESS:
      return;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      throw MachineError(
          "the device ran out of memory while {} (OpenCL error {}). Another program may be using it; "
          "otherwise use a smaller grid or fewer members",
          doing, status);
    case CL_INVALID_WORK_GROUP_SIZE:
      throw MachineError(
          "the device's work-groups are too small for {}. Try `compute.kernel: tiled`, or another --device",
          doing);
    default:
      throw MachineError("the device failed while {} (OpenCL error {})", doing, status);
  }
}

}  // namespace swsim
