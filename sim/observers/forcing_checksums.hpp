#pragma once

#include "sim/io/output/checkpoint_file.hpp"
#include "sim/model/member.hpp"

namespace swsim {

/// Of the forcing up to `step`, as the run sees it, so that a file may move, be converted or grow. That is
/// each field under `forcing` and `boundaries.outside` that comes from a file, and the tide at the sides. The
/// sums over records carry on from those of an `earlier` step. None at step 0.
ForcingChecksums forcing_checksums(const Member& member, Step step, double step_s,
                                   const ForcingChecksums& earlier);

/// The key of an input whose values up to `step` no longer give the `stored` checksums, if there is one.
std::optional<std::string> changed_forcing(const Member& member, Step step, double step_s,
                                           const ForcingChecksums& stored);

}  // namespace swsim
