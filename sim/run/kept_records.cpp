#include "sim/run/kept_records.hpp"

#include <algorithm>

#include "sim/config/config.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/netcdf_length.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/results/alterations.hpp"
#include "sim/run/output_changes.hpp"
#include "sim/run/resume.hpp"

namespace swsim {
namespace {

constexpr const char* restore_or_move = "Restore it, or move it away to carry on in a new file";

std::string checkpoint_time(const MemberOutput& output, const Timetable& timetable) {
  return format_quantity(timetable.time_s(output.resume_point.step), Dimension::time);
}

/// The layout that a file has if it is as swsim wrote it under these settings.
FileLayout layout_as_written(const OutputReader& file, const OutputStream& stream, MemberOutput output,
                             const Settings& before, const Grid& grid) {
  output.member.settings = before;
  output.station_places.resize(before.output.stations.size());
  FileLayout layout = stream.layout(output, grid);
  std::erase_if(layout.variables, [](const FileVariable& variable) { return variable.name == crs_name; });
  const auto is_absent = [&](const FileVariable& variable) { return !file.has(variable.name); };
  const auto is_shared_data = [&](const FileVariable& variable) {
    return variable.has_records() && variable.name != record_dimension && !is_absent(variable);
  };
  if (file.number("swsim_format") == 1 && std::ranges::any_of(layout.variables, is_shared_data)) {
    std::erase_if(layout.variables, is_absent);  // later formats have more variables
  }
  return layout;
}

/// Checks that the file is this run's and unedited, and finds what the config adds to it.
KeptRecords additions_to(const OutputReader& file, const OutputStream& stream, const MemberOutput& output,
                         const Grid& grid) {
  const Settings& now = output.member.settings;
  const auto& config = file.text("swsim_config");
  const int member = member_number_of(file);
  const bool is_same = trimmed(config) == trimmed(output.config) && member == output.member.number;
  const Settings before = is_same ? now : settings_of_run(file);
  if (!is_same) {
    require_same_run(file.path(), before, file.number("time_step"), member, output.member);
  }
  if (stream.covers == RecordSpan::run) {  // it is written anew, so it may have been edited
    return {};
  }
  const auto change =
      stream.is_wanted(before)
          ? change_that_bars_appending(file, layout_as_written(file, stream, output, before, grid))
          : fmt::format("its run had no {}", stream.title);
  if (!change.empty()) {
    throw InputError("cannot resume, since {} is not as swsim wrote it: {}. {}", file.path().string(), change,
                     restore_or_move);
  }
  KeptRecords kept;
  for (const auto& variable : stream.layout(output, grid).variables) {
    kept.widens |= variable.has_records() && !file.has(variable.name);
    if (variable.has_records() && variable.dimensions.size() == 2 && kept.new_positions.empty()) {
      kept.new_positions = new_positions(variable.dimensions.back(), before, now);
      kept.widens |= kept.new_positions != new_positions(variable.dimensions.back(), now, now);
    }
  }
  return kept;
}

/// The step at which each record was taken.
std::vector<Step> record_steps(const OutputReader& file, const OutputStream& stream,
                               const Timetable& timetable) {
  std::vector<Step> steps;
  if (stream.covers != RecordSpan::run) {
    const bool has_bounds = stream.covers == RecordSpan::period;
    const Field times_s = file.read<double>(has_bounds ? time_bounds_name : record_dimension);
    for (std::size_t record = 0; record < file.record_count(); ++record) {
      steps.push_back(timetable.step_at(times_s[has_bounds ? 2 * record + 1 : record]));
    }
  }
  return steps;
}

/// Sets the stream's kept records and its newest step. Returns whether the file is finished, in the right
/// format, and with nothing to drop or add.
bool find_in_stream(const ScheduledStream& stream, MemberOutput& output, const Grid& grid,
                    const Timetable& timetable, Reporter& reporter) {
  const auto path = output.paths.with_suffix(stream.suffix);
  Step& newest = output.resume_point.last_record.try_emplace(stream.name, -1).first->second;
  // A period that the end of a run cut short is written again, whole, if the run goes on.
  const auto is_lasting = [&](Step step) {
    return stream.covers == RecordSpan::instant ||
           (stream.covers == RecordSpan::period && stream.schedule.is_multiple(step));
  };
  const Step expected = is_lasting(newest) ? newest : -1;
  newest = -1;
  if (!exists(path)) {
    if (expected >= 0) {
      reporter.warn(fmt::format("{} is missing, so it starts anew from the checkpoint at {}", path.string(),
                                checkpoint_time(output, timetable)));
    }
    return false;
  }
  const OutputReader file(path, OutputReader::Length::trusted);
  KeptRecords& kept = output.kept_records[stream.name] = additions_to(file, stream, output, grid);
  for (const Step step : record_steps(file, stream, timetable)) {
    // A record lost in a power cut reads as time 0.
    if (step <= newest || step > output.resume_point.step || (step < timetable.end && !is_lasting(step))) {
      break;
    }
    newest = step;
    ++kept.count;
  }
  if (file.number("time_step") != timetable.cadence.step_s || (kept.count > 0 && newest < expected)) {
    throw InputError(
        "cannot resume, since {} lacks records that its checkpoint at {} counts on: it is truncated, or from "
        "another run. {}",
        path.string(), checkpoint_time(output, timetable), restore_or_move);
  }
  require_whole_classic_file(path, kept.count);
  return kept.count == file.record_count() && !kept.widens &&
         file.text(status_attribute) == status_finished &&
         file.format() == output.member.settings.output.format;
}

}  // namespace

bool find_kept_records(MemberOutput& output, const Grid& grid, const Timetable& timetable,
                       Reporter& reporter) {
  const Step step = output.resume_point.step;
  if (step == 0) {
    return false;
  }
  if (output.branches()) {
    if (step >= timetable.end) {
      throw InputError("time.duration: {} stands at {}, and a branch keeps its clock. Give a longer duration",
                       output.restart_file.string(), checkpoint_time(output, timetable));
    }
    return false;
  }
  bool complete = step >= timetable.end;
  for (const auto& stream : timetable.streams) {
    complete &= find_in_stream(stream, output, grid, timetable, reporter);
  }
  if (!complete && step > timetable.end) {
    throw InputError(
        "time.duration: {} stands at {}, which is past the end. Give at least that duration, or {}",
        output.paths.checkpoint.string(), checkpoint_time(output, timetable), start_again);
  }
  return complete;
}

}  // namespace swsim
