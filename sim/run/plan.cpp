#include "sim/run/plan.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/checks/cyclone_warnings.hpp"
#include "sim/checks/long_steps.hpp"
#include "sim/core/errors.hpp"
#include "sim/defaults/choice.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/ensemble/member_reporter.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/ensemble/perturbation.hpp"
#include "sim/fields/derived/bathymetry.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/model/drifter_releases.hpp"
#include "sim/model/stations.hpp"
#include "sim/run/kept_records.hpp"
#include "sim/run/resume.hpp"
#include "sim/run/shared_past.hpp"
#include "sim/run/step_choice.hpp"
#include "sim/solver/convolution.hpp"
#include "sim/solver/observe/harmonics_accumulator.hpp"
#include "sim/solver/slabs/balance.hpp"

namespace swsim {
namespace {

/// A device is full long before its memory is, and a larger batch would only take more of the host's.
std::size_t largest_batch(const RunRequest& request, const MemoryNeed& memory, const Grid& grid) {
  constexpr std::size_t cells_that_fill_a_device = 1 << 25;
  const std::size_t wanted = request.most_members_a_batch > 0
                                 ? request.most_members_a_batch
                                 : std::max<std::size_t>(cells_that_fill_a_device / grid.cell_count(), 1);
  return std::min({wanted, memory.members_that_fit, members_within_open_files(request.settings)});
}

/// The first member, those with the least and the greatest value of each parameter, and the last if each has
/// files of its own.
std::vector<Settings> extreme_members(const Settings& settings) {
  std::set<int> numbers{0};
  std::map<std::string, std::map<double, int>> by_value;
  for (int number = 0; settings.ensemble && number < settings.ensemble->members; ++number) {
    for (const auto& [key, value] : member_values(*settings.ensemble, number)) {
      by_value[key].emplace(value, number);
    }
    if (!member_texts(*settings.ensemble, number).empty() && number + 1 == settings.ensemble->members) {
      numbers.insert(number);
    }
  }
  for (const auto& [key, members] : by_value) {
    if (key.starts_with("parameters.")) {
      numbers.insert({members.begin()->second, members.rbegin()->second});
    }
  }
  MemberSettings member_settings(settings);
  std::vector<Settings> members;
  std::ranges::transform(numbers, std::back_inserter(members),
                         [&](int number) { return member_settings.of(number); });
  return members;
}

/// What a nest takes from its parent was chosen for the first member. Each takes it anew from its own.
/// `asked` is the config before any default was chosen.
void follow_own_parent(Settings& member, const Settings& asked, const Grid& grid, InputLibrary& inputs) {
  if (!has_own_parents(member)) {
    return;
  }
  member.given = asked.given;
  if (!has_weather(asked)) {
    member.forcing.cyclone.reset();
    for (const InputInfo& input : member.fields.given(FieldUse::forcing)) {
      member.fields[input.key].reset();
    }
    member.bathymetry.levees = asked.bathymetry.levees;
    member.rivers.resize(asked.rivers.size());
  }
  const std::optional<EarlierRun> none;
  Choice choice{member, grid, inputs, none};
  follow_parent_run(choice);
}

/// The step follows this, and not the most extreme of the drawn storms, so that a member is the same however
/// many there are.
Member with_official_track(Member member, const Settings& official) {
  auto& cyclone = member.settings.forcing.cyclone;
  if (official.ensemble && official.ensemble->forecast && cyclone && official.forcing.cyclone &&
      !cyclone->track_is_varied) {
    cyclone->track = official.forcing.cyclone->track;
  }
  return member;
}

/// The size that gives no more batches than `largest` does, and leaves no small one at the end.
std::size_t even_batch(std::size_t members, std::size_t largest) {
  const std::size_t batches = (members + largest - 1) / largest;
  return batches == 0 ? 1 : (members + batches - 1) / batches;
}

}  // namespace

RunPlan::RunPlan(const RunRequest& request, WorkShare work, Device& device, Reporter& reporter)
    : share(std::move(work)),
      earlier(earlier_run(request, share)),
      settings(with_first_defaults(request.settings, earlier)),
      grid(settings),
      log(reporter),
      inputs(grid, field_smoother(device, grid), log),
      terms(settings),
      memory(required_memory(device)) {  // before any field is evaluated, and again below
  chosen = choose_defaults(settings, request.config_file, grid, inputs, extreme_members, earlier);
  relief_points_a_cell = inputs.ground_for(settings)->most_points_a_cell;
  terms = Terms(settings);
  memory = required_memory(device);
  batch_members = largest_batch(request, memory, grid);
  if (!settings.output.statistics.empty()) {
    if (settings.ensemble) {
      require_known_statistics(settings);
    } else {
      log.warn("output.statistics has no effect, since there is no `ensemble:`");
    }
  }
  add_members(request.settings, device);
  cuts = balanced_cuts(members.front().member, grid, share.slabs);
  memory = required_memory(device);
  batch_members = std::min(batch_members, memory.members_that_fit);

  auto checkpoint = read_checkpoints(request);
  if (!checkpoint && request.existing == ExistingOutput::resume) {
    checkpoint = checkpoint_of_another(request.settings);
  }
  step_is_inherited = checkpoint.has_value();
  timetable_.emplace(choose_cadence(members.front().member, grid, limit,
                                    checkpoint ? std::optional(checkpoint->cadence) : std::nullopt,
                                    checkpoint && !checkpoint->settings.output.stations.empty()),
                     settings);
  if (!request.branch_from.empty() && timetable().cadence.step_s > limit.step_s) {
    throw InputError(
        "cannot branch, since the checkpoint's step of {:g} s is above the new stability limit of {:.4g} s. "
        "Start a new run from its last snapshot",
        timetable().cadence.step_s, limit.step_s);
  }

  if (const Member& first = members.front().member; terms.split) {
    for (const auto& warning : long_step_warnings(settings, limit, timetable().cadence.step_s)) {
      log.warn(warning);
    }
  } else if (!step_is_inherited) {
    long_step_s = worthwhile_long_step_s(first, grid, timetable().cadence.step_s);
  }

  find_unfinished(request, device.info().name, reporter);
  plan_past(request);
  std::ranges::stable_sort(unfinished, {}, [](const auto* output) { return output->resume_point.step; });
  batch_members = even_batch(unfinished.size(), batch_members);
  if (checkpoint && checkpoint->resume_point.step > 0 && !unfinished.empty()) {
    warn_of_other_bits(*checkpoint, *unfinished.back(), device.info().name, reporter);
    check_past_forcing(*checkpoint, reporter);
  }
  if (const auto& means = settings.output.means; means && means->after_s >= settings.time.duration_s) {
    reporter.warn(
        "output.means.after is not before the end of the run, so there will be no means until it is "
        "extended");
  }
  disk = require_disk(members, share, grid, timetable());
}

MemoryNeed RunPlan::required_memory(const Device& device) const {
  int thickest = (grid.ny + share.slabs - 1) / share.slabs;
  for (std::size_t n = 1; n < cuts.size(); ++n) {
    thickest = std::max(thickest, cuts[n] - cuts[n - 1]);
  }
  return require_memory(device, settings, grid, thickest, share.slabs_are_ranks ? 1 : share.slabs);
}

void RunPlan::find_unfinished(const RunRequest& request, const std::string& device, Reporter& reporter) {
  const double step_s = timetable().cadence.step_s;
  if (settings.ensemble && request.existing == ExistingOutput::resume) {
    pooled = find_pooled_members(settings, step_s);
  }
  const bool writes_members = !request.is_dry_run && !keeps_only_statistics(settings);
  const MemberConfigs configs(settings);
  // Writing out a config is slow, and one is needed only to write or size the files, or to compare with them.
  tbb::parallel_for_each(members, [&](MemberOutput& output) {
    if (writes_members || (output.resume_point.step > 0 && !output.branches()) ||
        &output == &members.front()) {
      output.config = configs.text_of(output.member.settings);
    }
  });
  for (auto& output : members) {
    output.step_s = step_s;
    output.store_warnings(log.warnings());
    if (!output.config.empty()) {
      output.attributes.merge(provenance(settings.title, output.config, device, step_s));
    }
    if (std::ranges::binary_search(pooled.finished, output.member.number)) {
      output.resume_point.step = timetable().end;
    } else if (std::ranges::binary_search(pooled.unstable, output.member.number)) {
      output.failure = Failure{};
    } else if (!find_kept_records(output, grid, timetable(), reporter)) {
      if (settings.output.harmonics) {
        harmonic_fit_for(settings, step_s, output.resume_point.added_output)
            .require_separable(timetable().end);
      }
      unfinished.push_back(&output);
    }
  }
  const auto begins_otherwise = [&](const auto* output) {
    return output->resume_point.step != pooled.first_step.value_or(unfinished.front()->resume_point.step);
  };
  if (keeps_only_statistics(settings) && std::ranges::any_of(unfinished, begins_otherwise)) {
    throw InputError(
        "the members would begin at different times, and so cannot share their statistics. Give every "
        "launch the same --branch, from a run that has finished");
  }
}

void RunPlan::plan_past(const RunRequest& request) {
  const bool is_one =
      members_have_one_past(settings) &&
      (request.branch_from.empty() || branch_checkpoint(request, 0) == branch_checkpoint(request, 1));
  for (auto& output : members) {
    if (is_one && output.member.number == 0) {
      output.past_file = past_checkpoint(settings.output.file);
    } else if (!is_one && !keeps_only_statistics(settings)) {
      output.past_file = past_checkpoint(output.paths.snapshots);
    }
  }
  // Slabs on other ranks can take a state only from the members' own checkpoints.
  shares_past = is_one && timetable().past_end > 0 && unfinished.size() > 1 &&
                !(share.slabs_are_ranks && share.slabs > 1);
}

void RunPlan::check_past_forcing(const Checkpoint& checkpoint, Reporter& reporter) {
  std::set<std::pair<ForcingChecksums, std::map<std::string, std::string>>> checked;  // by their files
  for (MemberOutput* const& output : unfinished) {
    const auto& checksums = output->resume_point.forcing_checksums;
    if (!checksums.empty() &&
        checked
            .emplace(checksums,
                     member_texts(settings.ensemble.value_or(EnsembleSettings{}), output->member.number))
            .second) {
      require_same_past_forcing(*output, checkpoint, reporter);
      if (unfinished.size() > batch_members) {
        release_inputs({&output, 1});
      }
    }
  }
}

void RunPlan::release_inputs(OutputBatch batch) {
  for (const auto* const output : batch) {
    member_inputs_.at(output->member.number)->release();
  }
}

void RunPlan::keep_only(OutputBatch batch, RowSpan rows) {
  for (const auto& [number, own] : member_inputs_) {
    own->release();
  }
  for (const auto* const output : batch) {
    member_inputs_.at(output->member.number)->keep_only(rows);
  }
  inputs.forget();
}

void RunPlan::add_members(const Settings& asked, Device& device) {
  require_room_for_members(settings, share.own.size());
  members.reserve(share.own.size());
  MemberSettings member_settings(settings);
  MemberReporter member_reporter(log);
  // A list of gauges often has some inland, and a run that has begun must be able to go on.
  const bool keeps_dry_stations =
      !settings.output.station_file.path.empty() || (earlier && earlier->is_resumed);
  SharedBed stations_bed;
  bool lower_layer = false;
  for (int number = 0; number < share.member_count; ++number) {
    Member member{number, member_settings.of(number), nullptr};
    follow_own_parent(member.settings, asked, grid, inputs);
    const auto own_inputs = std::make_shared<OnDemandInputs>(inputs, member.settings);
    member.inputs = own_inputs;
    const bool is_own = std::ranges::binary_search(share.own, number);
    if (is_own) {
      own_inputs->hold();
    }
    terms.include(member.settings);
    const SharedBed bed = own_inputs->bed();
    limit.include(stability_limit(with_official_track(member, settings), grid));
    lower_layer = lower_layer || has_lower_layer(member);
    if (number == share.selected.front()) {
      survey = survey_ocean(member, grid, log);
    } else if (const auto& cyclone = settings.forcing.cyclone;
               is_own && cyclone && cyclone->track_is_varied) {
      report_on_cyclone(member.settings, grid, member_reporter.about(number));
    }
    if (!is_own) {
      continue;
    }
    require_perturbable(member, grid);
    if (stations_bed != bed) {
      check_releases(member, grid, log);
    }
    member.inputs = perturbed_inputs(member, device, grid);
    auto cells = std::exchange(stations_bed, bed) == bed
                     ? members.back().station_places
                     : locate_stations(member, grid, keeps_dry_stations, log);
    members.push_back(
        {.member = std::move(member),
         .paths = OutputPaths(snapshot_file(settings, number)),
         .attributes = settings.ensemble ? member_attributes(*settings.ensemble, number) : FileAttributes{},
         .station_places = std::move(cells)});
    member_inputs_[number] = own_inputs;
    if (members.size() > batch_members) {
      own_inputs->release();
    }
  }
  terms.layers = lower_layer ? 2 : 1;
}

std::optional<Checkpoint> RunPlan::checkpoint_of_another(const Settings& asked) {
  for (int number = 0; number < share.member_count; ++number) {
    if (const OutputPaths paths(snapshot_file(settings, number)); exists(paths.checkpoint)) {
      auto own = MemberSettings(settings).of(number);
      follow_own_parent(own, asked, grid, inputs);
      return find_checkpoint({{number, own, std::make_shared<OnDemandInputs>(inputs, own)}, paths}, grid);
    }
  }
  return std::nullopt;
}

std::optional<Checkpoint> RunPlan::read_checkpoints(const RunRequest& request) {
  std::optional<Checkpoint> furthest;
  std::optional<Checkpoint> parent;
  std::filesystem::path parent_file;
  for (auto& output : members) {
    auto header = request.existing == ExistingOutput::resume ? find_checkpoint(output, grid) : std::nullopt;
    if (!header && !request.branch_from.empty()) {
      output.restart_file = branch_checkpoint(request, output.member.number);
      if (std::exchange(parent_file, output.restart_file) != output.restart_file ||
          !members_have_one_past(settings)) {
        parent = read_parent_checkpoint(output, grid);
      }
      header = parent;
    }
    if (!header) {
      continue;
    }
    if (furthest && furthest->cadence.step_s != header->cadence.step_s) {
      throw InputError(
          "cannot resume, since {} has a step of {:g} s and other members have {:g} s. Remove that member's "
          "files",
          output.restart_file.string(), header->cadence.step_s, furthest->cadence.step_s);
    }
    output.resume_point = header->resume_point;
    if (!header->warnings.empty()) {
      output.attributes[warnings_attribute] = header->warnings;
    }
    if (!furthest || header->resume_point.step > furthest->resume_point.step) {
      furthest = std::move(header);
    }
  }
  return furthest;
}

}  // namespace swsim
