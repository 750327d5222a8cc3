#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// The friction coefficients that differ from place to place, on west and south faces.
Planes make_friction_maps(const Batch& batch);

}  // namespace swsim
