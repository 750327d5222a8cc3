// The algebra of the ensemble transform Kalman filter (ETKF), with the symmetric square root of Hunt et al.
// (2007).
//
// The filter replaces each member by a combination of all members, chosen so that their mean and covariance
// become those of the Kalman formula. The same combination serves for every result: any variable, place or
// time.
#pragma once

#include "sim/analysis/dense_algebra.hpp"

namespace swsim {

/// Readings with independent errors, each divided by the standard deviation of its error.
struct ScaledReadings {
  Matrix anomalies;                 ///< a row for each: every member's value less the members' mean
  std::vector<double> innovations;  ///< each reading less the members' mean

  void append(std::span<const double> member_anomalies, double innovation);
  /// `weight` divides the variance of the other readings' errors.
  void append(const ScaledReadings& other, double weight = 1);
};

/// Readings that give the same update, but are no more than the members, and whose rows are orthogonal.
ScaledReadings orthogonalised(const ScaledReadings& readings);

/// The update of the members by some readings. It is kept as its few directions among the members, never as a
/// members x members matrix.
class EnsembleTransform {
 public:
  /// Changes nothing.
  EnsembleTransform() = default;
  /// It may ignore combinations of readings in which the members' variance sums to under `negligible` times
  /// the error's. The update is then wrong by about that share of the spread, and far cheaper for many
  /// members.
  explicit EnsembleTransform(const ScaledReadings& readings, double negligible = 0);

  /// Forms Vᵀ·A.
  using Multiply = std::function<Matrix(const Matrix& v, const Matrix& a)>;
  /// What each member gains. `anomalies` has a row for each, with its departures from the mean.
  Matrix increments(const Matrix& anomalies, const Multiply& multiply = transposed_product) const;

  bool changes_nothing() const { return shift_.rows == 0; }
  /// The numbers that it holds, and half the products for each column of increments().
  std::size_t size() const { return contraction_.values.size() + shift_.rows; }

 private:
  Matrix shift_;        ///< a column: the mix of the anomalies by which the mean moves
  Matrix contraction_;  ///< C, with a column for each member: the anomalies A lose Cᵀ·C·A
};

/// The weight of a gauge at a distance, which falls smoothly from 1 to 0 at `radius` (Gaspari and Cohn 1999).
double localisation_weight(double distance, double radius);

}  // namespace swsim
