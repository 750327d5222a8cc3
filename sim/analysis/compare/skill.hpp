// Measures of how far a model is from observations. An error is the modelled value less the observed one.
#pragma once

#include <complex>
#include <vector>

#include "sim/analysis/estimate.hpp"

namespace swsim {

struct MatchedValue {
  double observed = 0;
  Estimate modelled;
};

/// Each is NaN where the values are too few.
struct Skill {
  std::size_t count = 0;
  double bias = NAN;  ///< the mean error
  double rms_error = NAN;
  double unbiased_rms_error = NAN;  ///< once the bias is taken away, which leaves out any error of datum
  double correlation = NAN;
  /// Of an ensemble: the RMS of its standard deviation, which should be near the RMS error.
  double spread = NAN;
  /// Of an ensemble: the share of observations that lie between its lowest and highest member.
  double share_in_range = NAN;
};

Skill skill_of(const std::vector<MatchedValue>& values);

/// Of one member. They are summed as they come, since a thousand members' series would be too many to keep.
struct ErrorSums {
  std::size_t count = 0;
  double sum = 0;
  double squares = 0;

  /// NaN is left out.
  void add(double error);
  Skill skill() const;
};

/// One constituent at one gauge: the amplitude in metres, at the angle of the phase lag.
struct MatchedTide {
  std::complex<double> observed;
  std::complex<double> modelled;

  double amplitude_error_m() const { return std::abs(modelled) - std::abs(observed); }
  /// From -180 to 180. It is positive where the model's high water comes late.
  double phase_error_deg() const;
  double vector_difference_m() const { return std::abs(modelled - observed); }
};

/// From 0 to 360.
double phase_deg(std::complex<double> tide);

struct TidalSkill {
  std::size_t count = 0;
  double amplitude_bias_m = 0;
  double phase_bias_deg = 0;  ///< each gauge weighted by the product of its two amplitudes
  double rms_vector_difference_m = 0;
  double rms_error_m = 0;  ///< of the height over a tidal cycle, which is the RMS vector difference over √2
  double observed_rms_m = 0;  ///< the error of a model with no tide
};

TidalSkill tidal_skill_of(const std::vector<MatchedTide>& tides);

}  // namespace swsim
