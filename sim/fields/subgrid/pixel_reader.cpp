#include "sim/fields/subgrid/pixel_reader.hpp"

#include "sim/fields/source_cache.hpp"

namespace swsim {

PixelReader pixel_reader(const Settings& settings, const Grid& grid, int n) {
  Settings of_relief = settings;
  of_relief.ensemble.reset();
  return [of_relief, grid, n](CellBox box) {
    Unheard reporter;  // reading the relief for the cells has told all that there is to tell
    return PixelPatch{box, n,
                      SourceCache(grid.refined(box, n), nullptr, reporter).heights_of_part_m(of_relief)};
  };
}

}  // namespace swsim
