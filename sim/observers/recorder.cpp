#include "sim/observers/recorder.hpp"

#include <algorithm>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/observers/forcing_checksums.hpp"

namespace swsim {
namespace {

/// Opening a file costs far more than a small record does, so records gather until they hold this many
/// values.
constexpr std::size_t values_worth_writing = 1 << 18;

/// Returns the number of values added.
std::size_t append(Record record, Record& waiting) {
  std::size_t count = 0;
  for (auto& variable : record) {
    std::visit(
        [&]<typename Values>(Values& values) {
          count += values.size();
          if (const auto [earlier, is_first] = waiting.try_emplace(variable.first, Values{}); is_first) {
            earlier->second = std::move(values);
          } else {
            auto& all = std::get<Values>(earlier->second);
            all.insert(all.end(), values.begin(), values.end());
          }
        },
        variable.second);
  }
  return count;
}

/// Whether a sound checkpoint stands under the member's name that this run did not write.
bool has_foreign_checkpoint(const MemberOutput& output) {
  try {
    read_checkpoint_header(output.paths.checkpoint);
  } catch (const InputError&) {
    return false;
  }
  return last_write_time(output.paths.checkpoint) != output.checkpoint_written;
}

}  // namespace

Recorder::Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable)
    : driver_(driver), members_(members), timetable_(timetable) {}

void Recorder::note_failures() {
  const auto failures = driver_.failures();
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (!members_[slot]->failure) {
      members_[slot]->failure = failures[slot];
      members_[slot]->halvings = driver_.halvings()[slot];
    }
  }
}

void Recorder::record() {
  writer_.throw_if_failed();
  for (const auto& stream : timetable_.streams) {
    if ((is_first_step_ && stream.covers == RecordSpan::instant) || stream.schedule.due(driver_.step())) {
      record_stream(stream);
    }
  }
  is_first_step_ = false;
  if (waiting_values_ >= values_worth_writing || std::chrono::steady_clock::now() >= write_due_) {
    write_waiting_records();
  }
}

void Recorder::record_stream(const ScheduledStream& stream) {
  // A file that a resumed run begins gets a record at once.
  const auto lacks_record = [&, due = stream.schedule.due(driver_.step())](MemberOutput* output) {
    const Step newest = output->resume_point.last_record.try_emplace(stream.name, -1).first->second;
    return !output->failure && (due ? newest < driver_.step() : newest < 0);
  };
  if (std::ranges::none_of(members_, lacks_record)) {
    return;
  }
  auto records = stream.take(driver_, members_);
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    MemberOutput& output = *members_[slot];
    if (lacks_record(&output) && !records[slot].empty()) {
      output.resume_point.last_record[stream.name] = driver_.step();
      if (stream.covers == RecordSpan::instant) {
        records[slot][record_dimension] = Field{timetable_.time_s(driver_.step())};
      }
      waiting_values_ += append(std::move(records[slot]), waiting_[&output.files.at(stream.name)]);
    }
  }
}

void Recorder::write_waiting_records() {
  if (waiting_.empty()) {
    return;
  }
  writer_.wait();  // so that no more than two sets of records are in memory
  writer_.submit([this, files = std::exchange(waiting_, {})] {
    for (const auto& [file, records] : files) {
      if (!file->append(records)) {
        lost_a_file_ = true;
      }
    }
  });
  waiting_values_ = 0;
  // The first records appear promptly. The more files there are, the longer it is worth gathering.
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  began_ = began_.value_or(now);
  write_due_ = now + std::min<std::chrono::nanoseconds>((now - *began_) / 5, 500ms) +
               10ms * static_cast<int>(members_.size());
}

void Recorder::checkpoint(Inputs inputs) {
  write_waiting_records();
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    auto* const output = members_[slot];
    if (output->failure || (output->resume_point.step >= driver_.step() && !lost_a_file_)) {
      continue;
    }
    output->resume_point.forcing_checksums =
        inputs == Inputs::readable
            ? forcing_checksums(output->member, driver_.step(), timetable_.cadence.step_s,
                                output->resume_point.forcing_checksums)
            : ForcingChecksums{};
    output->resume_point.step = driver_.step();
    auto state = driver_.save(slot);
    writer_.wait();
    writer_.submit([this, output, attributes = output->attributes, point = output->resume_point,
                    depth_m = checkpoint_depth_m(output->member),
                    state = std::move(state)] { stage(*output, attributes, point, depth_m, state); });
  }
  writer_.submit([this] { commit_staged(); });
}

void Recorder::stage(MemberOutput& output, const FileAttributes& attributes, const ResumePoint& point,
                     const Field& depth_m, const SavedState& state) {
  auto& path = checkpoint_paths_.try_emplace(&output, output.paths.checkpoint).first->second;
  if (!std::ranges::all_of(output.files, [](auto& file) { return file.second.check(); })) {
    lost_a_file_ = true;
    create_directories(absolute(path).parent_path());
    if (has_foreign_checkpoint(output)) {
      path = OutputPaths(output.paths.with_suffix(".rescued")).checkpoint;
    }
  }
  stage_checkpoint(path, attributes, timetable_.cadence, point, driver_.grid(), depth_m, state);
  staged_.push_back(&output);
}

void Recorder::commit_staged() {
  std::vector<std::filesystem::path> checkpoints;
  std::vector<std::filesystem::path> records;
  for (auto* const output : std::exchange(staged_, {})) {
    checkpoints.push_back(checkpoint_paths_.at(output));
    output->checkpoint_written = last_write_time(staging_path(checkpoints.back()));
    for (const auto& [stream, file] : output->files) {
      if (file.damage().empty() && exists(file.path())) {
        records.push_back(file.path());
      }
    }
  }
  commit_files(checkpoints, records);
}

void Recorder::finish() {
  write_waiting_records();
  writer_.wait();
  for (const auto* const output : members_) {
    require_intact_files(*output,
                         checkpoint_paths_.try_emplace(output, output->paths.checkpoint).first->second);
  }
}

}  // namespace swsim
