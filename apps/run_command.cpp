#include <cstdio>

#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "apps/progress_display.hpp"
#include "apps/stop_signals.hpp"
#include "sim/config/config.hpp"
#include "sim/run/run.hpp"

namespace swsim {
namespace {

RunRequest request_from(const RunOptions& options) {
  RunRequest request{load_config(options.config, options.overrides), options.config};
  if (!options.output.empty()) {
    request.settings.output.file = options.output;
  }
  if (!options.device.empty()) {
    request.settings.compute.device = options.device;
  }
  if (options.resume) {
    request.existing = ExistingOutput::resume;
  } else if (options.overwrite) {
    request.existing = ExistingOutput::overwrite;
  }
  return request;
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  Console console(options.quiet);
  if (options.dry_run) {
    std::fputs(rehearse_simulation(request_from(options), console).c_str(), stdout);
    return ExitStatus::finished;
  }
  StopSignals stop;
  ProgressDisplay progress(options.quiet);
  const auto outcome = run_simulation(request_from(options), {console, progress, stop});
  if (outcome == Outcome::unstable) {
    print_message("error: ",
                  "the run did not finish, because of the instability above. Its good output is kept.");
    return ExitStatus::unstable;
  }
  if (outcome == Outcome::stopped) {
    console.note("Stopped by a signal, after a checkpoint. --resume carries on.");
    return ExitStatus::stopped;
  }
  return ExitStatus::finished;
}

}  // namespace swsim
