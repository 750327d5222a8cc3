#pragma once

#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Derives what snapshots and stations show from a level.
class Probe {
 public:
  explicit Probe(const Batch& batch);

  /// `sources` are the FRAME_PARAMETERS, the level and the highest surface. The result is by slot.
  std::vector<RealArray> snapshot(std::string_view variable, const Arguments& sources) const;
  std::vector<std::vector<Flow<double>>> sample(const Planes& level,
                                                const std::vector<std::vector<CellIndex>>& cells);

 private:
  const Batch& batch_;
  Kernel derive_;
  Kernel sample_;
  Buffer fields_;
  std::vector<CellIndex> sampled_cells_;
  Buffer cells_;
  Buffer samples_;
};

}  // namespace swsim
