// What a run asks of a device.
#pragma once

#include "sim/device/device.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// Throws InputError if the device lacks it.
void require_precision(const DeviceInfo& device, Precision precision);

struct DeviceFootprint {
  std::size_t bytes_per_member = 0;
  std::size_t members_that_fit = 0;  ///< in one batch; 0 when the grid is too large
  std::size_t cells_that_fit = 0;    ///< of a single member
};

/// What a driver for these settings needs. Allocates nothing. Throws InputError if the device lacks the
/// precision.
DeviceFootprint device_footprint(const Device& device, const Settings& settings, const Grid& grid);

}  // namespace swsim
