#include "sim/fields/derived/depth_sign.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/io/input/advice.hpp"

namespace swsim {
namespace {

std::string cure_for_sign(const GriddedInfo& variable, bool read_as_depth) {
  std::string cure =
      fmt::format("give it as {}, or with `scale: -1`", read_as_depth ? elevation_key : depth_key);
  if (variable.is_netcdf) {
    const std::string attribute =
        fmt::format("positive,{},o,c,{}", variable.name, read_as_depth ? "down" : "up");
    cure += ". If the key is right, say so in the file: " +
            mending_command("ncatted -a " + shell_word(attribute), variable.path);
  }
  return cure;
}

}  // namespace

void check_depth_sign(const Field& values_m, const GriddedInfo& variable, const FileField& file,
                      const FieldRequest& request, Reporter& reporter) {
  if (file.scale.value_or(1) < 0) {  // the user has chosen the sign
    return;
  }
  const bool read_as_depth = request.key == depth_key;
  constexpr double flag_height_m = 10;  // files of depths mark land with small numbers such as -1
  double highest_land_m = 0;
  double sum_of_heights_m = 0;
  double land_cells = 0;
  for (const double value : values_m) {
    const double height_m = std::isnan(value) ? 0 : (read_as_depth ? -value : value);
    highest_land_m = std::max(highest_land_m, height_m);
    sum_of_heights_m += height_m;
    land_cells += height_m >= 0 ? 1 : 0;
  }
  const SignClaim claim = variable.sign;
  if (highest_land_m <= flag_height_m || claim == (read_as_depth ? SignClaim::down : SignClaim::up)) {
    return;
  }
  // Mostly land is normal for elevations near a coast, but files of depths seldom hold mountains.
  const bool mostly_land = sum_of_heights_m > 0;
  const bool declared = claim == SignClaim::up || claim == SignClaim::down;
  const std::string cure = cure_for_sign(variable, read_as_depth);
  if (declared || (mostly_land && (read_as_depth || claim == SignClaim::named_down))) {
    throw InputError(
        "by its {}, {} is positive {}, which contradicts the key: the sea would become land {:.0f} m high, "
        "so {}",
        declared || !read_as_depth ? "description" : "values", variable.name, read_as_depth ? "up" : "down",
        highest_land_m, cure);
  }
  // Rasters hold heights by custom, and a patch may well lie on land.
  if (!read_as_depth && claim == SignClaim::none &&
      (!mostly_land || !variable.is_netcdf || request.is_patch)) {
    return;
  }
  reporter.warn(fmt::format(
      "{} does not say which way is positive. As read, {:.0f}% of the region is land, up to {:.0f} m high. "
      "If that is the sea, {}",
      variable.name, 100 * land_cells / values_m.size(), highest_land_m, cure));
}

}  // namespace swsim
