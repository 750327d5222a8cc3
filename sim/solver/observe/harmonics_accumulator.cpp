// `output.harmonics`. The device sums each variable times each function of the fit's basis. The matrix of the
// normal equations is the same for all cells, so the host inverts it once.
#include "sim/solver/observe/harmonics_accumulator.hpp"

#include <algorithm>
#include <cmath>

#include "sim/solver/observe/time_sums.hpp"

namespace swsim {
namespace {

SumSpec sums_for_harmonics(const HarmonicSettings& harmonics) {
  SumSpec spec{
      .name = "harmonics", .terms = {}, .factors = 1 + 2 * static_cast<int>(harmonics.constituents.size())};
  for (const auto& variable : harmonics.variables) {
    spec.terms.push_back({variable});
  }
  return spec;
}

class HarmonicsAccumulator : public Accumulator {
 public:
  explicit HarmonicsAccumulator(const AccumulatorStart& start)
      : batch_(start.batch),
        harmonics_(batch_.settings().output.harmonics.value()),
        fit_(harmonic_fit_for(batch_.settings(), batch_.step_s, start.added)),
        sums_(start, sums_for_harmonics(harmonics_)) {}

  Step next_after(Step step) const override { return fit_.samples().next_after(step); }

  void update(const Instant& now) override {
    const auto basis = fit_.basis_at(now.step);
    sums_.add(now, fit_.samples(), std::span(basis).subspan(1));
  }

  std::vector<Record> results(const Instant& now) const override {
    std::vector<Record> records(batch_.size());
    if (now.step <= fit_.samples().begin()) {
      return records;
    }
    const auto matrix = fit_.solution_matrix(now.step);
    for (std::size_t slot = 0; slot < records.size(); ++slot) {
      records[slot]["analysis_start"] = Field{time_of_step(fit_.samples().begin(), batch_.step_s)};
      records[slot]["analysis_end"] = Field{time_of_step(now.step, batch_.step_s)};
      for (const auto& variable : harmonics_.variables) {
        add_constants(variable, solve(matrix, slot, variable), records[slot]);
      }
    }
    return records;
  }

 private:
  /// A map of each unknown.
  std::vector<Field> solve(const std::vector<double>& matrix, std::size_t slot,
                           const SnapshotVariable& variable) const {
    std::vector<Field> unknowns(1 + 2 * harmonics_.constituents.size(), Field(batch_.slab.map_cells()));
    for (std::size_t column = 0; column < unknowns.size(); ++column) {
      const Field sums = sums_.read(slot, {variable}, static_cast<int>(column));
      for (std::size_t row = 0; row < unknowns.size(); ++row) {
        const double entry = matrix[row * unknowns.size() + column];
        for (std::size_t cell = 0; cell < sums.size(); ++cell) {
          unknowns[row][cell] += entry * sums[cell];
        }
      }
    }
    return unknowns;
  }

  void add_constants(const SnapshotVariable& variable, const std::vector<Field>& unknowns,
                     Record& record) const {
    record[mean_level_name(variable)] = sums_.as_snapshot(variable, unknowns.front());
    for (std::size_t n = 0; n < harmonics_.constituents.size(); ++n) {
      Field amplitude(unknowns.front().size());
      Field phase_deg(amplitude.size());
      for (std::size_t cell = 0; cell < amplitude.size(); ++cell) {
        const std::complex<double> constant(unknowns[2 * n + 1][cell], unknowns[2 * n + 2][cell]);
        amplitude[cell] = std::abs(constant);
        phase_deg[cell] = std::fmod(std::arg(constant) / radians_per_degree + 360, 360);
      }
      const std::string& constituent = harmonics_.constituents[n];
      record[harmonic_name(variable, constituent, "amplitude")] = sums_.as_snapshot(variable, amplitude);
      record[harmonic_name(variable, constituent, "phase")] = sums_.as_snapshot(variable, phase_deg);
    }
  }

  const Batch& batch_;
  HarmonicSettings harmonics_;
  HarmonicFit fit_;
  TimeSums sums_;
};

}  // namespace

HarmonicFit harmonic_fit_for(const Settings& settings, double step_s, const AddedOutput& added) {
  const HarmonicSettings& harmonics = settings.output.harmonics.value();
  return {harmonics.constituents, settings.time.start, step_s,
          std::max(first_step_at(harmonics.after_s, step_s), step_added(added, "harmonics"))};
}

extern const AccumulatorKind harmonics_accumulator{
    .name = "harmonics",
    .state =
        [](const Settings& settings) {
          const auto& harmonics = settings.output.harmonics;
          return harmonics ? std::vector{sums_for_harmonics(*harmonics).state()} : std::vector<StateGroup>{};
        },
    .make = [](const AccumulatorStart& start) -> std::unique_ptr<Accumulator> {
      return std::make_unique<HarmonicsAccumulator>(start);
    }};

}  // namespace swsim
