#pragma once

#include <string>
#include <vector>

#include "sim/model/settings/cyclone_settings.hpp"

namespace swsim::tracks {

struct TrackUse {
  bool spherical = true;
  double from_s = 0;  ///< the part of the track that the run uses
  double to_s = 0;
  CycloneProfile profile = CycloneProfile::holland;
  bool fills_outer_isobar = true;
};

/// The radius of maximum wind that is usual for a row's wind, and for its radii of 34 kt if it has them.
double usual_radius_m(const TrackPoint& point, bool spherical);

/// Fills each NaN from nearby rows, or else by a published relation. Returns a note for each kind of estimate
/// that bears on the run. Throws InputError if no row has a wind or a pressure.
std::vector<std::string> fill_gaps(std::vector<TrackPoint>& track, const TrackUse& use);

}  // namespace swsim::tracks
