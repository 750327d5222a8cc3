#include "sim/run/earlier_parts.hpp"

#include <algorithm>

#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/run/resume.hpp"

namespace swsim {
namespace {

std::vector<EnsemblePart> parts_of(const Settings& settings) {
  return settings.ensemble ? parts_in(output_stem(settings.output.file)) : std::vector<EnsemblePart>{};
}

/// Whether the statistics are all that is left of an ensemble, which they cannot be made from again.
bool statistics_stand_alone(const Settings& settings) {
  return settings.ensemble && settings_of_sole_statistics(settings.output.file) && parts_of(settings).empty();
}

bool holds_any(const EnsemblePart& part, const MemberNumbers& members) {
  return std::ranges::any_of(part.members(),
                             [&](int number) { return std::ranges::binary_search(members, number); });
}

void require_no_changes(const std::filesystem::path& file, const std::string& changes) {
  if (!changes.empty()) {
    throw InputError(
        "cannot resume, since the config differs from that of {}, which has kept only statistics:\n{}Undo "
        "the change, or {}",
        file.string(), changes, start_again);
  }
}

/// Absent unless the statistics have every member.
std::optional<PooledMembers> members_in_statistics(const Settings& settings) {
  const auto& path = settings.output.file;
  const auto before = settings_of_sole_statistics(path);
  if (!before) {
    return std::nullopt;
  }
  require_no_changes(path, changes_that_bar_pooling(*before, settings));
  const OutputReader file(path);
  const EnsembleSettings& ensemble = settings.ensemble.value();
  const auto listed = [&](const char* attribute) {
    const auto list = file.text_attribute(attribute);
    return list ? select_members({list}, ensemble.members) : MemberNumbers{};
  };
  if (!listed("members_missing").empty()) {
    return std::nullopt;
  }
  require_no_changes(path, before->ensemble.value().quantiles == ensemble.quantiles
                               ? ""
                               : "  ensemble.quantiles has changed\n");
  return PooledMembers{listed(statistics_product.attribute), listed("members_unstable"), true};
}

}  // namespace

PooledMembers find_pooled_members(const Settings& settings, double step_s) {
  PooledMembers pooled;
  const auto parts = parts_of(settings);
  for (const EnsemblePart& part : parts) {
    const auto changes = changes_that_bar_pooling(parse_stored_config(part.config, part.path), settings);
    require_no_changes(part.path,
                       changes.empty() && part.step_s != step_s
                           ? fmt::format("  the step was {:g} s and is now {:g} s\n", part.step_s, step_s)
                           : changes);
    pooled.first_step = part.first_step;
    std::ranges::copy(part.finished, std::back_inserter(pooled.finished));
    std::ranges::copy(part.unstable, std::back_inserter(pooled.unstable));
  }
  std::ranges::sort(pooled.finished);
  std::ranges::sort(pooled.unstable);
  const bool has_all =
      std::ssize(pooled.finished) + std::ssize(pooled.unstable) >= settings.ensemble.value().members;
  return has_all ? pooled : members_in_statistics(settings).value_or(pooled);
}

std::optional<std::filesystem::path> part_in_the_way(const Settings& settings, const WorkShare& share) {
  if (statistics_stand_alone(settings)) {
    return settings.output.file;
  }
  const auto parts = parts_of(settings);
  const auto found =
      std::ranges::find_if(parts, [&](const EnsemblePart& part) { return holds_any(part, share.own); });
  return found != parts.end() ? std::optional(found->path) : std::nullopt;
}

std::vector<std::filesystem::path> parts_to_overwrite(const Settings& settings, const WorkShare& share) {
  if (std::ssize(share.selected) < share.member_count && statistics_stand_alone(settings)) {
    throw InputError(
        "cannot overwrite only some members, since {} alone holds the statistics of all. Run them all, or "
        "remove that file",
        settings.output.file.string());
  }
  std::vector<std::filesystem::path> own;
  const auto folder = output_stem(settings.output.file);
  // Another rank may have written anew under a name, so only the rank of the member in that name removes it.
  const auto is_own = [&](int number) {
    return number >= share.member_count || std::ranges::binary_search(share.own, number);
  };
  for (const EnsemblePart& part : parts_of(settings)) {
    MemberNumbers others;
    std::ranges::set_difference(part.members(), share.selected, std::back_inserter(others));
    std::erase_if(others, [&](int number) { return number >= share.member_count; });  // of a larger ensemble
    if (!others.empty() && holds_any(part, share.selected)) {
      throw InputError(
          "cannot overwrite, since {} also holds the statistics of {}. Run those too, or remove the folder "
          "{}",
          part.path.string(), named_members(others), folder.string());
    }
    if (is_own((part.finished.empty() ? part.unstable : part.finished).at(0))) {
      own.push_back(part.path);
    }
  }
  for (const int number :
       settings.ensemble&& is_directory(folder) ? members_in(folder, batch_file) : MemberNumbers{}) {
    if (is_own(number)) {
      own.push_back(batch_file(folder, number));
    }
  }
  return own;
}

void remove_parts(const Settings& settings) {
  const auto folder = output_stem(settings.output.file);
  for (const auto file_of : {part_file, batch_file}) {
    for (int number = 0; number < settings.ensemble.value().members; ++number) {
      remove(file_of(folder, number));
      remove(file_of(folder, number) += ".partial");  // of a run that was killed
    }
  }
  std::error_code not_empty;
  remove(folder, not_empty);
}

}  // namespace swsim
