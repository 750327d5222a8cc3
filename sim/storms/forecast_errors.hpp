// How far official forecasts go wrong, and the track that a storm takes if its forecast has given errors.
#pragma once

#include "sim/storms/tracks/land_mask.hpp"

namespace swsim {

/// Errors are given at knots this far apart, from lead 0, and are linear in between.
inline constexpr double error_knot_spacing_h = 12;

enum ErrorKind : std::size_t {
  east_error,
  north_error,
  wind_error,
  size_error,
  core_error,
  error_kind_count
};

/// In standard deviations, by kind and then by knot.
using UnitErrors = std::array<std::vector<double>, error_kind_count>;

/// The knots that cover a forecast, as CycloneSettings has it.
std::size_t error_knot_count(const std::vector<TrackPoint>& forecast);

/// The north Indian Ocean counts as the West Pacific, whose forecasters it shares.
CycloneBasin basin_at(Position place_deg);

/// The track of `cyclone` up to lead 0, and then hourly rows of its forecast with these errors.
std::vector<TrackPoint> track_with_errors(const CycloneSettings& cyclone, const ForecastSpread& spread,
                                          const UnitErrors& errors, const tracks::LandMask& land,
                                          bool spherical);

}  // namespace swsim
