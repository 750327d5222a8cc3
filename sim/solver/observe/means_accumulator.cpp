// `output.means`: the mean of each variable over each period, and the eddy kinetic energy.
#include <algorithm>
#include <cmath>

#include "sim/solver/observe/time_sums.hpp"

namespace swsim {
namespace {

std::array<SnapshotVariable, 2> velocities_of(int layer) {
  return layer == 0 ? std::array<SnapshotVariable, 2>{"u1", "v1"}
                    : std::array<SnapshotVariable, 2>{"u2", "v2"};
}

/// The sum of the time during which a variable exists. Those that exist wherever their layer does share one.
SumTerm presence_of(const SnapshotVariable& variable) {
  using enum Derivation;
  const VariableInfo& info = info_of(variable);
  const bool follows_layer =
      std::ranges::count(std::array{velocity, speed, vorticity, potential_vorticity, eddy_energy},
                         info.derivation) > 0;
  return {follows_layer ? velocities_of(info.layer).front() : variable, 0};
}

SumSpec sums_for_means(const Settings& settings) {
  SumSpec spec{.name = "means", .terms = {}, .skips_gaps = settings.physics.wet_dry};
  const auto need = [&](const SumTerm& term) {
    if (std::ranges::count(spec.terms, term) == 0) {
      spec.terms.push_back(term);
    }
  };
  for (const auto& variable : settings.output.means.value().variables) {
    if (const VariableInfo& info = info_of(variable); info.derivation == Derivation::eddy_energy) {
      for (const auto& velocity : velocities_of(info.layer)) {
        need({velocity, 1});
        need({velocity, 2});
      }
    } else {
      need({variable, 1});
    }
    if (spec.skips_gaps) {
      need(presence_of(variable));
    }
  }
  return spec;
}

class MeansAccumulator : public Accumulator {
 public:
  explicit MeansAccumulator(const AccumulatorStart& start)
      : batch_(start.batch),
        means_(batch_.settings().output.means.value()),
        added_(start.added),
        origin_(first_step_at(means_.after_s, batch_.step_s)),
        first_(std::max(origin_, step_added(added_, "means"))),
        periods_(std::max(means_.every_s, batch_.step_s), batch_.step_s),
        sums_(start, sums_for_means(batch_.settings())) {}

  Step next_after(Step step) const override { return period_after(step).next_after(step); }
  void update(const Instant& now) override { sums_.add(now, period_after(now.step - 1)); }

  std::vector<Record> results(const Instant& now) const override {
    std::vector<Record> records(batch_.size());
    const SampleSteps period = period_after(now.step - 1);
    const Field bounds_s{time_of_step(period.begin(), batch_.step_s), time_of_step(now.step, batch_.step_s)};
    for (std::size_t slot = 0; slot < records.size() && now.step > first_; ++slot) {
      records[slot] = {{"time", Field{(bounds_s[0] + bounds_s[1]) / 2}}, {"time_bounds", bounds_s}};
      for (const auto& variable : means_.variables) {
        const bool missed_the_start = step_added(added_, "means." + variable) > period.begin();
        records[slot][variable] = sums_.as_snapshot(
            variable, missed_the_start ? Field(batch_.slab.map_cells(), std::nan(""))
                                       : mean_of(variable, slot, period.weight_up_to(now.step)));
      }
    }
    return records;
  }

 private:
  /// The one that the next step belongs to, or else the first.
  SampleSteps period_after(Step step) const {
    const Step since_origin = std::max(step, first_) - origin_;
    const Step begin = std::max(origin_ + periods_.last_up_to(since_origin), first_);
    const Step end = origin_ + periods_.next_after(since_origin);
    return {begin, end, static_cast<double>(end - begin) / means_.samples};
  }

  Field mean_of(const SnapshotVariable& variable, std::size_t slot, double period_steps) const {
    const Field steps = batch_.terms.wet_dry ? sums_.read(slot, presence_of(variable))
                                             : Field(batch_.slab.map_cells(), period_steps);
    const auto mean = [&](const SumTerm& term) {
      Field values = sums_.read(slot, term);
      std::ranges::transform(values, steps, values.begin(), std::divides<>());
      return values;
    };
    const VariableInfo& info = info_of(variable);
    if (info.derivation != Derivation::eddy_energy) {
      return mean({variable, 1});
    }
    Field energy(steps.size());
    for (const auto& velocity : velocities_of(info.layer)) {
      const Field plain = mean({velocity, 1});
      const Field squared = mean({velocity, 2});
      for (std::size_t cell = 0; cell < energy.size(); ++cell) {
        energy[cell] +=
            std::fdim(squared[cell], plain[cell] * plain[cell]) / 2;  // rounding may not make it negative
      }
    }
    return energy;
  }

  const Batch& batch_;
  MeanSettings means_;
  AddedOutput added_;
  Step origin_;  ///< from which the periods are counted
  Step first_;   ///< where the first begins, which is later if a resumed run added the means
  Schedule periods_;
  TimeSums sums_;
};

}  // namespace

extern const AccumulatorKind means_accumulator{
    .name = "means",
    .state =
        [](const Settings& settings) {
          return settings.output.means ? std::vector{sums_for_means(settings).state()}
                                       : std::vector<StateGroup>{};
        },
    .make = [](const AccumulatorStart& start) -> std::unique_ptr<Accumulator> {
      return std::make_unique<MeansAccumulator>(start);
    }};

}  // namespace swsim
