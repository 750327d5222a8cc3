// A linear update treats each map on its own, so a "highest so far" could fall with time or lie under the
// water. This raises each member's running maxima to what its other updated results imply.
#pragma once

#include "sim/analysis/dry_members.hpp"

namespace swsim {

/// The members' updated surface at a station.
struct StationSurface {
  std::size_t cell;
  Matrix heights_m;  ///< a row for each member, and a column for each time
};

class RunningMaxima {
 public:
  RunningMaxima(GroundRange ground, std::vector<double> series_times_s, std::vector<StationSurface> stations);

  /// Takes the same arguments as MemberUpdate::update_maps(), in the same order.
  void raise(std::span<Band> bands, std::optional<double> time_s);

 private:
  void raise_to_stations(Band& peaks, double time_s) const;

  GroundRange ground_;
  std::vector<double> series_times_s_;
  std::vector<StationSurface> station_peaks_;  ///< the highest so far at each time
  std::map<std::string, Matrix> previous_;     ///< these rows of each maximum, one record earlier
};

}  // namespace swsim
