// What a run is asked to do, and what it needs from the program around it.
#pragma once

#include <filesystem>

#include "sim/core/reporter.hpp"
#include "sim/ensemble/selection.hpp"
#include "sim/model/settings/settings.hpp"

namespace swsim {

enum class ExistingOutput { refuse, overwrite, resume };

struct RunRequest {
  Settings settings;
  std::filesystem::path config_file;
  ExistingOutput existing = ExistingOutput::refuse;
  Selection selection{};
  std::size_t most_members_a_batch = 0;  ///< 0: as many as suit the device
  std::filesystem::path branch_from{};   ///< empty unless members with no checkpoint start from another run's
  bool is_dry_run = false;
  bool is_next_cycle = false;  ///< it branches from the past of that run, and not from its end
};

/// A run with several members has the last of these that applies to any of them.
enum class Outcome { finished, unstable, stopped };

/// Tells a run to write a checkpoint and end.
class StopRequest {
 public:
  virtual ~StopRequest() = default;
  /// Asked several times a second while stepping. Once true it stays true.
  virtual bool requested() = 0;
  /// Whether ending the process at once would lose enough steps to be worth waiting for a checkpoint. False
  /// at first. A run cannot poll requested() while it reads inputs or builds kernels, so the program may then
  /// end it directly.
  virtual void set_work_at_stake(bool at_stake) = 0;
};

/// Work is counted in cell-steps: one step of one cell of one member.
class Progress {
 public:
  virtual ~Progress() = default;
  /// `done` is what earlier runs left behind.
  virtual void begin(double total, double done) = 0;
  virtual void advance(double cell_steps, double model_time_s) = 0;
};

struct RunServices {
  Reporter& reporter;
  Progress& progress;
  StopRequest& stop;
};

}  // namespace swsim
