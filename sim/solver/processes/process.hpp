// Changes to the sea that are made between steps, by kernels of their own.
#pragma once

#include <memory>
#include <vector>

#include "sim/solver/device_state.hpp"

namespace swsim {

/// The two time levels, and a pair to write the next ones into. The spare pair is scratch between steps. All
/// four stay zero on land, which the fused kernel may never visit.
struct LevelPairs {
  Planes& previous;  ///< the filtered level before the newest
  Planes& current;
  Planes spare_previous;
  Planes spare_current;
};

/// Its schedule follows from the config and the step count alone, and all that it remembers lies in the
/// DeviceState, so that a run which resumes, or goes back to shorten its step, has the same bits.
class Process {
 public:
  virtual ~Process() = default;

  /// The first step after this one at which it acts.
  virtual Step next_after(Step step) const = 0;
  /// Once the levels are set or restored. `is_new` tells which arrays of the state have no values yet.
  virtual void begin(const LevelPairs& /*levels*/,
                     const std::function<bool(const std::string&)>& /*is_new*/) {}
  /// Reads what it needs to act at this step, before the sea moves there. It may throw InputError.
  virtual void prepare(Step /*step*/) {}
  /// `weather` are the FRAME_PARAMETERS of the last step.
  virtual void apply(Step step, LevelPairs& levels, const Arguments& weather) = 0;
  /// Just before a member's step is halved.
  virtual void halve(std::size_t /*slot*/, const LevelPairs& /*levels*/) {}
  /// Otherwise the energy is measured before and after each `apply`.
  virtual bool tallies_its_energy() const { return false; }
};

struct ProcessKind {
  bool (*is_wanted)(const Terms&, const Settings&);
  std::vector<StateGroup> (*state)(const Terms&, const Settings&) = [](const Terms&, const Settings&) {
    return std::vector<StateGroup>{};
  };
  /// How far from a cell one `apply` reads.
  int (*halo_cells)(const Settings&);
  std::unique_ptr<Process> (*make)(const Batch&, DeviceState&);
};

/// Those that a run with these settings needs, in the order in which they act.
std::vector<const ProcessKind*> process_kinds(const Terms& terms, const Settings& settings);

/// With wetting and drying: cuts the current transports to what the level that they drain can give. Whatever
/// changes the levels must end with this.
void bound_current_flow(const Batch& batch, LevelPairs& levels, bool previous_is_filtered = true);

}  // namespace swsim
