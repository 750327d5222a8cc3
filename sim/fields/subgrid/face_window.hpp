// The narrowest way that water can take from one cell's hub to the next one's.
#pragma once

#include "sim/model/subgrid/pixels.hpp"

namespace swsim {

struct Passage {
  Field heights_m;    ///< one for each pixel across the flow, from the lowest
  double throat = 0;  ///< the share of the way that is as narrow
};

/// The pixels of a face's two cells and of their ten neighbours. The flow runs along its rows, and the two
/// cells lie in the middle: 3n rows of 4n columns.
class FaceWindow {
 public:
  /// `patch` reaches two cells beyond `cell`, or to a side that is not periodic. The hubs are from their
  /// cells' corners.
  void move_to(const PixelPatch& patch, const Grid& grid, CellIndex cell, int direction, CellIndex hub_before,
               CellIndex hub_after);

  /// The level at which the hubs are joined within their two cells.
  double direct_sill_m();
  /// The same through the whole window, given that one.
  double detour_sill_m(double direct_m);

  Passage direct_passage();
  Passage detour_passage();

 private:
  std::size_t index(int row, int column) const { return static_cast<std::size_t>(row) * 4 * n_ + column; }
  void load(int first_row, int end_row);
  void flood(CellBox box, double cap_m);
  double level_on_face_m(int row) const;
  void raise_to_cuts(const Field& strip_m, double slant, Field& heights_m);
  Passage with_throat(Field heights_m) const;

  const PixelPatch* patch_ = nullptr;
  int n_ = 0;
  std::vector<std::size_t> along_;   ///< of each column, in the patch
  std::vector<std::size_t> across_;  ///< of each row
  CellIndex start_;                  ///< the hubs, with `i` along the flow
  CellIndex end_;
  Field ground_m_;
  Field level_m_;  ///< at which water from the first hub reaches each pixel
  Field cut_m_;
};

}  // namespace swsim
