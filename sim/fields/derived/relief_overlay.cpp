#include "sim/fields/derived/relief_overlay.hpp"

#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/regrid/gaps.hpp"

namespace swsim {

void lay_over(Field& depths_m, const Relief& patch, std::size_t item, const BathymetrySettings& settings,
              const Grid& grid, const FieldSmoother& smoother, Reporter& reporter) {
  const std::string key = fmt::format("{}.{}", settings.depth ? depth_key : elevation_key, item);
  Field padded = *patch.values_m;  // so that smoothing finds no cliff at the patch's edge
  if (!fill_from_nearest(padded, grid)) {
    reporter.warn(key + ": it has no values in the region, and changes nothing");
    return;
  }
  const Field patch_m = depths_below_still_water(
      {std::make_shared<const Field>(std::move(padded)), patch.smooth}, settings, smoother);
  // A model of the land alone often gives the sea a height of exactly 0, which is its surface and not its
  // bed.
  const auto* const file = std::get_if<FileField>(&settings.overlays.at(item - 1).source);
  const bool may_flatten_sea = file != nullptr && file->fill != 0.0;
  std::size_t sea_cells = 0;
  double misfit_m = 0;
  double misfit_if_upside_down_m = 0;
  for (std::size_t cell = 0; cell < depths_m.size(); ++cell) {
    if (std::isnan((*patch.values_m)[cell])) {
      continue;
    }
    if (may_flatten_sea && (*patch.values_m)[cell] == 0 && depths_m[cell] > settings.sea_level_m) {
      ++sea_cells;
      continue;
    }
    if (depths_m[cell] != -unsurveyed_height_m) {
      misfit_m += std::abs(patch_m[cell] - depths_m[cell]);
      misfit_if_upside_down_m += std::abs(patch_m[cell] + depths_m[cell]);
    }
    depths_m[cell] = patch_m[cell];
  }
  if (sea_cells > 0) {
    reporter.note(
        fmt::format("{}: it is a flat 0 over {} cells of sea, which keep their depth", key, sea_cells));
  }
  if (misfit_if_upside_down_m < misfit_m / 3) {
    reporter.warn(
        key + ": it would fit the relief beneath far better with the other sign. If so, give it `scale: -1`");
  }
}

}  // namespace swsim
