#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdio>

#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "apps/progress_display.hpp"
#include "apps/stop_signals.hpp"
#include "sim/config/config.hpp"
#include "sim/core/allocator.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/ensemble/member_files.hpp"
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
  request.branch_from = options.branch;
  request.selection = {options.members, options.shard};
  request.most_members_a_batch = options.batch;
  return request;
}

/// The file of the stations or else of the background level, if it has series to draw beside the stations'.
std::filesystem::path observations_of(const Settings& settings) {
  const auto& stations = settings.output.station_file.path;
  if (!stations.empty() &&
      holds_gauge_series(stations, std::holds_alternative<SphereSettings>(settings.grid))) {
    return stations;
  }
  return settings.output.stations.empty() ? "" : settings.forcing.background.gauges;
}

void print_json(const RunSummary& summary, const std::vector<std::string>& warnings) {
  constexpr std::array outcome_names{"finished", "unstable", "stopped"};
  const auto name_of = [&](Outcome outcome) { return outcome_names.at(static_cast<std::size_t>(outcome)); };
  nlohmann::json json = summary.figures;
  json["status"] = name_of(summary.outcome);
  json["chosen"] = summary.chosen;
  json["files"] = std::vector<std::string>(summary.files.begin(), summary.files.end());
  json["warnings"] = warnings;
  for (const auto& [outcome, numbers] : summary.members) {
    json["members"][name_of(outcome)] = numbers;
  }
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

ExitStatus run_on_ranks(const RunOptions& options, const std::optional<RankPlace>& place) {
  StopSignals stop;
  Communicator communicator(place);
  const bool quiet = options.quiet || communicator.place().rank > 0;
  Console console(quiet);
  ProgressDisplay progress(quiet);
  RunRequest request;
  communicator.together([&] { request = request_from(options); });
  WarningLog log(console);
  RunSummary summary = run_simulation(request, {log, progress, stop}, communicator);
  if (const Settings& settings = request.settings;
      summary.has_statistics && settings.ensemble.value().forecast) {
    summary.files.push_back(plot::write_products({settings.output.file, {}, observations_of(settings)}, log));
    log.note("Wrote maps and pictures to " + summary.files.back().string());
  }
  if (options.json && summary.leads) {
    print_json(summary, log.warnings());
  }
  const Outcome outcome = summary.outcome;
  if (outcome == Outcome::unstable) {
    print_message("error: ",
                  request.settings.ensemble
                      ? "not all members finished, because of the instability above. All good output is kept."
                      : "the run did not finish, because of the instability above. Its good output is kept.");
    return ExitStatus::unstable;
  }
  if (outcome == Outcome::stopped) {
    console.note(
        keeps_only_statistics(request.settings)
            ? "Stopped by a signal. The batches that finished are kept, and --resume runs the others."
            : "Stopped by a signal, after a checkpoint. --resume carries on.");
    return ExitStatus::stopped;
  }
  return ExitStatus::finished;
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  reuse_large_blocks();
  const auto place = options.alone ? std::nullopt : place_from_launcher();
  if (options.dry_run) {
    if (!place || place->rank == 0) {
      Console console(options.quiet);
      std::fputs(printable(dry_run(request_from(options), console)).c_str(), stdout);
    }
    return ExitStatus::finished;
  }
  try {
    return run_on_ranks(options, place);
  } catch (const LeaderReports&) {
    // On any other status, the launcher may kill rank 0 before it has printed the error.
    return ExitStatus::finished;
  }
}

}  // namespace swsim
