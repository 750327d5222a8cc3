#include "sim/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

#include "sim/analysis/statistics/part_store.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/observers/file_store.hpp"
#include "sim/run/existing_output.hpp"
#include "sim/run/shared_past.hpp"
#include "sim/run/slab_crew.hpp"
#include "sim/run/summary.hpp"

namespace swsim {
namespace {

/// The leading members that stand at one step, gather the same output, and fit a batch together.
OutputBatch leading_batch(OutputBatch waiting, std::size_t most_members) {
  std::size_t size = 1;
  while (size < std::min(waiting.size(), most_members) &&
         waiting[size]->branches() == waiting.front()->branches() &&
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

struct NoProgress : Progress {
  void begin(double /*total*/, double /*done*/) override {}
  void advance(double /*cell_steps*/, double /*model_time_s*/) override {}
};

/// A rank's members, locked and planned.
class RankRun {
 public:
  RankRun(const RunRequest& request, const WorkShare& share, Reporter& reporter)
      : request_(request),
        lock_(share.follows()
                  ? nullptr
                  : std::make_unique<OutputLock>(request.settings.output.file, share.own, reporter)),
        device_(open_slab_device(request.settings, share)),
        plan_(request, share, device_, share.follows() ? silence_ : reporter) {}

  const RunPlan& plan() const { return plan_; }

  RunReport run(const RunServices& services, Communicator& communicator) {
    const SlabCrew crew(plan_, communicator);
    RunReport report;
    if (plan_.share.follows()) {
      crew.follow(device_, services.stop);
      return report;
    }
    if (!plan_.unfinished.empty()) {
      note_lines(services.reporter, opening_lines(plan_, device_.info()));
      begin_progress(plan_, services.progress);
      run_batches(crew, services, report.effort);
      await_files();
      services.stop.set_work_at_stake(false);
    }
    for (const auto& output : plan_.members) {
      report.members.push_back(report_of(output, plan_.timetable()));
    }
    return report;
  }

 private:
  void run_batches(const SlabCrew& crew, const RunServices& services, Effort& effort) {
    OutputBatch waiting = plan_.unfinished;
    do {
      const auto batch = leading_batch(waiting, plan_.batch_members);
      part_.first_step = batch.front()->resume_point.step;
      if (!pass_shared_past(crew, batch, services, effort)) {
        return;
      }
      if (keeps_only_statistics(plan_.settings)) {
        run_for_statistics(crew, batch, services, effort);
      } else {
        run_with_files(crew, batch, services, effort);
      }
      plan_.release_inputs(batch);
      waiting = waiting.subspan(batch.size());
    } while (!waiting.empty() && !services.stop.requested());
  }

  /// Call it only when a batch is set up, so that a failed start loses no old output.
  void make_way(Reporter& reporter) {
    if (std::exchange(has_made_way_, true)) {
      return;
    }
    remove_outdated_output(request_, plan_.share, reporter);
    if (!keeps_only_statistics(plan_.settings)) {
      open_output(plan_.unfinished, plan_.grid, plan_.timetable().cadence);
    }
  }

  /// Sets a batch that has not begun at the end of the past that its members share. Returns false if a stop
  /// request came first.
  bool pass_shared_past(const SlabCrew& crew, OutputBatch batch, const RunServices& services,
                        Effort& effort) {
    const Step first = batch.front()->resume_point.step;
    const Step last = plan_.timetable().past_end;
    if (!plan_.shares_past || first >= last || (first > 0 && !batch.front()->branches())) {
      return true;
    }
    const bool is_first = !past_;
    if (is_first && !step_past(crew, *batch.front(), services, effort)) {
      return !services.stop.requested();
    }
    std::ranges::for_each(batch, [&](MemberOutput* output) { past_.value().hand_state_to(*output); });
    const std::size_t spared_cells = (batch.size() - (is_first ? 1 : 0)) * plan_.grid.cell_count();
    services.progress.advance(static_cast<double>(spared_cells) * static_cast<double>(last - first),
                              plan_.timetable().time_s(last));
    return true;
  }

  /// Returns whether it got to the end. If it is unstable, each member is left to find that out for itself.
  bool step_past(const SlabCrew& crew, MemberOutput& first, const RunServices& services, Effort& effort) {
    await_files();  // nothing is at stake in the past
    const std::array alone{&first};
    const ResumePoint start = first.resume_point;
    {
      BatchLoop loop(device_, crew.begin(alone), alone, plan_.timetable(), past_.emplace(first));
      make_way(services.reporter);
      loop.end_at(plan_.timetable().past_end);
      loop.run(services, effort, watch_);
      if (!first.failure && loop.step() == plan_.timetable().past_end) {
        past_->close(first, loop.step(), loop.state_of(0));
        return true;
      }
    }
    first.failure.reset();
    first.resume_point = start;
    plan_.shares_past = false;
    past_.reset();
    return false;
  }

  void record_shared_past(OutputBatch batch, RecordStore& store) {
    if (batch.front()->shared_state) {
      past_.value().hand_records_to(store, batch.size());
    }
  }

  void run_with_files(const SlabCrew& crew, OutputBatch batch, const RunServices& services, Effort& effort) {
    const auto store = std::make_shared<FileStore>(batch, plan_.grid, plan_.timetable().cadence);
    BatchLoop loop(device_, crew.begin(batch), batch, plan_.timetable(), *store);
    make_way(services.reporter);
    record_shared_past(batch, *store);
    const auto await_writing = loop.run_ahead_of_writing(services, effort, watch_, closing_.valid());
    std::vector<MemberOutput*> ended;
    for (auto* const output : batch) {
      if (report_of(*output, plan_.timetable()).outcome != Outcome::stopped) {
        output->store_warnings(plan_.log.warnings());  // a file may have given more as it was read
        ended.push_back(output);
      }
    }
    await_files();
    closing_ = std::async(std::launch::async, [store, await_writing, ended] {
      await_writing();
      std::ranges::for_each(ended, [](MemberOutput* output) { close_output(*output); });
    });
    if (store->has_lost_a_file()) {
      await_files();
    }
  }

  void await_files() {
    if (closing_.valid()) {
      closing_.get();
    }
  }

  /// A member's records cannot be taken out of the statistics again. So if one fails, the others repeat the
  /// batch without it, which gives them the same bits.
  void run_for_statistics(const SlabCrew& crew, OutputBatch batch, const RunServices& services,
                          Effort& effort) {
    const ResumePoint start = batch.front()->resume_point;
    std::vector<MemberOutput*> healthy(batch.begin(), batch.end());
    MemberNumbers unstable;
    NoProgress repeated;
    while (!healthy.empty()) {
      PartStore store(plan_.settings, healthy, plan_.grid, plan_.timetable(), part_);
      BatchLoop loop(device_, crew.begin(healthy), healthy, plan_.timetable(), store);
      make_way(services.reporter);
      store.open();
      record_shared_past(healthy, store);
      loop.run({services.reporter, unstable.empty() ? services.progress : repeated, services.stop}, effort,
               watch_);
      const auto has_failed = [](const MemberOutput* output) { return output->failure.has_value(); };
      if (loop.step() < plan_.timetable().end && !std::ranges::all_of(healthy, has_failed)) {
        return;  // by a stop request
      }
      if (std::ranges::none_of(healthy, has_failed)) {
        commit_batch(healthy, unstable, store);
        return;
      }
      for (auto* const output : healthy) {
        output->resume_point.last_record = start.last_record;
        if (output->failure) {
          unstable.insert(std::ranges::lower_bound(unstable, output->member.number), output->member.number);
        }
      }
      std::erase_if(healthy, has_failed);
    }
    write_part_without_samples({part_file(output_stem(plan_.settings.output.file), unstable.front()),
                                part_.config,
                                part_.device,
                                part_.step_s,
                                part_.first_step,
                                {},
                                unstable});
  }

  void commit_batch(OutputBatch finished, const MemberNumbers& unstable, PartStore& store) {
    StoredWarnings warnings;
    warnings.add_from({{warnings_attribute, part_.warnings}});
    for (auto* const output : finished) {
      output->store_warnings(plan_.log.warnings());
      warnings.add_from(output->attributes);
      output->resume_point.step = plan_.timetable().end;
    }
    part_.warnings = fmt::to_string(fmt::join(warnings.lines(), "\n"));
    std::ranges::copy(unstable, std::back_inserter(part_.unstable));
    store.commit();
  }

  const RunRequest& request_;
  Unheard silence_;  ///< the first slab has the same to say
  std::unique_ptr<OutputLock> lock_;
  Device device_;
  RunPlan plan_;
  RunWatch watch_;
  bool has_made_way_ = false;
  std::optional<SharedPast> past_;
  /// Of this launch, if the ensemble keeps only statistics.
  EnsemblePart part_{
      {}, resolved_config(plan_.settings), device_.info().name, plan_.timetable().cadence.step_s};
  std::future<void> closing_;  ///< of the last batch's files, while the next batch steps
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
  summary.files.push_back(past_checkpoint(settings.output.file));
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
  if (inventory.parts.empty() && holds_statistics_of(inventory, settings, file)) {
    return;
  }
  if (write_statistics(inventory, settings, file, reporter) && !inventory.parts.empty() &&
      !inventory.left_out.contains("missing")) {
    remove_parts(settings);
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
        request.is_next_cycle = is_next_cycle(request);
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
        report = own ? own->run({reporter, services.progress, stop}, communicator) : RunReport{};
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
  const bool has_statistics = own->plan().share.ends_with_statistics &&
                              report.outcome() != Outcome::stopped &&
                              !report.numbers_of(Outcome::finished).empty();
  if (has_statistics && !own->plan().pooled.are_in_statistics) {
    conclude_with_statistics(own->plan().settings, reporter);
  }
  RunSummary summary = summary_of(own->plan(), report, wall.count());
  summary.has_statistics = has_statistics;
  return summary;
}

std::string dry_run(RunRequest request, Reporter& reporter) {
  request.is_dry_run = true;
  request.is_next_cycle = is_next_cycle(request);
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
  Device device = open_slab_device(request.settings, share);
  const RunPlan plan(request, share, device, reporter);
  auto text = resolved_config(plan.settings) + "\n";
  const auto summary = opening_lines(plan, device.info());
  for (const auto& line : std::span(summary).subspan(1)) {  // the config has the title, which may span lines
    text += "#" + line + "\n";
  }
  return text;
}

}  // namespace swsim
