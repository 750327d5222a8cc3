// Turning the pixels of a relief, and the levees on it, into the shapes of cells and faces.
#pragma once

#include "sim/model/basins.hpp"
#include "sim/model/subgrid/subgrid.hpp"

namespace swsim {

struct SurveyRequest {
  int pixels = 1;        ///< along a cell's side
  double deepest_m = 0;  ///< a cell that is deeper on average counts as flat
  Precision precision = Precision::float32;
  std::vector<LeveeSettings> levees;
  bool operator==(const SurveyRequest&) const = default;
};

struct SurveyedRelief {
  Subgrid subgrid;
  Field depth_m;           ///< as a Bed has it
  OpenFaces open;          ///< as the ground lies
  OpenFaces open_polders;  ///< less those that the levee of a polder shuts
};

/// Reads the relief twice, a band of rows at a time, and works through each band in parallel.
SurveyedRelief survey_relief(const SurveyRequest& request, const PixelReader& pixels,
                             std::vector<Levee> levees, const Grid& grid);

/// The rows of cells that have some millions of pixels.
int rows_in_a_band(const Grid& grid, int pixels);

}  // namespace swsim
