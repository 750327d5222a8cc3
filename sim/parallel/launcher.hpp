#pragma once

#include <optional>

#include "sim/device/device.hpp"

namespace swsim {

/// A process's place among those that mpirun or srun started together.
struct RankPlace {
  int rank = 0;
  int ranks = 1;
  NodeShare node{};
};

/// Read from the environment. Absent unless a launcher started several processes.
std::optional<RankPlace> place_from_launcher();

}  // namespace swsim
