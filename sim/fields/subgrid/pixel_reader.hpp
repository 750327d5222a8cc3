#pragma once

#include "sim/model/subgrid/pixels.hpp"

namespace swsim {

/// Of the config's reliefs as they lie over each other, unsmoothed, with `n` pixels along a cell's side.
PixelReader pixel_reader(const Settings& settings, const Grid& grid, int n);

}  // namespace swsim
