#include "sim/fields/derived/relief_overlay.hpp"

#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/regrid/gaps.hpp"

namespace swsim {

void blend_partial_cells(std::vector<Relief>& reliefs, const std::vector<const Regridded*>& patches,
                         bool are_depths) {
  constexpr double least_share = 1e-6;  // any less is the rounding of an edge
  Field beneath = *reliefs.front().values_m;
  for (std::size_t item = 1; item < reliefs.size(); ++item) {
    Field values = *reliefs[item].values_m;
    const Regridded* const patch = patches[item];
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      const bool is_sea = are_depths ? beneath[cell] > 0 : beneath[cell] < 0;
      if (patch != nullptr && !std::isnan(beneath[cell]) && patch->valid_share[cell] > least_share) {
        const double valid = patch->valid_share[cell];
        const double flat = is_sea && !patch->zero_share.empty() ? patch->zero_share[cell] / valid : 0;
        const double mean = patch->values[cell] + flat * beneath[cell];
        values[cell] = std::isnan(values[cell]) ? std::lerp(beneath[cell], mean, valid) : mean;
      }
      beneath[cell] = std::isnan(values[cell]) ? beneath[cell] : values[cell];
    }
    reliefs[item].values_m = std::make_shared<const Field>(std::move(values));
  }
}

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
  double misfit_m = 0;
  double misfit_if_upside_down_m = 0;
  for (std::size_t cell = 0; cell < depths_m.size(); ++cell) {
    if (std::isnan((*patch.values_m)[cell])) {
      continue;
    }
    if (depths_m[cell] != -unsurveyed_height_m) {
      misfit_m += std::abs(patch_m[cell] - depths_m[cell]);
      misfit_if_upside_down_m += std::abs(patch_m[cell] + depths_m[cell]);
    }
    depths_m[cell] = patch_m[cell];
  }
  if (misfit_if_upside_down_m < misfit_m / 3) {
    reporter.warn(
        key + ": it would fit the relief beneath far better with the other sign. If so, give it `scale: -1`");
  }
}

}  // namespace swsim
