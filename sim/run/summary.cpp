#include "sim/run/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

std::string as_span(double seconds) { return format_quantity(seconds, Dimension::time); }
std::string as_length(double metres) { return format_quantity(metres, Dimension::length); }

std::string topic_line(std::string_view topic, const std::string& text) {
  return fmt::format("  {:<12}{}", topic, text);
}

std::string moment_of(Step step, const Timetable& timetable, const Settings& settings) {
  const double time_s = timetable.time_s(step);
  return fmt::format("{} ({}, step {})", as_span(time_s),
                     format_date(settings.time.start + std::chrono::seconds(std::llround(time_s))), step);
}

std::string grid_text(const Grid& grid) {
  const auto cells = fmt::format("{} x {} cells of {} x {}", grid.nx, grid.ny,
                                 as_length(grid.dx_m(grid.ny / 2)), as_length(grid.dy_m()));
  return grid.spherical ? fmt::format("{} ({:g} degrees), on a sphere", cells, grid.spacing.x)
                        : cells + ", on a plane";
}

std::string water_text(const OceanSurvey& survey, const Settings& settings) {
  if (settings.layers.reduced_gravity) {
    return fmt::format("{} wet cells, with a layer of {:.4g} m over a deep one at rest", survey.wet_cells,
                       settings.layers.upper_thickness_m);
  }
  auto text =
      fmt::format("{} wet cells, {}", survey.wet_cells,
                  settings.layers.count() == 1 ? "in one layer"
                                               : fmt::format("{} with two layers", survey.two_layer_cells));
  if (settings.bathymetry.min_depth_m > 0) {
    text +=
        fmt::format(", {} deepened to {}", survey.deepened_cells, as_length(settings.bathymetry.min_depth_m));
  }
  return fmt::format("{}; deepest {:.4g} m{}", text, survey.max_depth_m,
                     land_floods(settings) ? "; land floods and dries" : "");
}

/// Of the sub-grid and the levees, or of the sub-grid that would pay. Empty if there is neither.
std::string relief_text(const RunPlan& plan) {
  const Settings& settings = plan.settings;
  std::vector<std::string> parts;
  if (const int n = settings.bathymetry.subgrid; n > 1) {
    parts.push_back(fmt::format("a sub-grid of {0} x {0} pixels a cell, each {1} x {2}", n,
                                as_length(plan.grid.dx_m(plan.grid.ny / 2) / n),
                                as_length(plan.grid.dy_m() / n)));
  } else if (const double pixels = std::round(std::sqrt(plan.relief_points_a_cell));
             land_floods(settings) && pixels >= 3) {
    parts.push_back(fmt::format(
        "it is {:.0f} times finer than the grid, so `bathymetry.subgrid: {:.0f}` would follow its "
        "channels and banks",
        pixels, std::min(pixels, 16.0)));
  }
  if (const auto subgrid = plan.members.front().member.inputs->bed()->subgrid;
      subgrid && !subgrid->levees.empty()) {
    parts.push_back(
        fmt::format("{} line{} of levee", subgrid->levees.size(), subgrid->levees.size() > 1 ? "s" : ""));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

/// Of the member with the largest residual.
std::string sources_text(const RunReport& report) {
  const auto residual = [](const MemberReport& member) { return std::abs(member.volumes.residual_m3); };
  const VolumeBudget volumes = std::ranges::max(report.members, {}, residual).volumes;
  std::string text;
  for (const auto& [name, m3] : {std::pair{"rain", volumes.rain_m3},
                                 {"rivers", volumes.rivers_m3},
                                 {"infiltration", volumes.infiltration_m3},
                                 {"sides", volumes.sides_m3}}) {
    text += m3 != 0 ? fmt::format("{} {:+.4g}, ", name, m3) : "";
  }
  return text + fmt::format("unexplained {:.2g} m3", volumes.residual_m3);
}

std::string waves_text(const OceanSurvey& survey, const Settings& settings) {
  auto text =
      settings.layers.reduced_gravity ? "" : fmt::format("surface {:.3g} m/s", survey.surface_wave_speed_m_s);
  if (survey.internal_wave_speed_m_s > 0) {
    text += fmt::format("{}internal {:.3g} m/s", text.empty() ? "" : ", ", survey.internal_wave_speed_m_s);
  }
  if (survey.deformation_radius_m) {
    text += "; deformation radius " + as_length(*survey.deformation_radius_m);
  }
  return text;
}

std::string step_text(const RunPlan& plan, const Settings& settings) {
  auto why = plan.limit.unthrottled_s < settings.time.cfl * plan.limit.step_s
                 ? fmt::format("the largest for currents of {:.3g} m/s that divides output.every",
                               plan.limit.max_speed_m_s)
                 : fmt::format("the largest within cfl {:g} that divides output.every", settings.time.cfl);
  if (plan.limit.resolution.interval_s == plan.limit.automatic_s(settings.time)) {
    why = fmt::format("the largest that follows {} and divides output.every", plan.limit.resolution.motion);
  }
  if (settings.time.step_s) {
    why = "as given";
  } else if (plan.step_is_inherited) {
    why = "as in the checkpoint";
  }
  const int substeps = plan.time_step().made_substeps(settings.time);
  return fmt::format("{:.5g} s, {}{}", plan.time_step().length_s, why,
                     substeps > 0 ? fmt::format("; split, with {} substeps", substeps) : "");
}

std::string output_text(const RunPlan& plan) {
  std::vector<std::string> streams;
  for (const auto& stream : plan.timetable().streams) {
    streams.push_back(stream.covers == RecordSpan::run
                          ? fmt::format("{} at the end", stream.title)
                          : fmt::format("{} every {}", stream.title,
                                        as_span(plan.timetable().cadence.every_s.at(stream.name))));
  }
  return fmt::format("{}: {}, and {} of {}", fmt::join(streams, ", "), format_bytes(plan.disk.record_bytes),
                     format_bytes(plan.disk.checkpoint_bytes),
                     keeps_only_statistics(plan.settings) ? "sums meanwhile" : "checkpoint");
}

std::string device_text(const DeviceInfo& device, const ComputeSettings& compute, int slabs) {
  return fmt::format("{}; {}{}, {} kernel", device.name, slabs > 1 ? fmt::format("{} slabs, ", slabs) : "",
                     compute.precision == Precision::float32 ? "float32" : "float64",
                     compute.kernel == KernelChoice::tiled ? "tiled" : "fused");
}

std::string ensemble_text(const RunPlan& plan) {
  const auto& share = plan.share;
  auto text = fmt::format("{} members", share.member_count);
  if (std::ssize(share.selected) < share.member_count) {
    text = fmt::format("{} of {}", share.selected.size(), text);
  }
  if (share.busy_ranks > 1) {
    text += fmt::format(" over {} ranks. Memory and progress are of the first, which has {}",
                        share.busy_ranks, share.own.size());
  }
  return fmt::format("{}, {} at a time", text, plan.batch_members);
}

std::string memory_text(const RunPlan& plan) {
  const auto members = static_cast<double>(plan.batch_members);
  return fmt::format("{} on the device, about {} on the host",
                     format_bytes(members * plan.memory.device_bytes),
                     format_bytes(members * plan.memory.host_bytes));
}

std::string members_text(const RunReport& report) {
  auto text = fmt::format("{} finished", report.numbers_of(Outcome::finished).size());
  if (const auto stopped = report.numbers_of(Outcome::stopped); !stopped.empty()) {
    text += fmt::format(", {} stopped", stopped.size());
  }
  if (const auto unstable = report.numbers_of(Outcome::unstable); !unstable.empty()) {
    text += fmt::format(", {} unstable ({})", unstable.size(), named_members(unstable));
  }
  return text;
}

std::vector<std::string> written_lines(const RunPlan& plan, const RunReport& report) {
  const auto& first = plan.members.front();
  std::vector<std::string> lines;
  if (!first.member.settings.ensemble) {
    for (const auto& file : run_files(first.member.settings, first.paths.snapshots)) {
      lines.push_back(
          topic_line("wrote", fmt::format("{} ({})", file.string(), format_bytes(file_size(file)))));
    }
    return lines;
  }
  const auto folder = first.paths.snapshots.parent_path().string();
  lines = {topic_line("members", members_text(report))};
  if (!keeps_only_statistics(plan.settings)) {
    lines.push_back(topic_line("wrote", folder + "/member_*.nc"));
  }
  if (!plan.share.ends_with_statistics) {
    lines.push_back(topic_line("next", fmt::format("`swsim stats {}`, when all members have run", folder)));
  }
  return lines;
}

std::vector<std::string> solution_lines(const RunPlan& plan, const RunReport& report) {
  const Settings& settings = plan.members.front().member.settings;
  auto peaks = fmt::format("speed {:.3g} m/s", report.largest(&MemberReport::peak_speed_m_s));
  auto budget = has_sources(settings)
                    ? sources_text(report)
                    : fmt::format("volume drift {:.2g}", report.largest(&MemberReport::volume_drift));
  if (land_floods(settings)) {
    const double area_m2 = report.largest(&MemberReport::flooded_area_m2);
    peaks += area_m2 < 1e4 ? fmt::format(", flooded area {:.4g} m2", area_m2)
                           : fmt::format(", flooded area {:.4g} km2", area_m2 / 1e6);
  }
  if (has_entrainment(settings) || (plan.terms.layers == 2 && !settings.physics.wet_dry)) {
    budget += fmt::format(", entrained volume {:.3g} m3 ({:.3g}% of the {} layer)",
                          report.largest(&MemberReport::entrained_volume_m3),
                          100 * std::abs(report.largest(&MemberReport::entrained_share)),
                          report.members.front().smaller_layer == 0 ? "upper" : "lower");
  }
  return {topic_line("peak", peaks), topic_line("budget", budget)};
}

}  // namespace

std::optional<std::string> doubt_about_launch(const RunRequest& request, const WorkShare& share,
                                              const Communicator& communicator) {
  const auto& place = communicator.place();
  if (place.rank > 0) {
    return std::nullopt;
  }
  if (share.selected.empty()) {
    return fmt::format("--shard {} holds no member, so there is nothing to run",
                       request.selection.shard.value_or(""));
  }
  if (place.ranks > share.busy_ranks && !request.settings.ensemble) {
    const std::string& why = communicator.why_unlinked();
    return fmt::format(
        "{}, so only {} of the {} ranks can work. If each is to make a run of its own, add --alone",
        !why.empty()                     ? why
        : request.settings.compute.slabs ? "compute.slabs does not match the ranks"
                                         : "the grid has too few rows",
        share.busy_ranks, place.ranks);
  }
  if (!communicator.why_unlinked().empty()) {
    return fmt::format(
        "{}. Each of the {} ranks runs its share of the members by itself, so run `swsim stats` afterwards",
        communicator.why_unlinked(), place.ranks);
  }
  return std::nullopt;
}

std::vector<std::string> opening_lines(const RunPlan& plan, const DeviceInfo& device) {
  const auto& settings = plan.members.front().member.settings;
  const auto& timetable = plan.timetable();
  std::vector lines{
      settings.title.empty() ? settings.output.file.stem().string() : settings.title,
      topic_line("grid", grid_text(plan.grid)),
      topic_line("water", water_text(plan.survey, settings)),
      topic_line("waves", waves_text(plan.survey, settings)),
      topic_line("step", step_text(plan, settings)),
      topic_line("limit",
                 fmt::format("{:.5g} s, set at {}", plan.limit.step_s, plan.grid.describe(plan.limit.cell))),
      topic_line("duration", fmt::format("{} from {}, in {} steps", as_span(settings.time.duration_s),
                                         format_date(settings.time.start), timetable.end)),
      topic_line("output", output_text(plan)),
      topic_line("device", device_text(device, settings.compute, plan.share.slabs)),
      topic_line("memory", memory_text(plan))};
  if (const std::string relief = relief_text(plan); !relief.empty()) {
    lines.insert(lines.begin() + 2, topic_line("relief", relief));
  }
  if (!plan.chosen.empty()) {
    lines.insert(lines.begin() + 2, topic_line("chosen", fmt::format("{}", fmt::join(plan.chosen, ", "))));
  }
  if (plan.long_step_s) {
    lines.push_back(topic_line(
        "faster",
        fmt::format(
            "`time.scheme: split` would take steps {:.0f} times as long, and run several times faster",
            *plan.long_step_s / timetable.cadence.step_s)));
  }
  if (settings.ensemble) {
    lines.insert(lines.begin() + 1, topic_line("ensemble", ensemble_text(plan)));
  }
  if (plan.shares_past && plan.unfinished.front()->resume_point.step < timetable.past_end) {
    lines.push_back(topic_line(
        "past", "stepped once for all members, up to " + moment_of(timetable.past_end, timetable, settings)));
  }
  if (!plan.unfinished.empty() && plan.unfinished.back()->resume_point.step > 0) {
    lines.push_back(topic_line(
        "resuming", "at " + moment_of(plan.unfinished.back()->resume_point.step, timetable, settings)));
  }
  return lines;
}

std::vector<std::string> closing_lines(const RunPlan& plan, const RunReport& report, double wall_s) {
  const auto& settings = plan.members.front().member.settings;
  const auto& effort = report.effort;
  if (plan.unfinished.empty() && effort.cell_steps == 0 && report.outcome() == Outcome::finished) {
    return {settings.output.file.string() + " is finished already." +
            (keeps_only_statistics(settings) ? "" : " A longer time.duration would extend it.")};
  }
  const Step reached = report.largest(&MemberReport::reached);
  std::vector lines{
      fmt::format("Reached {} in {}", moment_of(reached, plan.timetable(), settings), as_span(wall_s))};
  if (effort.cell_steps > 0) {
    lines.push_back(
        topic_line("stepping", fmt::format("{}, at {:.3g} cell-steps/s", as_span(effort.stepping_s),
                                           effort.cell_steps / effort.stepping_s)));
  }
  if (const int halvings = report.largest(&MemberReport::halvings); halvings > 0) {
    const auto shortened =
        std::ranges::count_if(report.members, [](const auto& member) { return member.halvings > 0; });
    lines.push_back(
        topic_line("shortened",
                   fmt::format("the step, to {:.5g} s{}, where the water outran it",
                               plan.time_step().halved(halvings).length_s,
                               settings.ensemble ? fmt::format(" at least, in {} members", shortened) : "")));
  }
  if (std::ranges::any_of(report.members, &MemberReport::has_budget)) {
    std::ranges::copy(solution_lines(plan, report), std::back_inserter(lines));
  }
  std::ranges::copy(written_lines(plan, report), std::back_inserter(lines));
  return lines;
}

std::optional<std::string> describe_failure(const Member& member, const Failure& failure, const Grid& grid,
                                            const Timetable& timetable, int earlier_failures) {
  constexpr int most_described = 10;
  if (earlier_failures > most_described) {
    return std::nullopt;
  }
  if (earlier_failures == most_described) {
    return "more members have become unstable. They are listed at the end";
  }
  const double depth_m = member.inputs->bed()->depth_m.at(grid.index(failure.cell.i, failure.cell.j));
  return fmt::format("{} became unstable at time {}: {} at {}, where the depth is {:.4g} m{}",
                     member.settings.ensemble ? fmt::format("member {}", member.number) : "the solution",
                     moment_of(failure.step, timetable, member.settings),
                     failure_symptom(failure, member, grid), grid.describe(failure.cell), depth_m,
                     earlier_failures == 0 ? ". " + failure_cure(failure, member.settings, depth_m) : "");
}

}  // namespace swsim
