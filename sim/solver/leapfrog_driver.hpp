#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/device/device.hpp"
#include "sim/model/member.hpp"
#include "sim/model/series.hpp"
#include "sim/model/settings/added_output.hpp"
#include "sim/model/state.hpp"
#include "sim/solver/batch.hpp"
#include "sim/solver/footprint.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

struct DriverParts;

/// Steps a batch of members together, and owns the rotation of their time levels.
///
/// Forcing frames, processes and accumulators happen inside it. No bit of a member's result
/// depends on its batch or on how steps are split over calls. A slot is a position in the constructor's
/// `members`.
///
/// In slabs, the first one's driver is used as that of a whole grid, and the others `follow` it.
class LeapfrogDriver {
 public:
  /// Members differ only in keys that an ensemble may vary. Call `start` or `restore` next.
  LeapfrogDriver(Device& device, const Discretisation& shared, std::vector<Member> members,
                 const Tuning& tuning = tuning_from_environment());
  ~LeapfrogDriver();

  /// Sets step 0 from the initial fields, on a new driver.
  void start();
  /// `added` says when each accumulator began, if not at the start.
  void restore(Step step, const std::function<SavedState(std::size_t slot)>& saved,
               const AddedOutput& added = {});

  /// Repeats the calls that the first slab's driver gets, until that is destroyed. `begin` must start or
  /// restore this one, and `meanwhile` is called after each.
  void follow(const std::function<void()>& begin, const std::function<void()>& meanwhile);
  /// With its halos.
  RowSpan held_rows() const;

  /// Makes the steps up to `target`, and may return before they are done. The queries below wait for them.
  void advance_to(Step target);
  Step step() const;
  /// Fewer at a time are slower.
  Step steps_a_pass() const;
  /// By slot: how often the step has been halved, because the water outran it.
  const std::vector<int>& halvings() const;
  const Grid& grid() const;

  /// By slot, up to and including the newest level. A failed member stays failed, and its values mean
  /// nothing.
  std::vector<std::optional<Failure>> failures() const;

  /// By slot: the newest level, with `fill_value` at centres where the variable does not exist.
  std::vector<RealArray> snapshot(std::string_view variable) const;
  std::vector<Diagnostics> diagnostics() const;
  /// By slot: the diagnostics, and the budgets and sections since the last call. It changes nothing of the
  /// solution.
  std::vector<SeriesRow> take_series_rows() const;
  /// `cells` are those of all slots end to end, and each slot has as many. An absent layer has `fill_value`.
  std::vector<Flow<double>> sample(const std::vector<CellIndex>& cells) const;
  /// The same for one variable that follows from the cell and its neighbours.
  Field sample(std::string_view variable, const std::vector<CellIndex>& cells) const;
  /// By slot: the results of the accumulator of this name.
  std::vector<Record> gathered(const std::string& accumulator) const;
  SavedState save(std::size_t slot) const;

 private:
  std::unique_ptr<DriverParts> parts_;
};

}  // namespace swsim
