#include "sim/observers/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/record_file.hpp"
#include "sim/observers/forcing_checksums.hpp"

namespace swsim {
namespace {

std::optional<std::size_t> first_non_finite(const RealArray& array) {
  return std::visit(
      [](const auto& values) -> std::optional<std::size_t> {
        const auto is_bad = [](auto value) { return !std::isfinite(value); };
        if (std::ranges::count_if(values, is_bad) == 0) {  // counting is vectorised, and searching is not
          return std::nullopt;
        }
        return std::ranges::find_if(values, is_bad) - values.begin();
      },
      array);
}

/// `fields` are by variable, then by slot.
void append_snapshot(const MemberOutput& output, std::size_t slot, double time_s,
                     const std::vector<std::vector<RealArray>>& fields) {
  std::vector<NamedValues> record{{record_dimension, std::span<const double>(&time_s, 1)}};
  for (std::size_t n = 0; n < fields.size(); ++n) {
    record.push_back(
        {std::string(info_of(output.member.settings.output.variables[n]).name), span_of(fields[n][slot])});
  }
  append_records(output.paths.snapshots, record);
}

}  // namespace

Recorder::Recorder(const LeapfrogDriver& driver, OutputBatch members, const Grid& grid,
                   const Timetable& timetable)
    : driver_(driver), members_(members), grid_(grid), timetable_(timetable), waiting_rows_(members.size()) {
  for (const auto* const output : members) {
    station_cells_.push_back(output->station_cells);
  }
}

void Recorder::note_failures() {
  const auto failures = driver_.failures();
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (!members_[slot]->failure) {
      members_[slot]->failure = failures[slot];
    }
  }
}

void Recorder::note_overflow(SnapshotVariable variable, const std::vector<RealArray>& by_slot) {
  const std::size_t width = grid_.nx + (info_of(variable).staggering == Staggering::west_face ? 1 : 0);
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (const auto index = members_[slot]->failure ? std::nullopt : first_non_finite(by_slot[slot])) {
      const CellIndex cell{std::min(static_cast<int>(*index % width), grid_.nx - 1),
                           std::min(static_cast<int>(*index / width), grid_.ny - 1)};
      members_[slot]->failure = Failure{driver_.step(), cell, true};
    }
  }
}

std::vector<std::size_t> Recorder::slots_behind(Step ResumePoint::*newest) const {
  std::vector<std::size_t> slots;
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    if (!members_[slot]->failure && members_[slot]->resume_point.*newest < driver_.step()) {
      slots.push_back(slot);
    }
  }
  return slots;
}

void Recorder::record() {
  writer_.throw_if_failed();
  if (timetable_.series.due(driver_.step())) {
    record_series();
  }
  if (std::chrono::steady_clock::now() >= rows_due_) {
    write_waiting_rows();
  }
  if (timetable_.snapshots.due(driver_.step())) {
    record_snapshots();
  }
}

void Recorder::record_series() {
  const auto diagnostics = driver_.diagnostics();
  if (std::ranges::any_of(slots_behind(&ResumePoint::last_series_row),
                          [&](auto slot) { return !std::isfinite(diagnostics[slot].kinetic_energy_j); })) {
    for (const auto speed : {SnapshotVariable::speed1, SnapshotVariable::speed2}) {
      note_overflow(speed, driver_.snapshot(speed));
    }
  }
  auto samples = station_cells_.front().empty() ? std::vector<std::vector<Flow<double>>>(members_.size())
                                                : driver_.sample(station_cells_);
  for (const auto slot : slots_behind(&ResumePoint::last_series_row)) {
    auto& resume_point = members_[slot]->resume_point;
    const double volume_m3 = diagnostics[slot].volume_m3[0] + diagnostics[slot].volume_m3[1];
    if (driver_.step() == 0) {
      resume_point.first_volume_m3 = volume_m3;
    }
    resume_point.last_series_row = driver_.step();
    waiting_rows_[slot].push_back({timetable_.time_s(driver_.step()), diagnostics[slot],
                                   (volume_m3 - resume_point.first_volume_m3) / resume_point.first_volume_m3,
                                   std::move(samples[slot])});
    members_[slot]->newest_row = waiting_rows_[slot].back();
  }
}

void Recorder::write_waiting_rows() {
  if (std::ranges::all_of(waiting_rows_, [](const auto& rows) { return rows.empty(); })) {
    return;
  }
  writer_.submit(
      [members = members_, rows = std::exchange(waiting_rows_, decltype(waiting_rows_)(members_.size()))] {
        for (std::size_t slot = 0; slot < members.size(); ++slot) {
          if (!rows[slot].empty()) {
            append_series(members[slot]->paths.series, rows[slot]);
          }
        }
      });
  // Opening a file costs far more than a row does, so rows gather for a while: longer, the more files there
  // are.
  using namespace std::chrono_literals;
  rows_due_ = std::chrono::steady_clock::now() + 500ms + 10ms * static_cast<int>(members_.size());
}

void Recorder::record_snapshots() {
  std::vector<std::vector<RealArray>> fields;
  for (const auto variable : members_.front()->member.settings.output.variables) {
    note_overflow(variable, fields.emplace_back(driver_.snapshot(variable)));
  }
  const auto slots = slots_behind(&ResumePoint::last_snapshot);
  for (const auto slot : slots) {
    members_[slot]->resume_point.last_snapshot = driver_.step();
  }
  writer_.wait();
  writer_.submit(
      [members = members_, slots, time_s = timetable_.time_s(driver_.step()), fields = std::move(fields)] {
        for (const auto slot : slots) {
          append_snapshot(*members[slot], slot, time_s, fields);
        }
      });
}

void Recorder::checkpoint() {
  write_waiting_rows();
  std::vector<std::filesystem::path> checkpoints;
  std::vector<std::filesystem::path> records;
  for (const auto slot : slots_behind(&ResumePoint::step)) {
    auto* const output = members_[slot];
    output->resume_point.step = driver_.step();
    output->resume_point.forcing_checksums =
        forcing_checksums(output->member, driver_.step(), timetable_.cadence.step_s);
    auto state = driver_.save(slot);
    writer_.wait();
    writer_.submit([this, output, resume_point = output->resume_point, depth = output->member.inputs->depth(),
                    state = std::move(state)] {
      stage_checkpoint(output->paths.checkpoint, output->attributes, timetable_.cadence, resume_point, grid_,
                       *depth, &state);
    });
    checkpoints.push_back(output->paths.checkpoint);
    records.insert(records.end(), {output->paths.snapshots, output->paths.series});
  }
  writer_.submit([checkpoints, records] { commit_files(checkpoints, records); });
}

void Recorder::finish() {
  write_waiting_rows();
  writer_.wait();
}

}  // namespace swsim
