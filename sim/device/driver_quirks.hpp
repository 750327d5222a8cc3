#pragma once

#include "sim/device/device.hpp"

namespace swsim {

/// Sets what OpenCL drivers read from the environment when they load. It leaves the user's own choices alone,
/// and only the first call in a process does anything.
void prepare_drivers(NodeShare share);

}  // namespace swsim
