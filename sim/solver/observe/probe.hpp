#pragma once

#include <vector>

#include "sim/solver/observe/streamfunctions.hpp"

namespace swsim {

/// Derives what snapshots and stations show from a level.
class Probe {
 public:
  explicit Probe(const Batch& batch);

  /// A variable's values, indexed by member, row and column.
  const Buffer& fields() const { return fields_; }
  /// Fills them. `sources` are the FRAME_PARAMETERS and the level.
  void derive(std::string_view variable, const Arguments& sources) const;
  /// Fetches them, by slot.
  std::vector<RealArray> read(std::string_view variable) const;
  std::vector<RealArray> streamfunctions(const Arguments& sources) const;

  std::vector<Flow<double>> sample(const Planes& level, const std::vector<CellIndex>& cells);
  Field sample(std::string_view variable, const Arguments& sources, const std::vector<CellIndex>& cells);

  /// The same for one plane of a buffer.
  Field sample(const Planes& planes, int plane, const std::vector<CellIndex>& cells) {
    return sample_with(batch_.support_kernel("sample_plane"), {planes.buffer, planes.count, plane}, 1, cells);
  }

 private:
  static constexpr std::size_t values_of_flow = 6;

  Field sample_with(const Kernel& kernel, const Arguments& sources, std::size_t values_a_cell,
                    const std::vector<CellIndex>& cells);
  std::pair<int, int> shape_of(std::string_view variable) const;
  const Batch& batch_;
  Kernel derive_;
  Kernel sample_;
  Kernel sample_variable_;
  Buffer fields_;
  std::vector<CellIndex> sampled_cells_;
  Buffer cells_;
  Buffer samples_;
  Streamfunctions streamfunctions_{batch_};
};

}  // namespace swsim
