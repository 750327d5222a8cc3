// How far slip on a fault lifts the surface of an elastic half-space, after Okada (1985). Poisson's ratio is
// 1/4.
#pragma once

#include "sim/model/settings/earthquake_settings.hpp"

namespace swsim {

/// Of the fault's upper edge. Negative if it would stand above the sea bed.
double top_depth_m(const Fault& fault, FaultPoint point);

class Dislocation {
 public:
  Dislocation(const Fault& fault, FaultPoint point);

  /// At this distance from the fault's position.
  double uplift_m(double east_m, double north_m) const;

 private:
  double corner_term(double xi, double eta, double q) const;
  double point_source(double x, double y) const;

  double sin_strike_, cos_strike_;
  double sin_dip_, cos_dip_;
  double strike_slip_m_, dip_slip_m_;
  double length_m_, width_m_;
  double centroid_depth_m_;
  double up_dip_of_centroid_m_;  ///< where the fault's position lies, seen from above
};

}  // namespace swsim
