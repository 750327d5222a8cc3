// `ensemble.perturb`: random fields in the members' first state.
#pragma once

#include "sim/device/device.hpp"
#include "sim/model/member.hpp"

namespace swsim {

/// Throws InputError for a perturbation that this grid or this ocean cannot take.
void require_perturbable(const Member& member, const Grid& grid);

/// The member's inputs with its perturbations added to `initial()`. They are made when asked for, on
/// `device`. `device` and `grid` must outlive the result.
std::shared_ptr<OceanInputs> perturbed_inputs(const Member& member, Device& device, const Grid& grid);

}  // namespace swsim
