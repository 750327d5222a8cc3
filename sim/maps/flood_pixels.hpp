// Spreading the water of cells over the pixels that it reaches.
#pragma once

#include "sim/maps/cell_water.hpp"
#include "sim/maps/fine_relief.hpp"

namespace swsim {

/// Rows of pixels, the southernmost first.
struct PixelBand {
  struct Cover {
    bool is_sea = false;  ///< at rest
    bool is_dry = false;  ///< in this record, and in a difference in both runs
    bool has_relief = true;
  };

  std::vector<float> values;  ///< 0 where there is no water, and NaN where there is no value
  std::vector<Cover> cover;
};

/// `water` is a record of the variable.
PixelBand flood_band(const MappedRun& run, const FloodVariable& variable, const CellWater& water,
                     FineRelief& relief, CellBox band);

}  // namespace swsim
