#pragma once

#include <functional>
#include <span>

#include "sim/model/settings/settings.hpp"

namespace swsim::tracks {

enum class Surface : std::uint8_t { unknown, sea, land };

/// What lies at each of some places.
using LandMask = std::function<std::vector<Surface>(std::span<const Position>)>;

/// From the run's relief, as far as its files reach, which is often well beyond the grid. The files stay open
/// while the mask lives. It is not safe to share between threads.
LandMask land_of_relief(const Settings& settings);

}  // namespace swsim::tracks
