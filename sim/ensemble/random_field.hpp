#pragma once

#include "sim/device/device.hpp"
#include "sim/ensemble/random.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// The longest correlation length that the grid can show: its longer side.
double longest_correlation_m(const Grid& grid);

/// Gaussian noise of an arbitrary but uniform variance, whose correlation at a distance r is
/// exp(−r² / length²). It is periodic where the grid is.
Field correlated_noise(Device& device, const Grid& grid, const RandomStream& stream, double length_m);

}  // namespace swsim
