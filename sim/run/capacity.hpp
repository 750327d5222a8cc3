// Whether a run fits the device, the host and the disk. Each refusal is an InputError that says what would.
#pragma once

#include "sim/device/device.hpp"
#include "sim/observers/member_output.hpp"

namespace swsim {

struct MemoryNeed {
  double device_bytes = 0;  ///< of one member
  double host_bytes = 0;    ///< likewise, and an estimate
  std::size_t members_that_fit = 0;
};

/// Allocates nothing, so call it before any field is evaluated.
MemoryNeed require_memory(const Device& device, const Settings& settings, const Grid& grid);

struct DiskNeed {
  double record_bytes = 0;  ///< snapshots and time series still to write, before any compression
  double checkpoint_bytes = 0;
};

DiskNeed require_disk(const std::vector<MemberOutput>& members, const Grid& grid, const Timetable& timetable);

}  // namespace swsim
