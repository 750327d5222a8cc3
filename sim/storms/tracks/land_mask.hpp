#pragma once

#include <functional>
#include <span>

#include "sim/model/settings/settings.hpp"

namespace swsim::tracks {

enum class Surface { unknown, sea, land };

/// What lies at each of some longitudes and latitudes.
using LandMask = std::function<std::vector<Surface>(std::span<const Position>)>;

/// From the run's relief, as far as its files reach, which is often well beyond the grid. `settings` must
/// outlive the mask.
LandMask land_of_relief(const Settings& settings);

}  // namespace swsim::tracks
