#pragma once

#include "sim/io/output/checkpoint_file.hpp"
#include "sim/model/member.hpp"

namespace swsim {

/// Of each field under `forcing` and `boundaries.outside` that comes from a file: its first frame and the
/// last before `step`, as the run sees them. So a file may move, be converted or grow. Also of the tide
/// at the sides. None at step 0.
ForcingChecksums forcing_checksums(const Member& member, Step step, double step_s);

}  // namespace swsim
