#include "sim/observers/recorder.hpp"

#include <utility>

#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/record_file.hpp"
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

}  // namespace

Recorder::Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable)
    : driver_(driver), members_(members), timetable_(timetable) {}

void Recorder::note_failures() {
  const auto failures = driver_.failures();
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (!members_[slot]->failure) {
      members_[slot]->failure = failures[slot];
    }
  }
}

void Recorder::record() {
  writer_.throw_if_failed();
  for (const auto& stream : timetable_.streams) {
    if (stream.schedule.due(driver_.step())) {
      record_stream(stream);
    }
  }
  if (waiting_values_ >= values_worth_writing || std::chrono::steady_clock::now() >= write_due_) {
    write_waiting_records();
  }
}

void Recorder::record_stream(const OutputStream& stream) {
  auto records = stream.take(driver_, members_);
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    MemberOutput& output = *members_[slot];
    Step& newest = output.resume_point.last_record.try_emplace(stream.name, -1).first->second;
    if (!output.failure && newest < driver_.step()) {
      newest = driver_.step();
      records[slot][record_dimension] = Field{timetable_.time_s(newest)};
      waiting_values_ += append(std::move(records[slot]), waiting_[output.paths.with_suffix(stream.suffix)]);
    }
  }
}

void Recorder::write_waiting_records() {
  if (waiting_.empty()) {
    return;
  }
  writer_.wait();  // so that no more than two sets of records are in memory
  writer_.submit([files = std::exchange(waiting_, {})] {
    for (const auto& [file, records] : files) {
      std::vector<NamedValues> variables;
      for (const auto& [name, values] : records) {
        variables.push_back({name, span_of(values)});
      }
      append_records(file, variables);
    }
  });
  waiting_values_ = 0;
  // The more files there are, the longer it is worth gathering.
  using namespace std::chrono_literals;
  write_due_ = std::chrono::steady_clock::now() + 500ms + 10ms * static_cast<int>(members_.size());
}

void Recorder::checkpoint() {
  write_waiting_records();
  std::vector<std::filesystem::path> checkpoints;
  std::vector<std::filesystem::path> records;
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    auto* const output = members_[slot];
    if (output->failure || output->resume_point.step >= driver_.step()) {
      continue;
    }
    output->resume_point.step = driver_.step();
    output->resume_point.forcing_checksums =
        forcing_checksums(output->member, driver_.step(), timetable_.cadence.step_s);
    auto state = driver_.save(slot);
    writer_.wait();
    writer_.submit([this, output, resume_point = output->resume_point,
                    depth_m = checkpoint_depth_m(output->member), state = std::move(state)] {
      stage_checkpoint(output->paths.checkpoint, output->attributes, timetable_.cadence, resume_point,
                       driver_.grid(), depth_m, state);
    });
    checkpoints.push_back(output->paths.checkpoint);
    for (const auto& stream : timetable_.streams) {
      records.push_back(output->paths.with_suffix(stream.suffix));
    }
  }
  writer_.submit([checkpoints, records] { commit_files(checkpoints, records); });
}

void Recorder::finish() {
  write_waiting_records();
  writer_.wait();
}

}  // namespace swsim
