// Rain on sloping ground. A cell has one level, so it holds its rain as a pond on its lowest pixels, even
// where the water is really a sheet that runs downhill.
#pragma once

#include "sim/maps/cell_water.hpp"
#include "sim/maps/fine_relief.hpp"

namespace swsim {

/// The surface of the water in a cell. Pixels count row by row from its south-west corner.
struct Sheet {
  double level_m(int pixel, int n) const {
    const int row = pixel / n;
    return lowest_m + rise_m(pixel % n, slope_m[0], n) + rise_m(row, slope_m[1], n);
  }

  double lowest_m = NAN;            ///< NaN in a dry cell
  std::array<double, 2> slope_m{};  ///< the rise from one pixel to the next, east and north

 private:
  static double rise_m(int step, double by_m, int n) { return by_m * (by_m > 0 ? step : step - (n - 1)); }
};

/// Of a cell of land in the rain. It slopes with the ground, as far as it can drain to a lower neighbour, and
/// holds no more water than the cell did.
Sheet sheet_on_land(const MappedRun& run, const WaterSurface& surface, const ReliefTile& tile,
                    CellIndex cell);

/// Clears the levels of shallow water that runs off ground above the sea's reach, since they only repeat the
/// relief. It leaves ponds and rivers.
void hide_runoff(const MappedRun& run, MapField& level_m);

}  // namespace swsim
