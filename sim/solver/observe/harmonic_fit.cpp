#include "sim/solver/observe/harmonic_fit.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <limits>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {
namespace {

constexpr double samples_in_shortest_period = 32;

std::vector<const Constituent*> constituents_named(const std::vector<std::string>& names) {
  std::vector<const Constituent*> constituents(names.size());
  std::ranges::transform(names, constituents.begin(),
                         [](const auto& name) { return &constituent_named(name); });
  return constituents;
}

const Constituent& fastest_of(const std::vector<const Constituent*>& constituents) {
  return *std::ranges::min(constituents, {}, &Constituent::period_s);
}

std::string time_text(double seconds) { return format_quantity(seconds, Dimension::time); }

}  // namespace

HarmonicFit::HarmonicFit(const std::vector<std::string>& constituents, Date start, double step_s, Step begin)
    : constituents_(constituents_named(constituents)),
      start_(start),
      step_s_(step_s),
      samples_(begin, std::numeric_limits<Step>::max(),
               fastest_of(constituents_).period_s() / step_s / samples_in_shortest_period) {}

std::vector<double> HarmonicFit::basis_at(Step step) const {
  std::vector<double> basis{1};
  for (const auto* const constituent : constituents_) {
    const auto phasor = constituent->phasor(start_, static_cast<double>(step) * step_s_);
    basis.insert(basis.end(), {phasor.real(), phasor.imag()});
  }
  return basis;
}

std::vector<double> HarmonicFit::solution_matrix(Step last) const {
  const auto unknowns = static_cast<Eigen::Index>(1 + 2 * constituents_.size());
  Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(unknowns, unknowns);
  for (Step step = samples_.next_after(0); step <= last; step = samples_.next_after(step)) {
    const auto values = basis_at(step);
    const Eigen::Map<const Eigen::VectorXd> basis(values.data(), unknowns);
    normal += samples_.weight(step) * basis.lazyProduct(basis.transpose());
  }
  const Eigen::MatrixXd inverse = normal.ldlt().solve(Eigen::MatrixXd::Identity(unknowns, unknowns));
  return {inverse.data(), inverse.data() + inverse.size()};  // symmetric, so its columns are its rows
}

// Rayleigh's criterion: within the window, any two constituents must drift a whole cycle apart.
void HarmonicFit::require_separable(Step last) const {
  if (const Constituent& fastest = fastest_of(constituents_); fastest.period_s() < 4 * step_s_) {
    throw InputError("output.harmonics: a step of {} is too long to follow {}. Set time.step to at most {}",
                     time_text(step_s_), fastest.name, time_text(fastest.period_s() / 4.01));
  }
  double needed_s = 0;
  std::string closest;
  for (const auto* const one : constituents_) {
    for (const auto* const other : constituents_) {
      const double per_s = 1 / one->period_s() - (one == other ? 0 : 1 / other->period_s());
      if (per_s > 0 && 1 / per_s > needed_s) {
        needed_s = 1 / per_s;
        closest = fmt::format("{} from {}", one->name, one == other ? "the mean level" : other->name);
      }
    }
  }
  const double begin_s = static_cast<double>(samples_.begin()) * step_s_;
  // Both ends of the window are rounded to a step.
  if (const double window_s = static_cast<double>(last) * step_s_ - begin_s; window_s + step_s_ < needed_s) {
    throw InputError(
        "output.harmonics: it takes a window of {} to tell {}, and the analysis would have {}, from {} on. "
        "Give a time.duration of at least {}, fewer constituents, or an earlier output.harmonics.after, "
        "which by default waits for the ramp",
        time_text(needed_s), closest, time_text(std::max(window_s, 0.0)), time_text(begin_s),
        time_text(1.006 * (begin_s + needed_s)));  // still enough when rounded to three digits
  }
}

std::string harmonic_name(const std::string& variable, const std::string& constituent, const char* part) {
  return fmt::format("{}_{}_{}", variable, constituent, part);
}

}  // namespace swsim
