#include "sim/run/existing_output.hpp"

#include <algorithm>

#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/observers/output_stream.hpp"
#include "sim/run/earlier_parts.hpp"
#include "sim/run/resume.hpp"
#include "sim/run/shared_past.hpp"

namespace swsim {
namespace {

bool has_members_folder(const Settings& settings) {
  std::error_code ignored;
  return exists(output_stem(settings.output.file), ignored);
}

/// Removes those of a run's files that these settings would not write. Another program's file of that name
/// stays.
void remove_unwanted_streams(const Settings& settings, const OutputPaths& paths) {
  for (const auto* const stream : all_output_streams()) {
    if (const auto file = paths.with_suffix(stream->suffix);
        (keeps_only_statistics(settings) || !stream->is_wanted(settings)) && exists(file)) {
      try {
        remove(OutputReader(file, OutputReader::Length::trusted).path());
      } catch (const InputError&) {
        continue;
      }
    }
  }
  if (keeps_only_statistics(settings)) {
    remove(paths.checkpoint);
  }
}

std::vector<std::filesystem::path> with_past(const Settings& settings, const std::filesystem::path& file) {
  auto files = run_files(settings, file);
  files.push_back(past_checkpoint(file));
  return files;
}

void remove_pasts(const Settings& settings, const WorkShare& share) {
  for (const int number : share.own) {
    remove(past_checkpoint(snapshot_file(settings, number)));
    if (number == 0) {
      remove(past_checkpoint(settings.output.file));
    }
  }
}

std::optional<std::filesystem::path> member_file_in_the_way(const Settings& settings,
                                                            const WorkShare& share) {
  for (const int number : has_members_folder(settings) ? share.own : MemberNumbers{}) {
    if (auto file = existing_run_file(settings, snapshot_file(settings, number))) {
      return file;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::filesystem::path> output_in_the_way(const Settings& settings, const WorkShare& share) {
  if (share.ends_with_statistics && exists(settings.output.file)) {
    return settings.output.file;
  }
  if (!settings.ensemble) {  // the other files without it are leftovers, which will be set aside
    return exists(settings.output.file) ? std::optional(settings.output.file) : std::nullopt;
  }
  const auto file = member_file_in_the_way(settings, share);
  return file ? file : part_in_the_way(settings, share);
}

void require_free_output(const RunRequest& request, const WorkShare& share) {
  const auto& settings = request.settings;
  auto inputs = input_files(settings);
  inputs.push_back(request.config_file);
  const std::size_t common_inputs = inputs.size();
  if (settings.ensemble) {
    if (!request.branch_from.empty()) {
      inputs.push_back(branch_checkpoint(request, share.own.front()));
    }
    require_writable(OutputPaths(settings.output.file), inputs, with_past(settings, settings.output.file));
  }
  for (const int number : share.own) {
    const auto file = snapshot_file(settings, number);
    if (!request.branch_from.empty()) {
      inputs.push_back(branch_checkpoint(request, number));
    }
    require_writable(OutputPaths(file), inputs, with_past(settings, file));
    inputs.resize(common_inputs);
    if (!has_members_folder(settings)) {  // what holds for the first member then holds for all
      break;
    }
  }
  if (share.ends_with_statistics && request.existing == ExistingOutput::resume) {
    require_replaceable_by_statistics(settings.output.file);
  }
  if (request.existing == ExistingOutput::overwrite) {
    parts_to_overwrite(settings, share);
  } else if (const auto file =
                 keeps_only_statistics(settings) ? member_file_in_the_way(settings, share) : std::nullopt) {
    throw InputError("{} is from a run that kept its members. Set `ensemble.keep: members`, or {}",
                     file->string(), start_again);
  }
  if (const auto file =
          request.existing == ExistingOutput::refuse ? output_in_the_way(settings, share) : std::nullopt) {
    throw InputError(
        "{} exists. Carry on with --resume, replace it with --overwrite, or choose another name with -o",
        file->string());
  }
}

bool lacks_only_statistics(const RunRequest& request, const WorkShare& share) {
  const Settings& settings = request.settings;
  return request.existing == ExistingOutput::refuse && share.ends_with_statistics &&
         !exists(settings.output.file) &&
         (keeps_only_statistics(settings)
              ? !parts_in(output_stem(settings.output.file)).empty()
              : exists(OutputPaths(snapshot_file(settings, share.member_count - 1)).checkpoint));
}

void remove_outdated_output(const RunRequest& request, const WorkShare& share, Reporter& reporter) {
  const OutputPaths paths(request.settings.output.file);
  if (request.existing == ExistingOutput::refuse && !request.settings.ensemble) {
    for (const auto& file : run_files(request.settings, paths.snapshots)) {
      if (auto aside = file; exists(file)) {
        rename(file, aside += ".old");
        reporter.note(
            fmt::format("{} was left from an earlier run, and is now {}", file.string(), aside.string()));
      }
    }
  }
  if (request.existing != ExistingOutput::resume) {
    remove_pasts(request.settings, share);
  }
  const bool overwrites = request.settings.ensemble && request.existing == ExistingOutput::overwrite;
  if (request.settings.ensemble && request.existing != ExistingOutput::resume) {
    remove_products(paths.snapshots);
  }
  if (share.ends_with_statistics || (overwrites && holds_statistics(paths.snapshots))) {
    remove(weakly_canonical(paths.snapshots));
    for (const char* const suffix : {means_suffix, harmonics_suffix}) {
      if (overwrites || holds_statistics(paths.with_suffix(suffix))) {
        remove(weakly_canonical(paths.with_suffix(suffix)));
      }
    }
  }
  if (request.existing == ExistingOutput::overwrite) {
    std::ranges::for_each(parts_to_overwrite(request.settings, share),
                          [](const auto& file) { remove(file); });
    for (const int number : share.own) {
      remove_unwanted_streams(request.settings, OutputPaths(snapshot_file(request.settings, number)));
    }
  }
  if (share.ends_with_statistics && overwrites) {  // a single run's, whose snapshots have just gone
    const auto files = run_files(request.settings, paths.snapshots);
    std::for_each(files.begin() + 1, files.end(), [](const auto& file) { remove(file); });
  }
}

}  // namespace swsim
