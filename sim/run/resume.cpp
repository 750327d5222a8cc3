#include "sim/run/resume.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/config/resumable_keys.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/version.hpp"
#include "sim/io/netcdf_length.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/observers/forcing_checksums.hpp"

namespace swsim {
namespace {

constexpr const char* start_again = "start again with --overwrite or under another name with -o";

/// Throws if `file` was written by a run with other settings. `config` and `step_s` are the file's.
void require_same_run(const std::filesystem::path& file, const std::string& config, double step_s,
                      Settings now) {
  auto before = parse_config(config, file);
  before.time.step_s = step_s;
  now.time.step_s = now.time.step_s.value_or(step_s);
  std::string changes;
  for (const auto& [key, was, is] : changed_keys(before, now)) {
    if (!may_change_on_resume(key)) {
      changes += fmt::format("  {} was {} and is now {}\n", key, was, is);
    }
  }
  if (!changes.empty()) {
    throw InputError("cannot resume, since the config differs from that of {}:\n{}Undo the change, or {}",
                     file.string(), changes, start_again);
  }
}

/// An input file may have changed under its name. The tolerance is for smoothing on another device.
void require_same_depth(const MemberOutput& output, const Grid& grid) {
  const auto before = read_checkpoint_depth(output.paths.checkpoint);
  const Field now = checkpoint_depth_m(output.member);
  const auto [was, is] = std::ranges::mismatch(
      before, now, [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(b); });
  if (before.size() != now.size()) {
    throw InputError("{} is damaged: its grid is not that of its config", output.paths.checkpoint.string());
  }
  if (was != before.end()) {
    throw InputError(
        "cannot resume, since the bathymetry differs from that of {}: the depth at {} was {:g} m and is now "
        "{:g} m. Restore the input file, or {}",
        output.paths.checkpoint.string(), grid.describe(grid.cell_at(was - before.begin())), *was, *is,
        start_again);
  }
}

struct FoundRecords {
  std::size_t kept = 0;
  Step newest = -1;       ///< the step of the last one kept
  bool complete = false;  ///< finished, in the right format, and with nothing to drop
};

/// The checkpoint says that the file reached step `expected`.
FoundRecords records_in(const std::filesystem::path& path, Step expected, const MemberOutput& output,
                        const Timetable& timetable, Reporter& reporter) {
  const auto checkpoint_time = format_quantity(timetable.time_s(output.resume_point.step), Dimension::time);
  if (!exists(path)) {
    reporter.warn(fmt::format("{} is missing, so it starts anew from the checkpoint at {}", path.string(),
                              checkpoint_time));
    return {};
  }
  const OutputReader file(path, OutputReader::Length::trusted);
  if (trimmed(file.text("swsim_config")) != trimmed(output.config)) {
    require_same_run(path, file.text("swsim_config"), file.number("time_step"), output.member.settings);
  }
  FoundRecords found;
  for (const double time_s : file.read<double>(record_dimension)) {
    const Step step = timetable.step_at(time_s);
    // A record lost in a power cut reads as time 0.
    if (step <= found.newest || step > output.resume_point.step) {
      break;
    }
    found = {found.kept + 1, step};
  }
  if (file.number("time_step") != timetable.cadence.step_s || (found.kept > 0 && found.newest < expected)) {
    throw InputError(
        "cannot resume, since {} lacks records that its checkpoint at {} counts on: it is truncated, or from "
        "another run. Restore it, or move it away to carry on in a new file",
        path.string(), checkpoint_time);
  }
  require_whole_classic_file(path, found.kept);
  found.complete = found.kept == file.record_count() && file.text(status_attribute) == status_finished &&
                   file.format() == output.member.settings.output.format;
  return found;
}

}  // namespace

std::optional<CheckpointHeader> find_checkpoint(const MemberOutput& output, const Grid& grid) {
  const auto& path = output.paths.checkpoint;
  if (!exists(path)) {
    if (const auto file = existing_run_file(output.member.settings, output.paths.snapshots)) {
      throw InputError(
          "cannot resume, since {} exists but its checkpoint {} does not. Restore the checkpoint, or {}",
          file->string(), path.string(),
          output.member.settings.ensemble ? "remove that member's files, so that it alone starts again"
                                          : start_again);
    }
    return std::nullopt;
  }
  auto header = read_checkpoint_header(path);
  require_same_run(path, header.config, header.cadence.step_s, output.member.settings);
  require_same_depth(output, grid);
  return header;
}

void warn_of_changed_forcing(const MemberOutput& output, double step_s, Reporter& reporter) {
  const auto& before = output.resume_point.forcing_checksums;
  for (const auto& [key, checksum] : forcing_checksums(output.member, output.resume_point.step, step_s)) {
    if (before.contains(key) && before.at(key) != checksum) {
      reporter.warn(fmt::format(
          "{}: its file has changed for times that the run has passed, so the run now joins two forcings. If "
          "that is not meant, restore the file and start again with --overwrite",
          key));
    }
  }
}

void warn_of_other_bits(const CheckpointHeader& checkpoint, const MemberOutput& output,
                        const std::string& device, Reporter& reporter) {
  const auto tiled = [](const Settings& settings) { return settings.compute.kernel == KernelChoice::tiled; };
  std::string difference;
  if (checkpoint.device != device) {
    difference = "another device, " + checkpoint.device;
  } else if (checkpoint.version != version()) {
    difference = "swsim " + checkpoint.version;
  } else if (tiled(parse_config(checkpoint.config, output.paths.checkpoint)) !=
             tiled(output.member.settings)) {
    difference = "the other kernel";
  } else {
    return;
  }
  reporter.warn(fmt::format(
      "the checkpoint is from {}, so the last bits may differ from those of an unbroken run", difference));
}

bool find_records(MemberOutput& output, const Timetable& timetable, Reporter& reporter) {
  auto& resume_point = output.resume_point;
  if (resume_point.step == 0) {
    return false;
  }
  bool complete = resume_point.step >= timetable.end;
  for (const auto& stream : timetable.streams) {
    Step& newest = resume_point.last_record.try_emplace(stream.name, -1).first->second;
    const auto found =
        records_in(output.paths.with_suffix(stream.suffix), newest, output, timetable, reporter);
    output.kept_records[stream.name] = found.kept;
    newest = found.newest;
    complete &= found.complete;
  }
  if (!complete && resume_point.step > timetable.end) {
    throw InputError(
        "time.duration: {} stands at {}, which is past the end. Give at least that duration, or {}",
        output.paths.checkpoint.string(),
        format_quantity(timetable.time_s(resume_point.step), Dimension::time), start_again);
  }
  return complete;
}

}  // namespace swsim
