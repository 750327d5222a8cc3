#include "sim/run/batch_loop.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/run/summary.hpp"

namespace swsim {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr double chunk_wall_s = 0.25;
constexpr auto checkpoint_wall_interval = std::chrono::minutes(15);
/// OpenCL may compile a kernel at its first launch, which takes seconds. A stop signal need not wait for a
/// checkpoint of so few steps.
constexpr Step expendable_steps = 100;
/// At least, so that looking costs little.
constexpr Step steps_between_looks = 50;

}  // namespace

std::vector<Member> members_of(OutputBatch outputs) {
  std::vector<Member> members;
  for (const auto* const output : outputs) {
    members.push_back(output->member);
  }
  return members;
}

void set_state(LeapfrogDriver& driver, OutputBatch members) {
  if (const ResumePoint& point = members.front()->resume_point; point.step == 0) {
    driver.start();
  } else {
    const auto state_of = [&](std::size_t slot) {
      const MemberOutput& output = *members[slot];
      return output.shared_state ? *output.shared_state : read_checkpoint_state(output.restart_file);
    };
    driver.restore(point.step, state_of, point.added_output);
  }
}

BatchLoop::BatchLoop(Device& device, const Discretisation& shared, OutputBatch members,
                     const Timetable& timetable, RecordStore& store)
    : members_(members),
      timetable_(timetable),
      store_(store),
      driver_(device, shared, members_of(members)),
      recorder_(driver_, members, timetable, store),
      looks_(timetable.time_s(std::max(timetable.end / 100, steps_between_looks)), shared.step.length_s),
      healthy_(members.begin(), members.end()) {
  set_state(driver_, members);
  if (driver_.step() == 0) {
    for (std::size_t slot = 0; const Diagnostics& first : driver_.diagnostics()) {
      members[slot++]->resume_point.first_volume_m3 = first.volume_m3[0] + first.volume_m3[1];
    }
  }
}

void BatchLoop::run(const RunServices& services, Effort& effort, RunWatch& watch) {
  const auto await_writing = run_ahead_of_writing(services, effort, watch, false);
  await_writing();
  services.stop.set_work_at_stake(false);
}

std::function<void()> BatchLoop::run_ahead_of_writing(const RunServices& services, Effort& effort,
                                                      RunWatch& watch, bool follows_unwritten_batch) {
  try {
    step_and_record(services, effort, watch, follows_unwritten_batch);
  } catch (const InputError& error) {  // a forcing could not be read, which leaves the state sound
    if (!store_.keeps_checkpoints()) {
      throw;
    }
    recorder_.note_failures();
    if (driver_.step() >= recorded_step_) {  // it may have gone back to shorten a step
      recorder_.checkpoint(Inputs::unreadable);
    }
    recorder_.finish()();
    throw InputError("{}\nThe run has a checkpoint at {}. Mend the input, and --resume carries on",
                     error.what(), format_quantity(timetable_.time_s(driver_.step()), Dimension::time));
  }
  return recorder_.finish();
}

void BatchLoop::step_and_record(const RunServices& services, Effort& effort, RunWatch& watch,
                                bool follows_unwritten_batch) {
  const Step first = driver_.step();
  auto checkpoint_time = WallClock::now();
  recorder_.note_failures();
  while (true) {
    recorder_.record();
    recorded_step_ = driver_.step();
    watch_members(watch, services.reporter);
    if (!review_members(services.reporter, effort)) {
      break;
    }
    if (driver_.step() == timetable_.past_end && driver_.step() > 0 && !members_.front()->shared_state) {
      save_pasts();
    }
    const bool last = driver_.step() >= end_ || services.stop.requested() || store_.has_lost_a_file();
    services.stop.set_work_at_stake(last || follows_unwritten_batch ||
                                    driver_.step() > first + expendable_steps);
    if (last || timetable_.checkpoints.due(driver_.step()) ||
        WallClock::now() - checkpoint_time >= checkpoint_wall_interval) {
      recorder_.checkpoint();
      checkpoint_time = WallClock::now();
    }
    if (last) {
      break;
    }
    advance(services.progress, effort);
  }
}

void BatchLoop::save_pasts() const {
  std::vector<std::filesystem::path> staged;
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (const MemberOutput& output = *members_[slot]; !output.past_file.empty() && !output.failure) {
      ResumePoint point = output.resume_point;
      point.step = driver_.step();
      stage_checkpoint(output.past_file, output.attributes, timetable_.cadence, point, driver_.grid(),
                       checkpoint_depth_m(output.member), driver_.save(slot));
      staged.push_back(output.past_file);
    }
  }
  commit_files(staged);
}

void BatchLoop::advance(Progress& progress, Effort& effort) {
  const Step event = std::min(timetable_.next_event_after(driver_.step()), looks_.next_after(driver_.step()));
  const Step steps = std::min(chunk_steps_, event - driver_.step());
  const auto began = WallClock::now();
  driver_.advance_to(driver_.step() + steps);
  recorder_.note_failures();
  const double wall_s = std::chrono::duration<double>(WallClock::now() - began).count();

  // One timing may be a lucky one, so chunks grow by degrees.
  const double longest = std::max(chunk_steps_, 8 * steps);
  const Step pass = driver_.steps_a_pass();
  chunk_steps_ =
      std::max(static_cast<Step>(std::min(steps * chunk_wall_s / wall_s, longest)) / pass * pass, pass);

  const double cell_steps = static_cast<double>(steps) * driver_.grid().cell_count() * members_.size();
  for (const int halvings : driver_.halvings()) {
    effort.cell_steps += std::ldexp(cell_steps / static_cast<double>(members_.size()), halvings);
  }
  effort.stepping_s += wall_s;
  progress.advance(cell_steps, timetable_.time_s(driver_.step()));
}

void BatchLoop::watch_members(RunWatch& watch, Reporter& reporter) {
  const auto diagnostics = looks_.due(driver_.step()) ? driver_.diagnostics() : std::vector<Diagnostics>{};
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (MemberOutput& output = *members_[slot]; !output.failure) {
      if (!diagnostics.empty()) {
        output.extremes.include(diagnostics[slot]);
      }
      output.store_warnings(
          watch.review(output.member, output.extremes, timetable_.time_s(driver_.step()), reporter));
    }
  }
}

bool BatchLoop::review_members(Reporter& reporter, Effort& effort) {
  for (const auto* const output : healthy_) {
    if (!output->failure) {
      continue;
    }
    if (const auto text = describe_failure(output->member, *output->failure, driver_.grid(), timetable_,
                                           effort.lost_members++)) {
      reporter.warn(*text);
    }
  }
  std::erase_if(healthy_, [](const auto* output) { return output->failure.has_value(); });
  return !healthy_.empty();
}

}  // namespace swsim
