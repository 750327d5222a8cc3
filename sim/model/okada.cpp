// The symbols are the paper's. x runs along the strike and y to its left, which is up the dip. Seen from a
// point on the fault, a place on the surface lies at xi along the strike, eta up the fault's plane, and q off
// it.
#include "sim/model/okada.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/model/grid.hpp"

namespace swsim {
namespace {

constexpr double rigidity_share = 0.5;  // mu / (lambda + mu)

}  // namespace

double top_depth_m(const Fault& fault, FaultPoint point) {
  const double half_height_m = fault.width_m / 2 * std::sin(fault.dip_deg * radians_per_degree);
  return point == FaultPoint::centroid ? fault.depth_m - half_height_m : fault.depth_m;
}

// A fault that breaks the surface is buried by a hair, since its corners are singular.
Dislocation::Dislocation(const Fault& fault, FaultPoint point)
    : sin_strike_(std::sin(fault.strike_deg * radians_per_degree)),
      cos_strike_(std::cos(fault.strike_deg * radians_per_degree)),
      sin_dip_(std::sin(fault.dip_deg * radians_per_degree)),
      cos_dip_(std::cos(fault.dip_deg * radians_per_degree)),
      strike_slip_m_(fault.slip_m * std::cos(fault.rake_deg * radians_per_degree)),
      dip_slip_m_(fault.slip_m * std::sin(fault.rake_deg * radians_per_degree)),
      length_m_(fault.length_m),
      width_m_(fault.width_m),
      centroid_depth_m_(std::max(top_depth_m(fault, point), 1e-6 * width_m_) + width_m_ / 2 * sin_dip_),
      up_dip_of_centroid_m_(point == FaultPoint::centroid ? 0 : width_m_ / 2 * cos_dip_) {}

// Equations 25, 26, 28 and 29.
double Dislocation::corner_term(double xi, double eta, double q) const {
  const double r = std::sqrt(xi * xi + eta * eta + q * q);
  const double d = eta * sin_dip_ - q * cos_dip_;
  const double r_plus_xi = xi > 0 ? r + xi : (eta * eta + q * q) / (r - xi);  // without cancellation
  double i4 = -rigidity_share * q / (r + d);
  double i5_cos_dip = 0;
  if (constexpr double vertical = 1e-6; cos_dip_ > vertical) {
    const double x = std::sqrt(xi * xi + q * q);
    i4 = rigidity_share / cos_dip_ * (std::log(r + d) - sin_dip_ * std::log(r + eta));
    i5_cos_dip =
        xi == 0
            ? 0
            : 2 * rigidity_share *
                  std::atan((eta * (x + q * cos_dip_) + x * (r + x) * sin_dip_) / (xi * (r + x) * cos_dip_));
  }
  const double angle = q == 0 ? 0 : std::atan(xi * eta / (q * r));
  return strike_slip_m_ * (q * (d / r + sin_dip_) / (r + eta) + i4 * sin_dip_) +
         dip_slip_m_ * (d * q / (r * r_plus_xi) + (angle - i5_cos_dip) * sin_dip_);
}

// Equations 8, 9 and 12.
double Dislocation::point_source(double x, double y) const {
  const double d = centroid_depth_m_;
  const double p = y * cos_dip_ + d * sin_dip_;
  const double q = y * sin_dip_ - d * cos_dip_;
  const double per_r = 1 / std::sqrt(x * x + y * y + d * d);
  const double per_r2 = per_r * per_r;
  const double per_sum = per_r / (1 + d * per_r);  // 1 / (R + d)
  const double spread = (2 + d * per_r) * per_r2 * per_sum * per_sum;
  const double near = 3 * d * q * per_r2 * per_r2 * per_r;
  const double i4 = -rigidity_share * x * y * spread;
  const double i5 = rigidity_share * (per_r * per_sum - x * x * spread);
  return length_m_ * width_m_ *
         (strike_slip_m_ * (x * near + i4 * sin_dip_) + dip_slip_m_ * (p * near - i5 * sin_dip_ * cos_dip_));
}

double Dislocation::uplift_m(double east_m, double north_m) const {
  constexpr double scale = -1 / (2 * std::numbers::pi);
  const double x = east_m * sin_strike_ + north_m * cos_strike_;
  const double y = north_m * sin_strike_ - east_m * cos_strike_ + up_dip_of_centroid_m_;
  // From this far a fault is a point, which needs no logarithm. That counts when there are hundreds.
  constexpr double far_diagonals = 10;
  if (x * x + y * y > far_diagonals * far_diagonals * (length_m_ * length_m_ + width_m_ * width_m_)) {
    return scale * point_source(x, y);
  }
  const double p = y * cos_dip_ + centroid_depth_m_ * sin_dip_;
  const double q = y * sin_dip_ - centroid_depth_m_ * cos_dip_;
  const auto along_edge = [&](double eta) {
    return corner_term(x + length_m_ / 2, eta, q) - corner_term(x - length_m_ / 2, eta, q);
  };
  return scale * (along_edge(p + width_m_ / 2) - along_edge(p - width_m_ / 2));
}

}  // namespace swsim
