#pragma once

#include "sim/solver/reals.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ocean/ocean.hpp"

namespace swsim::test {

inline const std::string all_sides_periodic =
    "boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}\n";

/// One variable of an accumulator's results so far.
inline Field gathered(const Ocean& ocean, const std::string& accumulator, const std::string& variable) {
  return widened(ocean.driver.gathered(accumulator).front().at(variable));
}

}  // namespace swsim::test
