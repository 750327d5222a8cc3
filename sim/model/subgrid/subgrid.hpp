#pragma once

#include <optional>

#include "sim/model/state.hpp"
#include "sim/model/subgrid/pixels.hpp"
#include "sim/model/subgrid/shapes.hpp"

namespace swsim {

/// From this time on, a face that a gate crosses has this shape.
struct GateMove {
  double time_s = 0;
  CellIndex cell;
  int direction = 0;
  FaceShape shape;
};

/// The shapes of a grid's uneven cells and of its west and south faces, in the precision of the run.
class Subgrid {
 public:
  Subgrid(const Grid& grid, Precision precision) : nx_(grid.nx), precision_(precision), rows_(grid.ny) {}

  /// Absent for a flat cell.
  std::optional<CellShape> cell(CellIndex at) const;
  /// With all gates open.
  FaceShape face(CellIndex at, int direction) const;
  void set_cell(CellIndex at, const CellShape& shape);
  void set_face(CellIndex at, int direction, const FaceShape& shape);

  /// The cells whose own shape or west or south face is ever other than plain.
  std::vector<bool> uneven_cells() const;
  /// As an earthquake does.
  void lift(const Field& uplift_m, const Grid& grid);

  /// In the order of time. Each face's first is at minus infinity.
  std::vector<GateMove> gate_moves;
  std::vector<Levee> levees;
  PixelReader pixels;

 private:
  static constexpr int cell_values = 2 * records::TERRACES - 1;
  static constexpr int record_values = cell_values + 2 * records::SECTION_PARTS;

  void read(CellIndex at, int first, std::span<double> values) const;
  void write(CellIndex at, int first, std::span<const double> values);

  int nx_;
  Precision precision_;
  std::vector<RealArray> rows_;  ///< empty while all of a row is plain
};

}  // namespace swsim
