// Small output files with known contents, and the pixels of the figures drawn from them.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/plot/drawing/canvas.hpp"

namespace swsim::test {

/// 4 by 3 cells of 1 degree from 98 W, 59 N, at 0, 6 and 12 h after 2008-09-10. The north-west cell is land,
/// and the rest of the north row has no lower layer. In record r, eta1 is -r in the south-west cell, r / 2 in
/// the south-east one and 0 elsewhere. The upper current is northward. hu1 is 1 on the second face of the
/// two southern rows. eta1_max_exceedance is 1 for 1 m and 0 for 2.5 m. Three members m have two stations s
/// at three times t, with station_eta1 = m + 10 s + t, except that member 2 has no last time.
void write_sample(const std::filesystem::path& path, int format = 1);

plot::Raster read_png(const std::filesystem::path& path);

/// The frames as a viewer shows them.
std::vector<plot::Raster> read_gif(const std::filesystem::path& path);

plot::Colour pixel_at(const plot::Raster& raster, plot::Point place);

}  // namespace swsim::test
