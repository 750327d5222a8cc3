#include "sim/run/resume.hpp"

#include <algorithm>
#include <cmath>

#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/config/resumable_keys.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/version.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/observers/forcing_checksums.hpp"
#include "sim/run/output_changes.hpp"
#include "sim/run/shared_past.hpp"

namespace swsim {
namespace {

/// A line for each changed key that `is_barred`. `step_s` is the step that `before` ran with.
std::string barred_changes(Settings before, Settings now, double step_s,
                           bool (*is_barred)(std::string_view key)) {
  before.time.step_s = step_s;
  now.time.step_s = now.time.step_s.value_or(step_s);
  if (!before.output.includes("arrival_time")) {
    before.output.arrival_threshold_m = now.output.arrival_threshold_m;
  }
  std::string changes;
  for (const auto& [key, was, is] : changed_keys(before, now)) {
    if (is_barred(key)) {
      changes += fmt::format("  {} was {} and is now {}\n", key, was, is);
    }
  }
  return changes;
}

bool changes_the_solution(std::string_view key) {
  return !may_change_on_resume(key) && !may_grow_on_resume(key);
}

/// `before` with the track of `now`, if that has only gained rows for times that `before` did not run to.
Settings with_gained_rows(Settings before, const Settings& now) {
  auto& was = before.forcing.cyclone;
  const auto& is = now.forcing.cyclone;
  if (was && is && was->track.size() < is->track.size() &&
      std::equal(was->track.begin(), was->track.end(), is->track.begin()) &&
      was->track.back().time_s + was->delay_s >= before.time.duration_s) {
    was->track = is->track;
  }
  return before;
}

/// An input file may have changed under its name. The tolerance is for smoothing on another device.
void require_same_depth(const MemberOutput& output, const Grid& grid) {
  const auto before = read_checkpoint_depth(output.restart_file);
  const Field now = checkpoint_depth_m(output.member);
  const auto [was, is] = std::ranges::mismatch(
      before, now, [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(b); });
  if (before.size() != now.size()) {
    throw InputError("{} is damaged: its grid is not that of its config", output.restart_file.string());
  }
  if (was != before.end()) {
    throw InputError(
        "cannot resume, since the bathymetry differs from that of {}: the depth at {} was {:g} m and is now "
        "{:g} m. Restore the input file, or {}",
        output.restart_file.string(), grid.describe(grid.cell_at(was - before.begin())), *was, *is,
        start_again);
  }
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path)
    : CheckpointHeader(read_checkpoint_header(path)), settings(parse_stored_config(config, path)) {}

std::optional<EarlierRun> earlier_run(const RunRequest& request, const WorkShare& share) {
  // Another rank, shard or launch may have begun, when this one has not.
  for (int n = 0; request.existing == ExistingOutput::resume && n < share.member_count; ++n) {
    const OutputPaths paths(snapshot_file(request.settings, (share.own.front() + n) % share.member_count));
    if (exists(paths.checkpoint)) {
      return EarlierRun{Checkpoint(paths.checkpoint).settings, true};
    }
  }
  if (!request.branch_from.empty()) {
    const Checkpoint from(branch_checkpoint(request, share.own.front()));
    return EarlierRun{from.settings, false,
                      static_cast<double>(from.resume_point.step) * from.cadence.step_s};
  }
  return std::nullopt;
}

std::optional<Checkpoint> find_checkpoint(const MemberOutput& output, const Grid& grid) {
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
  Checkpoint header(path);
  require_same_run(path, header.settings, header.cadence.step_s, header.member, output.member);
  require_same_depth(output, grid);
  if (ResumePoint& point = header.resume_point; point.step > 0) {
    note_added_output(header.settings, output.member.settings, point.step, point.added_output);
  }
  return header;
}

void require_same_run(const std::filesystem::path& file, const Settings& before, double step_s, int member,
                      const Member& now) {
  if (member != now.number) {
    throw InputError(
        "cannot resume, since {} is a file of member {}. Restore it, or remove the files of member {} so "
        "that it alone starts again",
        file.string(), member, now.number);
  }

  const auto changes =
      barred_changes(with_gained_rows(before, now.settings), now.settings, step_s, changes_the_solution) +
      output_taken_away(before, now.settings);
  if (!changes.empty()) {
    throw InputError(
        "cannot resume, since the config differs from that of {}:\n{}Undo the change, carry on as a new run "
        "with --branch, or {}",
        file.string(), changes, start_again);
  }
}

std::filesystem::path branch_checkpoint(const RunRequest& request, int member) {
  const auto& from = request.branch_from;
  const auto stem = output_stem(from);
  if (request.is_next_cycle) {
    return past_checkpoint(exists(past_checkpoint(from)) ? from : member_file(stem, member));
  }
  if (stem.extension() == checkpoint_suffix) {
    return from;
  }
  const auto of_single_run = OutputPaths(from).checkpoint;
  if (!exists(of_single_run) && !is_directory(stem) && settings_of_sole_statistics(from)) {
    throw InputError("cannot branch, since {} has kept only statistics. Run it with `ensemble.keep: members`",
                     from.string());
  }
  return !exists(of_single_run) && is_directory(stem) ? OutputPaths(member_file(stem, member)).checkpoint
                                                      : of_single_run;
}

Checkpoint read_parent_checkpoint(const MemberOutput& output, const Grid& grid) {
  const auto& path = output.restart_file;
  const Settings& now = output.member.settings;
  Checkpoint header(path);
  Settings before = header.settings;
  ResumePoint& point = header.resume_point;
  if (point.step == 0) {
    throw InputError("cannot branch, since {} is from the start of its run and holds no state",
                     path.string());
  }
  if (const auto changes = barred_changes(before, now, header.cadence.step_s, is_fixed_in_a_branch);
      !changes.empty()) {
    throw InputError(
        "cannot branch, since the state in {} is for another config:\n{}Undo the change, or start a new run "
        "from its last snapshot",
        path.string(), changes);
  }
  if ((before.boundaries.west == Side::periodic) != grid.periodic_x ||
      (before.boundaries.south == Side::periodic) != grid.periodic_y) {
    throw InputError(
        "cannot branch, since the state in {} has other periodic sides. Undo the change to boundaries",
        path.string());
  }
  if (!now.boundaries.any_open() && now.forcing.background != before.forcing.background) {
    throw InputError(
        "cannot branch, since the sea in {} has another forcing.background_level, and no side is open to let "
        "the new one in. Undo the change, or start a new run",
        path.string());
  }
  const auto perturbations = [](const Settings& settings) {
    const auto ensemble = settings.ensemble.value_or(EnsembleSettings{});
    return std::array{ensemble.perturb_eta1, ensemble.perturb_eta2};
  };
  if (perturbations(now) != perturbations(before) && perturbations(now) != perturbations({})) {
    throw InputError(
        "ensemble.perturb acts on the first state, and a branch takes that from {} unchanged. Use "
        "ensemble.vary, or start a new run from its last snapshot",
        path.string());
  }
  require_same_depth(output, grid);
  if (!barred_changes(before, now, header.cadence.step_s, changes_the_solution).empty()) {
    // These start afresh, so that they do not mix two experiments.
    before.output.means.reset();
    before.output.harmonics.reset();
  }
  note_added_output(before, now, point.step, point.added_output);
  point.last_record.clear();
  point.forcing_checksums.clear();
  return header;
}

void require_same_past_forcing(const MemberOutput& output, const Checkpoint& checkpoint, Reporter& reporter) {
  const ResumePoint& point = output.resume_point;
  const auto key =
      changed_forcing(output.member, point.step, checkpoint.cadence.step_s, point.forcing_checksums);
  if (!key) {
    return;
  }
  const auto change = fmt::format(
      "{}{}: its file has changed for times that the run has passed",
      output.member.settings.ensemble ? fmt::format("member {}: ", output.member.number) : "", *key);
  if (checkpoint.version == version()) {
    throw InputError("cannot resume: {}. Restore the file, carry on as a new run with --branch, or {}",
                     change, start_again);
  }
  reporter.warn(fmt::format("{}, or swsim {} read it otherwise. If it has changed, {}", change,
                            checkpoint.version, start_again));
}

void warn_of_other_bits(const Checkpoint& checkpoint, const MemberOutput& output, const std::string& device,
                        Reporter& reporter) {
  const auto tiled = [](const Settings& settings) { return settings.compute.kernel == KernelChoice::tiled; };
  std::string difference;
  if (checkpoint.device != device) {
    difference = "another device, " + checkpoint.device;
  } else if (checkpoint.version != version()) {
    difference = "swsim " + checkpoint.version;
  } else if (tiled(checkpoint.settings) != tiled(output.member.settings)) {
    difference = "the other kernel";
  } else {
    return;
  }
  reporter.warn(fmt::format(
      "the checkpoint is from {}, so the last bits may differ from those of an unbroken run", difference));
}

}  // namespace swsim
