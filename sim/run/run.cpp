#include "sim/run/run.hpp"

#include <algorithm>
#include <chrono>

#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/run/existing_output.hpp"
#include "sim/run/summary.hpp"

namespace swsim {
namespace {

/// The leading members that stand at one step, gather the same output, and fit a batch together.
OutputBatch leading_batch(OutputBatch waiting, std::size_t most_members) {
  std::size_t size = 1;
  while (size < std::min(waiting.size(), most_members) &&
         waiting[size]->resume_point.step == waiting.front()->resume_point.step &&
         waiting[size]->resume_point.added_output == waiting.front()->resume_point.added_output) {
    ++size;
  }
  return waiting.first(size);
}

void begin_progress(const RunPlan& plan, Progress& progress) {
  const auto cells = static_cast<double>(plan.grid.cell_count());
  double done = 0;
  for (const auto& output : plan.members) {
    done += cells * std::min(output.resume_point.step, plan.timetable().end);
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

  RunReport run(const RunServices& services) {
    RunReport report;
    if (!plan_.unfinished.empty()) {
      note_lines(services.reporter, opening_lines(plan_, device_.info()));
      begin_progress(plan_, services.progress);
      run_batches(services, report.effort);
    }
    for (const auto& output : plan_.members) {
      report.members.push_back(report_of(output, plan_.timetable()));
    }
    return report;
  }

 private:
  void run_batches(const RunServices& services, Effort& effort) {
    OutputBatch waiting = plan_.unfinished;
    RunWatch watch;
    do {
      const auto batch = leading_batch(waiting, plan_.batch_members);
      BatchLoop loop(device_, {plan_.grid, plan_.terms, plan_.time_step()}, batch, plan_.timetable());
      // Old output is removed only now, so that a failed start loses none of it.
      if (waiting.size() == plan_.unfinished.size()) {
        remove_outdated_output(request_, plan_.share, services.reporter);
        open_output(plan_.unfinished, plan_.grid, plan_.timetable().cadence);
      }
      loop.run(services, effort, watch);
      for (auto* const output : batch) {
        if (report_of(*output, plan_.timetable()).outcome != Outcome::stopped) {
          output->store_warnings(plan_.log.warnings());  // a file may have given more as it was read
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

RunSummary summary_of(const RunPlan& plan, const RunReport& report, double wall_s) {
  const Settings& settings = plan.settings;
  const Step reached = report.largest(&MemberReport::reached);
  RunSummary summary{
      report.outcome(),
      true,
      plan.chosen,
      {{"step_s", plan.time_step().length_s},
       {"shortest_step_s", plan.time_step().halved(report.largest(&MemberReport::halvings)).length_s},
       {"steps", static_cast<double>(reached)},
       {"reached_s", plan.timetable().time_s(reached)},
       {"wall_s", wall_s},
       {"stepping_s", report.effort.stepping_s},
       {"cell_steps", report.effort.cell_steps}}};
  if (std::ranges::any_of(report.members, &MemberReport::has_budget)) {
    summary.figures.insert({{"peak_speed_m_s", report.largest(&MemberReport::peak_speed_m_s)},
                            {"flooded_area_m2", report.largest(&MemberReport::flooded_area_m2)},
                            {"volume_drift", report.largest(&MemberReport::volume_drift)},
                            {"entrained_volume_m3", report.largest(&MemberReport::entrained_volume_m3)}});
  }
  if (const VolumeBudget& volumes = report.members.front().volumes;
      has_sources(settings) && !settings.ensemble) {
    summary.figures.insert({{"rain_volume_m3", volumes.rain_m3},
                            {"river_volume_m3", volumes.rivers_m3},
                            {"infiltration_volume_m3", 0 - volumes.infiltration_m3},
                            {"side_volume_m3", volumes.sides_m3},
                            {"volume_residual_m3", volumes.residual_m3}});
  }
  summary.files = run_files(settings, settings.output.file);
  if (settings.ensemble) {
    summary.files.push_back(output_stem(settings.output.file));
    for (const Outcome outcome : {Outcome::finished, Outcome::unstable, Outcome::stopped}) {
      summary.members[outcome] = report.numbers_of(outcome);
    }
  }
  std::erase_if(summary.files, [](const auto& file) { return !exists(file); });
  return summary;
}

void conclude_with_statistics(Settings settings, Reporter& reporter) {
  const auto& file = settings.output.file;
  const auto inventory = list_members(output_stem(file), Configs::trusted);
  settings.time.duration_s =
      inventory.settings.time.duration_s;  // a finished run may be longer than was asked
  if (!holds_statistics_of(inventory, settings, file)) {
    write_statistics(inventory, settings, file, reporter);
  }
}

}  // namespace

RunSummary run_simulation(RunRequest request, const RunServices& services, Communicator& communicator) {
  const auto began = std::chrono::steady_clock::now();
  SharedStop stop(services.stop, communicator);
  PooledReporter reporter(services.reporter, communicator);
  const auto pass_on_stops = [&stop] { stop.requested(); };
  require_one_request(request, communicator);

  std::optional<WorkShare> share;
  std::optional<RankRun> own;
  communicator.together(
      [&] {
        share.emplace(request, communicator);
        if (lacks_only_statistics(request, *share)) {
          request.existing = ExistingOutput::resume;
        }
        if (const auto doubt = doubt_about_launch(request, *share, communicator)) {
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

  RunReport report;
  communicator.together(
      [&] {
        report = own ? own->run({reporter, services.progress, stop}) : RunReport{};
      },
      pass_on_stops);
  report = gather_report(report, communicator);
  communicator.finalize();
  if (!own || !communicator.leads()) {
    return {};
  }

  stop.set_work_at_stake(false);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  note_lines(reporter, closing_lines(own->plan(), report, wall.count()));
  if (own->plan().share.ends_with_statistics && report.outcome() != Outcome::stopped &&
      !report.numbers_of(Outcome::finished).empty()) {
    conclude_with_statistics(own->plan().settings, reporter);
  }
  return summary_of(own->plan(), report, wall.count());
}

std::string dry_run(RunRequest request, Reporter& reporter) {
  request.is_dry_run = true;
  const Communicator alone;
  const WorkShare share(request, alone);

  if (const auto doubt = doubt_about_launch(request, share, alone)) {
    reporter.warn(*doubt);
  }
  if (share.own.empty()) {
    return resolved_config(request.settings) + "\n";
  }
  const bool refuses = request.existing == ExistingOutput::refuse;
  request.existing = refuses ? ExistingOutput::overwrite : request.existing;
  require_free_output(request, share);
  if (const auto file = output_in_the_way(request.settings, share); file && refuses) {
    reporter.warn(file->string() + " exists, so a run would need --resume, --overwrite or -o");
  }
  Device device(request.settings.compute.device);
  const RunPlan plan(request, share, device, reporter);
  auto text = resolved_config(plan.settings) + "\n";
  const auto summary = opening_lines(plan, device.info());
  for (const auto& line : std::span(summary).subspan(1)) {  // the config has the title, which may span lines
    text += "#" + line + "\n";
  }
  return text;
}

}  // namespace swsim
