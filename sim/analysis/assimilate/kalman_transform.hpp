// The algebra of the ensemble transform Kalman filter (ETKF), with the symmetric square root (Hunt et al.
// 2007).
//
// The filter replaces each member by a combination of all members, chosen so that their mean and covariance
// become those of the Kalman formula. The same combination serves for every result: any variable, place or
// time.
#pragma once

#include "sim/analysis/matrix.hpp"

namespace swsim {

/// Readings with independent errors, each divided by the standard deviation of its error.
struct ScaledReadings {
  Matrix anomalies;                 ///< a row for each: every member's value less the members' mean
  std::vector<double> innovations;  ///< each reading less the members' mean

  /// `weight` divides the variance of the other readings' errors.
  void append(const ScaledReadings& other, double weight = 1);
};

/// Readings that give the same update, but are no more than the members, and whose rows are orthogonal.
ScaledReadings orthogonalised(const ScaledReadings& readings);

/// The members x members matrix D by which member i gains the sum over k of D(k, i) times the anomaly of
/// member k.
Matrix increment_weights(const ScaledReadings& readings);

/// The weight of a gauge at a distance, which falls smoothly from 1 to 0 at `radius` (Gaspari and Cohn 1999).
double localisation_weight(double distance, double radius);

}  // namespace swsim
