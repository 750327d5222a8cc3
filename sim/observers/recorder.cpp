#include "sim/observers/recorder.hpp"

#include <algorithm>
#include <utility>

namespace swsim {
namespace {

/// Opening a file costs far more than a small record does, so each stream's records gather up to this size.
/// More would be left for the end of a batch, when no stepping hides the writing.
std::size_t bytes_worth_writing(std::size_t members) {
  return std::min<std::size_t>(members << 20, 32 << 20);
}

/// All records of a stream have the same variables.
void append(Record record, Record& waiting) {
  if (waiting.empty()) {
    waiting = std::move(record);
    return;
  }
  for (auto earlier = waiting.begin(); const auto& variable : record) {
    std::visit(
        [&]<typename Values>(const Values& values) {
          auto& all = std::get<Values>(earlier++->second);
          all.insert(all.end(), values.begin(), values.end());
        },
        variable.second);
  }
}

/// A slot's share of the records that are its own.
Record share_of_slot(const std::vector<Record>& joined, const std::vector<std::vector<bool>>& is_own,
                     std::size_t slot) {
  Record share;
  for (std::size_t n = 0; n < joined.size(); ++n) {
    if (!is_own[n][slot]) {
      continue;
    }
    for (auto variable = joined[n].begin(); share.size() < joined[n].size(); ++variable) {
      share[variable->first] = Field{};
    }
    for (auto earlier = share.begin(); const auto& variable : joined[n]) {
      const auto& values = std::get<Field>(variable.second);
      const std::size_t width = values.size() / is_own[n].size();
      auto& all = std::get<Field>(earlier++->second);
      all.insert(all.end(), values.begin() + slot * width, values.begin() + (slot + 1) * width);
    }
  }
  return share;
}

}  // namespace

Recorder::Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable,
                   RecordStore& store)
    : driver_(driver), members_(members), timetable_(timetable), store_(store) {}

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
  writer_->throw_if_failed();
  for (const auto& stream : timetable_.streams) {
    if ((is_first_step_ && stream.covers == RecordSpan::instant) || stream.schedule.due(driver_.step())) {
      record_stream(stream);
    }
  }
  is_first_step_ = false;
  // Without checkpoints, nothing of a batch can be used before its end.
  if (store_.keeps_checkpoints() && !waiting_.empty() && std::chrono::steady_clock::now() >= write_due_) {
    write_waiting_records();
  }
}

void Recorder::record_stream(const ScheduledStream& stream) {
  // A file that a resumed run begins gets a record at once.
  const auto lacks_record = [&, due = stream.schedule.due(driver_.step())](MemberOutput* output) {
    const Step newest = output->resume_point.last_record.try_emplace(stream.name, -1).first->second;
    return !output->failure && (due ? newest < driver_.step() : newest < 0);
  };
  if (!store_.takes(stream) || std::ranges::none_of(members_, lacks_record)) {
    return;
  }
  const double time_s = timetable_.time_s(driver_.step());
  auto records = stream.take != nullptr ? stream.take(driver_, members_) : std::vector<Record>{};
  auto joined = stream.take != nullptr ? nullptr : stream.take_joined(driver_, members_);
  Waiting& waiting = waiting_[&stream];
  waiting.by_slot.resize(members_.size());
  std::vector<bool> is_own(members_.size());
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (!lacks_record(members_[slot]) || (!records.empty() && records[slot].empty())) {
      continue;
    }
    members_[slot]->resume_point.last_record[stream.name] = driver_.step();
    if (records.empty()) {
      is_own[slot] = true;
      continue;
    }
    if (stream.covers == RecordSpan::instant) {
      records[slot][record_dimension] = Field{time_s};
    }
    waiting.bytes += bytes_in(records[slot]);
    append(std::move(records[slot]), waiting.by_slot[slot]);
  }
  if (records.empty()) {
    const auto& added =
        waiting.joined.emplace_back([make = std::move(joined), time_s, slots = members_.size()] {
          Record record = make();
          record[record_dimension] = Field(slots, time_s);
          return record;
        });
    std::size_t& bytes = joined_bytes_[&stream];
    bytes = bytes > 0 ? bytes : bytes_in(added());
    waiting.bytes += bytes;
    waiting.is_own.push_back(std::move(is_own));
  }
  if (waiting.bytes >= bytes_worth_writing(members_.size())) {
    write_records_of(stream);
  }
}

void Recorder::write_records_of(const OutputStream& stream) {
  if (Waiting waiting = std::move(waiting_.extract(&stream).mapped()); waiting.bytes > 0) {
    const std::size_t bytes = waiting.bytes;
    writer_->submit(
        [&store = store_, &stream, taken = std::move(waiting)]() mutable {
          std::vector<Record> joined;
          joined.reserve(taken.joined.size());
          for (auto& make : taken.joined) {
            joined.push_back(std::exchange(make, nullptr)());
          }
          for (std::size_t slot = 0; slot < taken.by_slot.size() && !joined.empty(); ++slot) {
            taken.by_slot[slot] = share_of_slot(joined, taken.is_own, slot);
          }
          store.write(stream, taken.by_slot);
        },
        bytes);
  }
}

void Recorder::write_waiting_records() {
  while (!waiting_.empty()) {
    write_records_of(*waiting_.begin()->first);
  }
  // The first records appear promptly. The more files there are, the longer it is worth gathering.
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  began_ = began_.value_or(now);
  write_due_ = now + std::min<std::chrono::nanoseconds>((now - *began_) / 5, 500ms) +
               10ms * static_cast<int>(members_.size());
}

void Recorder::checkpoint(Inputs inputs) {
  write_waiting_records();
  store_.checkpoint(driver_, *writer_, inputs);
}

std::function<void()> Recorder::finish() {
  write_waiting_records();
  return [writer = writer_, &store = store_] {
    writer->wait();
    store.require_intact();
  };
}

}  // namespace swsim
