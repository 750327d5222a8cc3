// Tidal constituents, in the conventions of Schureman (1958), which tide tables and atlases share:
//
//   level = f * amplitude * cos(V + u - phase)
//
// V is the equilibrium argument at Greenwich and `phase` the Greenwich lag. The node factor f and the angle u
// follow the 18.6-year turn of the Moon's orbit.
#pragma once

#include <array>
#include <complex>
#include <span>
#include <string_view>

#include "sim/core/dates.hpp"

namespace swsim {

/// The constituent whose f and u another one shares.
enum class NodalGroup { solar, mm, mf, o1, k1, j1, oo1, m2, l2, k2 };

struct Constituent {
  std::string_view name;
  /// V holds these multiples of the mean Sun's hour angle, and of the mean longitudes of the Moon, the Sun
  /// and the Moon's perigee.
  std::array<int, 4> multiples;
  double offset_deg;
  NodalGroup nodal_group;
  int nodal_power;       ///< above 1 for an overtide
  double equilibrium_m;  ///< the amplitude of its potential over g; 0 if it arises in shallow water only
  double love_factor;    ///< 1 + k - h: what the Earth's own tide leaves of the potential

  /// 0 for long periods, 1 for diurnal, 2 for semidiurnal, and so on.
  int species() const { return multiples[0]; }
  double speed_deg_per_hour() const;
  double period_s() const { return 360 * 3600 / speed_deg_per_hour(); }

  /// f exp(i (V + u)), `time_s` after `start`. The level is the real part of this times
  /// amplitude * exp(-i phase).
  std::complex<double> phasor(Date start, double time_s) const;
};

std::span<const Constituent> known_constituents();

/// Whatever the case of `name`. Throws InputError, which lists the known names.
const Constituent& constituent_named(std::string_view name);

}  // namespace swsim
