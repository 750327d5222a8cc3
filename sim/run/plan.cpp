#include "sim/run/plan.hpp"

#include <algorithm>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/stations.hpp"
#include "sim/run/resume.hpp"
#include "sim/run/step_choice.hpp"
#include "sim/solver/convolution.hpp"

namespace swsim {

void require_free_output(const RunRequest& request) {
  const OutputPaths paths(request.settings.output.file);
  auto inputs = input_files(request.settings);
  inputs.push_back(request.config_file);
  require_writable(paths, inputs);
  if (const auto file = request.existing == ExistingOutput::refuse ? file_in_the_way(paths) : std::nullopt) {
    throw InputError(
        "{} exists. Carry on with --resume, replace it with --overwrite, or choose another name with -o",
        file->string());
  }
}

RunPlan::RunPlan(const RunRequest& request, Device& device, Reporter& reporter)
    : grid(request.settings),
      memory(require_memory(device, request.settings, grid)),
      inputs(grid, field_smoother(device, grid), reporter) {
  const auto& settings = request.settings;
  if (settings.ensemble) {
    throw InputError("ensemble: this version runs one member at a time. Remove the section");
  }
  add_member({0, settings, inputs.inputs_for(settings)}, settings.output.file, reporter);
  survey = survey_ocean(members.front().member, grid, reporter);

  const auto checkpoint = request.existing == ExistingOutput::resume ? read_checkpoints() : std::nullopt;
  step_is_inherited = checkpoint.has_value();
  timetable_.emplace(
      choose_cadence(settings, grid, limit, checkpoint ? std::optional(checkpoint->cadence) : std::nullopt),
      settings);

  for (auto& output : members) {
    output.attributes.merge(provenance(settings.title, resolved_config(output.member.settings),
                                       device.info().name, timetable().cadence.step_s));
    if (!find_records(output, timetable(), reporter)) {
      unfinished.push_back(&output);
    }
  }
  std::ranges::stable_sort(unfinished, {}, [](const auto* output) { return output->bookmark.step; });
  if (checkpoint && checkpoint->bookmark.step > 0 && !unfinished.empty()) {
    warn_of_other_bits(*checkpoint, *unfinished.back(), reporter);
  }
  disk = require_disk(members, grid, timetable());
}

void RunPlan::add_member(Member member, const std::filesystem::path& file, Reporter& reporter) {
  const auto depth = member.inputs->depth();
  const auto own_limit = stability_limit(member.settings, grid, *depth);
  if (members.empty() || own_limit.step_s < limit.step_s) {
    limit = own_limit;
  }
  auto cells = !members.empty() && members.back().member.inputs->depth() == depth
                   ? members.back().station_cells
                   : locate_stations(member.settings.output.stations, grid, *depth, reporter);
  members.push_back(
      {.member = std::move(member), .paths = OutputPaths(file), .station_cells = std::move(cells)});
}

std::optional<CheckpointHeader> RunPlan::read_checkpoints() {
  std::optional<CheckpointHeader> furthest;
  for (auto& output : members) {
    auto header = find_checkpoint(output, grid);
    if (!header) {
      continue;
    }
    if (furthest && furthest->cadence.step_s != header->cadence.step_s) {
      throw InputError(
          "cannot resume, since {} has a step of {:g} s and other members have {:g} s. Remove that member's "
          "files",
          output.paths.checkpoint.string(), header->cadence.step_s, furthest->cadence.step_s);
    }
    output.bookmark = header->bookmark;
    if (!furthest || header->bookmark.step > furthest->bookmark.step) {
      furthest = std::move(header);
    }
  }
  return furthest;
}

}  // namespace swsim
