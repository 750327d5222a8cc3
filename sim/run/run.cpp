#include "sim/run/run.hpp"

#include <algorithm>
#include <chrono>

#include "sim/config/config.hpp"
#include "sim/ensemble/statistics.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/run/existing_output.hpp"
#include "sim/run/summary.hpp"

namespace swsim {
namespace {

/// The leading members that stand at one step and fit a batch together.
OutputBatch leading_batch(OutputBatch waiting, std::size_t most_members) {
  std::size_t size = 1;
  while (size < std::min(waiting.size(), most_members) &&
         waiting[size]->bookmark.step == waiting.front()->bookmark.step) {
    ++size;
  }
  return waiting.first(size);
}

void begin_progress(const RunPlan& plan, Progress& progress) {
  const auto cells = static_cast<double>(plan.grid.cell_count());
  double done = 0;
  for (const auto& output : plan.members) {
    done += cells * std::min(output.bookmark.step, plan.timetable().end);
  }
  progress.begin(cells * plan.timetable().end * plan.members.size(), done);
}

void note_lines(Reporter& reporter, const std::vector<std::string>& lines) {
  for (const auto& line : lines) {
    reporter.note(line);
  }
}

/// A rank's members, locked and planned.
class RankRun {
 public:
  RankRun(const RunRequest& request, const WorkShare& share, Reporter& reporter)
      : request_(request),
        lock_(request.settings.output.file, share.own, reporter),
        device_(request.settings.compute.device, share.node),
        plan_(request, share, device_, reporter) {}

  const RunPlan& plan() const { return plan_; }

  Tally run(const RunServices& services) {
    Tally tally;
    if (!plan_.unfinished.empty()) {
      note_lines(services.reporter, opening_lines(plan_, device_.info()));
      begin_progress(plan_, services.progress);
      run_batches(services, tally.effort);
    }
    for (const auto& output : plan_.members) {
      tally.members.push_back(tally_of(output, plan_.timetable()));
    }
    return tally;
  }

 private:
  void run_batches(const RunServices& services, Effort& effort) {
    OutputBatch waiting = plan_.unfinished;
    do {
      const auto batch = leading_batch(waiting, plan_.batch_members);
      BatchLoop loop(device_, batch, plan_.grid, plan_.timetable());
      // Old output goes only now, so that a failed start costs none of it.
      if (waiting.size() == plan_.unfinished.size()) {
        remove_outdated_output(request_, plan_.share);
        open_output(plan_.unfinished, plan_.grid, plan_.timetable().cadence);
      }
      loop.run(services, effort);
      for (const auto* const output : batch) {
        if (tally_of(*output, plan_.timetable()).outcome != Outcome::stopped) {
          close_output(*output);
        }
      }
      plan_.release_inputs(batch);
      waiting = waiting.subspan(batch.size());
    } while (!waiting.empty() && !services.stop.requested());
  }

  const RunRequest& request_;
  OutputLock lock_;
  Device device_;
  RunPlan plan_;
};

void conclude_with_statistics(Settings settings, Reporter& reporter) {
  const auto& file = settings.output.file;
  const auto roll = call_roll(output_stem(file), Configs::trusted);
  settings.time.duration_s = roll.settings.time.duration_s;  // a finished run may be longer than was asked
  if (!holds_statistics_of(roll, settings, file)) {
    write_statistics(roll, settings, file, reporter);
  }
}

}  // namespace

Outcome run_simulation(const RunRequest& request, const RunServices& services, Team& team) {
  const auto began = std::chrono::steady_clock::now();
  TeamStop stop(services.stop, team);
  TeamReporter reporter(services.reporter, team);
  const auto pass_on_stops = [&stop] { stop.requested(); };
  require_one_request(request, team);

  std::optional<WorkShare> share;
  std::optional<RankRun> own;
  team.together(
      [&] {
        share.emplace(request, team);
        if (const auto doubt = doubt_about_launch(request, *share, team)) {
          reporter.warn(*doubt);
        }
        if (!share->own.empty()) {
          require_free_output(request, *share);
          own.emplace(request, *share, reporter);
          // Another run may have come and gone before the lock was ours.
          require_free_output(request, *share);
        }
      },
      pass_on_stops);
  reporter.pool_warnings();

  Tally tally;
  team.together(
      [&] {
        tally = own ? own->run({reporter, services.progress, stop}) : Tally{};
      },
      pass_on_stops);
  tally = gather_tally(tally, team);
  team.disband();
  if (!own || !team.leads()) {
    return Outcome::finished;
  }

  stop.set_work_at_stake(false);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  note_lines(reporter, closing_lines(own->plan(), tally, wall.count()));
  if (own->plan().share.ends_with_statistics && tally.outcome() != Outcome::stopped &&
      !tally.numbers_of(Outcome::finished).empty()) {
    conclude_with_statistics(request.settings, reporter);
  }
  return tally.outcome();
}

std::string rehearse_simulation(RunRequest request, Reporter& reporter) {
  const Team alone;
  const WorkShare share(request, alone);
  auto text = resolved_config(request.settings) + "\n";
  if (const auto doubt = doubt_about_launch(request, share, alone)) {
    reporter.warn(*doubt);
  }
  if (share.own.empty()) {
    return text;
  }
  const bool refuses = request.existing == ExistingOutput::refuse;
  request.existing = refuses ? ExistingOutput::overwrite : request.existing;
  require_free_output(request, share);
  if (const auto file = output_in_the_way(request.settings, share); file && refuses) {
    reporter.warn(file->string() + " exists, so a run would need --resume, --overwrite or -o");
  }
  Device device(request.settings.compute.device);
  const RunPlan plan(request, share, device, reporter);
  const auto summary = opening_lines(plan, device.info());
  for (const auto& line : std::span(summary).subspan(1)) {  // the config has the title, which may span lines
    text += "#" + line + "\n";
  }
  return text;
}

}  // namespace swsim
