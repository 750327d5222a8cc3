#pragma once

#include <vector>

#include "sim/solver/batch.hpp"
#include "sim/solver/tuning.hpp"

namespace swsim {

/// Covers the water of all members with tiles, so that a device's work-groups finish together. Land is left
/// out.
std::vector<records::Tile> cut_tiles(const Batch& batch, const Tuning& tuning);

}  // namespace swsim
