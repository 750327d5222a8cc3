#include "sim/fields/depth_sign.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"

namespace swsim {

void require_plausible_sign(const Field& values_m, bool read_as_depth, const GriddedInfo& variable) {
  constexpr double flag_height_m = 10;  // files of depths mark land with small numbers such as -1
  double highest_land_m = 0;
  double sum_of_heights_m = 0;
  for (const double value : values_m) {
    const double height_m = read_as_depth ? -value : value;
    highest_land_m = std::max(highest_land_m, height_m);
    sum_of_heights_m += height_m;
  }
  // Mostly land is normal for elevations near a coast, but files of depths hold no mountains.
  const bool mostly_land = sum_of_heights_m > 0;
  const SignClaim claim = variable.sign;
  const bool swapped = read_as_depth
                           ? claim == SignClaim::up || (claim == SignClaim::none && mostly_land)
                           : claim == SignClaim::down || (claim == SignClaim::named_down && mostly_land);
  if (swapped && highest_land_m > flag_height_m) {
    throw InputError(
        "by its {}, {} is positive {}, which contradicts the key: the sea would become land {:.0f} m high. "
        "Give it "
        "as {}. If the key is right, set the variable's attribute `positive` to \"{}\"",
        claim == SignClaim::none ? "values" : "description", variable.name, read_as_depth ? "up" : "down",
        highest_land_m, read_as_depth ? elevation_key : depth_key, read_as_depth ? "down" : "up");
  }
}

}  // namespace swsim
