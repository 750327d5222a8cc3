// An awkward ocean that exercises every term, and ways to compare what becomes of it.
#pragma once

#include <string>
#include <vector>

#include "tests/support/ocean/ocean.hpp"

namespace swsim::test {

/// Islands, shelves, an interface that has to be clamped, a moving storm and smoothing, between walls.
extern const char* const stirred_ocean;

using Overrides = std::vector<std::string>;
Overrides operator+(Overrides first, const Overrides& rest);
Overrides grid_of(int nx, int ny);
/// Each is wall, periodic or open. Open sides get a tide.
Overrides sides_of(const std::string& along_x, const std::string& along_y);

/// Make the stirred ocean flood its shores, take split steps, or have one layer.
extern const Overrides flooding, split_steps, one_layer;

Field array_in(const SavedState& state, const std::string& name);

/// The names of the parts that differ in any bit.
std::string differences(const SavedState& first, const SavedState& second);

}  // namespace swsim::test
