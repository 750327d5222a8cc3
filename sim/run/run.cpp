#include "sim/run/run.hpp"

#include <algorithm>
#include <chrono>

#include "sim/config/config.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/run/resume.hpp"
#include "sim/run/summary.hpp"

namespace swsim {
namespace {

/// The leading members that stand at one step and fit the memory together.
OutputBatch leading_batch(OutputBatch waiting, std::size_t members_that_fit) {
  std::size_t size = 1;
  while (size < std::min(waiting.size(), members_that_fit) &&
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

Outcome outcome_of(const MemberOutput& output, const Timetable& timetable) {
  if (output.failure) {
    return Outcome::unstable;
  }
  return output.bookmark.step >= timetable.end ? Outcome::finished : Outcome::stopped;
}

Effort run_batches(const RunPlan& plan, Device& device, const RunServices& services) {
  Effort effort;
  OutputBatch waiting = plan.unfinished;
  do {
    const auto batch = leading_batch(waiting, plan.memory.members_that_fit);
    BatchLoop loop(device, batch, plan.grid, plan.timetable());
    if (waiting.size() == plan.unfinished.size()) {  // not sooner, so that a failed start costs no old output
      open_output(plan.unfinished, plan.grid, plan.timetable().cadence);
    }
    loop.run(services, effort);
    for (const auto* const output : batch) {
      if (outcome_of(*output, plan.timetable()) != Outcome::stopped) {
        close_output(*output);
      }
    }
    waiting = waiting.subspan(batch.size());
  } while (!waiting.empty() && !services.stop.requested());
  return effort;
}

void note_lines(Reporter& reporter, const std::vector<std::string>& lines) {
  for (const auto& line : lines) {
    reporter.note(line);
  }
}

}  // namespace

Outcome run_simulation(const RunRequest& request, const RunServices& services) {
  const auto began = std::chrono::steady_clock::now();
  require_free_output(request);
  const OutputLock lock(request.settings.output.file, {0}, services.reporter);
  require_free_output(request);  // another run may have come and gone before the lock was ours

  Device device(request.settings.compute.device);
  const RunPlan plan(request, device, services.reporter);
  if (plan.unfinished.empty()) {
    services.reporter.note(request.settings.output.file.string() +
                           " is finished already. A longer time.duration would extend it.");
    return Outcome::finished;
  }
  note_lines(services.reporter, opening_lines(plan, device.info()));
  begin_progress(plan, services.progress);
  const auto effort = run_batches(plan, device, services);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  note_lines(services.reporter, closing_lines(plan, effort, wall.count()));

  auto outcome = Outcome::finished;
  for (const auto& output : plan.members) {
    outcome = std::max(outcome, outcome_of(output, plan.timetable()));
  }
  return outcome;
}

std::string rehearse_simulation(RunRequest request, Reporter& reporter) {
  const bool refuses = request.existing == ExistingOutput::refuse;
  request.existing = refuses ? ExistingOutput::overwrite : request.existing;
  require_free_output(request);
  if (const auto file = file_in_the_way(OutputPaths(request.settings.output.file)); file && refuses) {
    reporter.warn(file->string() + " exists, so a run would need --resume, --overwrite or -o");
  }
  Device device(request.settings.compute.device);
  const RunPlan plan(request, device, reporter);
  const auto summary = opening_lines(plan, device.info());
  auto text = resolved_config(request.settings) + "\n";
  for (const auto& line : std::span(summary).subspan(1)) {  // the config has the title, which may span lines
    text += "#" + line + "\n";
  }
  return text;
}

}  // namespace swsim
