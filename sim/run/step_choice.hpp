#pragma once

#include "sim/io/output/checkpoint_file.hpp"
#include "sim/model/stability.hpp"

namespace swsim {

/// The step and the output intervals. A resumed run passes its checkpoint's as `inherited`, which then stand
/// for all that the config leaves to defaults, unless it had no stations and now has some. Throws InputError
/// for a step that cannot serve.
Cadence choose_cadence(const Member& member, const Grid& grid, const StepLimit& limit,
                       const std::optional<Cadence>& inherited, bool had_stations);

}  // namespace swsim
