// The streamfunction of the depth-integrated transport.
#pragma once

#include "sim/model/bed.hpp"
#include "sim/solver/observe/multigrid.hpp"

namespace swsim {

/// The ψ on the cells' corners whose flow, -∂ψ/∂y eastward and ∂ψ/∂x northward, is nearest to the transport
/// in least squares. That leaves out what only fills or drains, such as waves. Each land mass has one value,
/// which is found with the rest, and that of the largest is 0.
class Streamfunction {
 public:
  Streamfunction(Grid grid, const BoundarySettings& sides, SharedBed bed);

  const SharedBed& bed() const { return bed_; }

  /// In m³/s at the centres, with NaN on land. The transports are in m²/s, on each cell's west and south
  /// face.
  Field of(const Field& eastward, const Field& northward) const;

 private:
  /// A face between two corners, whose difference in ψ should be the volume flux through it.
  struct Face {
    GraphPoisson::Link link;
    std::size_t cell;  ///< that holds its transport
    bool is_west;
    double length_m;
  };

  /// All the corners of a land mass are one node.
  struct Nodes {
    std::vector<int> of_corner;
    std::vector<CellIndex> places;
  };

  int corner(int i, int j) const { return j * (grid_.nx + 1) + i; }
  /// The cell may lie just beyond a side.
  bool is_land(int i, int j) const;
  Nodes number_nodes() const;
  void for_each_face(const auto& visit) const;
  GraphPoisson equations() const;

  Grid grid_;
  BoundarySettings sides_;
  SharedBed bed_;
  Nodes nodes_;
  GraphPoisson poisson_;
};

}  // namespace swsim
