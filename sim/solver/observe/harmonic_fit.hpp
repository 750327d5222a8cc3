// Fitting a mean level and tidal constituents to samples of a signal, by least squares.
#pragma once

#include <string>
#include <vector>

#include "sim/model/constituents.hpp"
#include "sim/solver/observe/sample_steps.hpp"

namespace swsim {

/// The fit has an unknown for the mean level, and then two for each constituent: its amplitude times the
/// cosine of its phase, and times the sine.
class HarmonicFit {
 public:
  /// The window of the analysis opens at step `begin`.
  HarmonicFit(const std::vector<std::string>& constituents, Date start, double step_s, Step begin);

  const SampleSteps& samples() const { return samples_; }
  /// What multiplies each unknown in the signal at this step.
  std::vector<double> basis_at(Step step) const;
  /// The inverse of the normal equations' matrix for the samples up to `last`, row by row. Multiplying it by
  /// the weighted sums of the signal times the basis gives the unknowns.
  std::vector<double> solution_matrix(Step last) const;

  /// Throws InputError unless a window that closes at `last` can tell all the constituents apart.
  void require_separable(Step last) const;

 private:
  std::vector<const Constituent*> constituents_;  ///< not empty
  Date start_;
  double step_s_;
  SampleSteps samples_;
};

/// Of the variable that holds a `part` of the fit, "amplitude" or "phase": as eta1_M2_phase.
std::string harmonic_name(const std::string& variable, const std::string& constituent, const char* part);
/// Of the variable that holds the mean level, which tide tables call Z0.
inline std::string mean_level_name(const std::string& variable) { return variable + "_Z0"; }

}  // namespace swsim
