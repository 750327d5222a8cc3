#include "sim/solver/observe/time_sums.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/solver/processes/mixer.hpp"

namespace swsim {
namespace {

bool is_streamfunction(const SnapshotVariable& variable) {
  return info_of(variable).derivation == Derivation::streamfunction;
}

/// The streamfunction is linear in the transports, so the device sums those instead.
std::vector<SumTerm> terms_on_device(const std::vector<SumTerm>& terms) {
  std::vector<SumTerm> summed;
  for (const SumTerm& term : terms) {
    if (is_streamfunction(term.variable)) {
      for (const VariableInfo& transport : total_transports()) {
        summed.push_back({std::string(transport.name), term.power});
      }
    } else {
      summed.push_back(term);
    }
  }
  return summed;
}

}  // namespace

StateGroup SumSpec::state() const {
  StateGroup group{.name = name, .arrays = {}, .may_begin_late = true};
  for (const auto& [variable, power] : terms_on_device(terms)) {
    for (int factor = 0; factor < factors; ++factor) {
      const auto array = fmt::format("{}_{}_power{}_sum{}", name, variable, power, factor);
      group.arrays.push_back({array, "running sum for the " + name + ", in SI units times steps", "1"});
      group.arrays.push_back({array + "_remainder", "what rounding has left out of " + array, "1"});
    }
  }
  return group;
}

TimeSums::TimeSums(const AccumulatorStart& start, SumSpec spec)
    : batch_(start.batch),
      spec_(std::move(spec)),
      sums_(start.state[spec_.name]),
      factors_(batch_.queue().allocate(spec_.factors * bytes_in(batch_.precision))) {
  spec_.terms = terms_on_device(spec_.terms);

  Program program = batch_.program("kernels/observe/time_sums.cl", lanes_);
  program.define("TERMS", spec_.terms.size())
      .define("FACTORS", spec_.factors)
      .define("SUM_PLANES", sums_.count)
      .define("SKIPS_GAPS", spec_.skips_gaps)
      .define("MIXED_PLANES", mixed_plane("entrainment", batch_.settings()) + 1)
      .define("ACCUMULATED_PLANES", batch_.terms.accumulated.size());
  for (int term = 0; const auto& [variable, power] : spec_.terms) {
    const VariableInfo& info = info_of(variable);
    has_mixed_ |= info.derivation == Derivation::mixed;
    const auto part = info.derivation == Derivation::mixed         ? mixed_plane(variable, batch_.settings())
                      : info.derivation == Derivation::accumulated ? batch_.terms.accumulated_plane(variable)
                                                                   : info.part;
    program.macros["EACH_TERM(F)"] += fmt::format("F({}, {}, {}, {}, {}) ", term++,
                                                  static_cast<int>(info.derivation), info.layer, part, power);
  }
  kernel_ = batch_.queue().kernel(program, "add_sample");
}

void TimeSums::add(const Instant& now, const SampleSteps& samples, std::span<const double> factors) const {
  if (!factors.empty()) {
    batch_.queue().write(factors_, narrowed(factors, batch_.precision));
  }
  batch_.launch(
      kernel_, batch_.lane_range(lanes_),
      now.sources + Arguments{has_mixed_ ? now.mixed() : Buffer{}, samples.is_first(now.step) ? 1 : 0,
                              batch_.real(samples.weight(now.step)), factors_, sums_.buffer});
}

Field TimeSums::read(std::size_t slot, const SumTerm& term, int factor) const {
  if (is_streamfunction(term.variable)) {
    const auto transports = terms_on_device({term});
    const Field eastward = read(slot, transports[0], factor);
    return term.power == 0 ? eastward
                           : streamfunctions_.of(slot, eastward, read(slot, transports[1], factor));
  }
  const int sum =
      static_cast<int>(std::ranges::find(spec_.terms, term) - spec_.terms.begin()) * spec_.factors + factor;
  Field values = widened(batch_.read(sums_, slot, 2 * sum));
  std::ranges::transform(values, widened(batch_.read(sums_, slot, 2 * sum + 1)), values.begin(),
                         [](double rounded, double remainder) {
                           return std::abs(rounded) < fill_value ? rounded + remainder : std::nan("");
                         });
  return values;
}

Field TimeSums::as_snapshot(const SnapshotVariable& variable, const Field& values) const {
  const Grid& grid = batch_.grid;
  const Staggering staggering = info_of(variable).staggering;
  Field shown;
  for (int j = 0; !values.empty() && j < grid.ny + (staggering == Staggering::south_face ? 1 : 0); ++j) {
    for (int i = 0; i < grid.nx + (staggering == Staggering::west_face ? 1 : 0); ++i) {
      const bool is_wall = (i == grid.nx && !grid.periodic_x) || (j == grid.ny && !grid.periodic_y);
      const double value = is_wall ? 0 : values[grid.index(i % grid.nx, j % grid.ny)];
      shown.push_back(std::abs(value) < fill_value ? value : fill_value);
    }
  }
  return shown;
}

}  // namespace swsim
