// CLHPP as this folder uses it. No other folder includes this.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string_view>
#include <vector>

namespace swsim {

/// The devices of all platforms, in the order of DeviceInfo::index.
std::vector<cl::Device> opencl_devices();

/// Throws MachineError unless `status` is success.
void check_opencl(cl_int status, std::string_view doing);

}  // namespace swsim
