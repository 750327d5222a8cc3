// Whether a run fits the device, the host and the disk. Each refusal is an InputError that says what would.
#pragma once

#include "sim/device/device.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/run/work_share.hpp"

namespace swsim {

struct MemoryNeed {
  double device_bytes = 0;  ///< of one member
  double host_bytes = 0;    ///< likewise, and an estimate
  std::size_t members_that_fit = 0;
};

/// The largest batch whose members can all hold their own input files open.
std::size_t members_within_open_files(const Settings& settings);

/// Each member keeps its own settings and config for the whole run. With lists in `ensemble.vary`, their sum
/// grows as the square of the members.
void require_room_for_members(const Settings& settings, std::size_t own_members);

/// Allocates nothing, so call it before any field is evaluated. A device has at most `slab_rows` of the
/// grid's, and this process drives `own_slabs`.
MemoryNeed require_memory(const Device& device, const Settings& settings, const Grid& grid, int slab_rows,
                          int own_slabs);

/// Of the whole launch, taking the other ranks to be as far on as this one.
struct DiskNeed {
  double record_bytes = 0;  ///< snapshots, time series and statistics still to write, uncompressed
  double checkpoint_bytes = 0;
};

DiskNeed require_disk(const std::vector<MemberOutput>& members, const WorkShare& share, const Grid& grid,
                      const Timetable& timetable);

}  // namespace swsim
