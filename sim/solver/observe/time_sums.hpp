// Weighted sums of samples over time, in each cell: the part that means and harmonic analysis share.
#pragma once

#include "sim/solver/observe/accumulator.hpp"
#include "sim/solver/observe/sample_steps.hpp"
#include "sim/solver/observe/streamfunctions.hpp"

namespace swsim {

struct SumTerm {
  SnapshotVariable variable;
  int power = 1;  ///< 0 sums the time during which the variable exists
  bool operator==(const SumTerm&) const = default;
};

struct SumSpec {
  std::string name;
  std::vector<SumTerm> terms;
  int factors = 1;          ///< sums for each term: its own, and its products with functions of time
  bool skips_gaps = false;  ///< otherwise a cell that lacks one sample has no sum

  StateGroup state() const;
};

class TimeSums {
 public:
  TimeSums(const AccumulatorStart& start, SumSpec spec);

  /// The first of `samples` starts the sums afresh. `factors` are all but the first, which is 1.
  void add(const Instant& now, const SampleSteps& samples, std::span<const double> factors = {}) const;
  /// NaN where there is no sum.
  Field read(std::size_t slot, const SumTerm& term, int factor = 0) const;
  /// Values for each cell in the form of a snapshot: with `fill_value` for NaN, and with the faces that a
  /// transport has beyond the last cells.
  Field as_snapshot(const SnapshotVariable& variable, const Field& values) const;

 private:
  const Batch& batch_;
  SumSpec spec_;
  const Planes& sums_;
  int lanes_ = batch_.device_lanes();
  Kernel kernel_;
  bool has_mixed_ = false;
  Buffer factors_;
  Streamfunctions streamfunctions_{batch_};
};

}  // namespace swsim
