// What the kernels need to know about open sides.
#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

Planes make_sponge(const Batch& batch);

/// Fills the relaxation zones of `frame` with the outside's surfaces, and its velocities on faces.
void make_outside_frame(const Batch& batch, double time_s, const Planes& frame);

}  // namespace swsim
