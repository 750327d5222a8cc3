#include "sim/analysis/statistics/statistics.hpp"

#include "sim/analysis/statistics/field_statistics.hpp"
#include "sim/analysis/statistics/gathered_statistics.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/config/config.hpp"
#include "sim/config/limits.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/record_file.hpp"

namespace swsim {
namespace {

constexpr const char* members_used_attribute = "members_used";

FileAttributes statistics_attributes(const MemberInventory& inventory, const Settings& settings) {
  const OutputReader first(member_file(inventory.folder, inventory.used.front()));
  auto attributes =
      provenance(settings.title, resolved_config(settings), first.text("device"), first.number("time_step"));
  attributes["history"] = "swsim stats";
  attributes[members_used_attribute] = member_list(inventory.used);
  for (const auto& [reason, members] : inventory.left_out) {
    attributes["members_" + reason] = member_list(members);
  }
  return attributes;
}

/// A fault here does not hold up the main statistics.
void write_beside(const MemberInventory& inventory, const Settings& settings, const char* suffix,
                  const std::filesystem::path& statistics, Reporter& reporter) {
  const auto file = OutputPaths(statistics).with_suffix(suffix);
  try {
    if (exists(file) && !holds_statistics(file)) {
      throw InputError("a file of that name holds no ensemble statistics. Move it, and run `swsim stats`");
    }
    remove(file);
    write_gathered_statistics(inventory, settings, suffix, statistics_attributes(inventory, settings), file);
    reporter.note(fmt::format("Wrote {} ({})", file.string(), format_bytes(file_size(file))));
  } catch (const InputError& error) {
    reporter.warn(fmt::format("{} is not written: {}", file.string(), error.what()));
  }
}

}  // namespace

bool holds_statistics(const std::filesystem::path& file) {
  try {
    return OutputReader(file).layout().attributes.contains(members_used_attribute);
  } catch (const InputError&) {
    return false;
  }
}

std::optional<std::filesystem::path> ensemble_folder_of(const std::filesystem::path& path) {
  if (std::error_code unknown; is_directory(path, unknown)) {
    return path;
  }
  return holds_statistics(path) ? std::optional(output_stem(path)) : std::nullopt;
}

bool holds_statistics_of(const MemberInventory& inventory, const Settings& settings,
                         const std::filesystem::path& file) {
  if (!holds_statistics(file)) {
    return false;
  }
  const OutputReader found(file);
  return found.format() == settings.output.format &&
         found.layout().attributes == statistics_attributes(inventory, settings);
}

void require_replaceable_by_statistics(const std::filesystem::path& file) {
  require_writable(OutputPaths(file), {});
  if (exists(file) && !holds_statistics(file)) {
    throw InputError("{} exists and holds no ensemble statistics. Move it, or choose another name with -o",
                     file.string());
  }
}

Settings statistics_settings(const MemberInventory& inventory, const std::vector<std::string>& overrides) {
  auto settings =
      parse_config(inventory.config, member_file(inventory.folder, inventory.used.front()), overrides);
  for (const auto& change : changed_keys(inventory.settings, settings)) {
    if (!change.key.starts_with("ensemble.thresholds") && change.key != "ensemble.quantiles" &&
        change.key != "title" && change.key != "output.format") {
      throw InputError(
          "--set: {} would need a new run. Statistics can change ensemble.thresholds, ensemble.quantiles, "
          "title and "
          "output.format",
          change.key);
    }
  }
  return settings;
}

void warn_of_left_out(const MemberInventory& inventory, const std::string& product, Reporter& reporter) {
  for (const auto& [reason, members] : inventory.left_out) {
    reporter.warn(fmt::format("the {} leave out {}: {}", product, named_members(members), reason));
  }
  if (!inventory.surplus.empty()) {
    reporter.warn(fmt::format("the {} leave out {}: this ensemble has only {} members", product,
                              named_members(inventory.surplus), inventory.settings.ensemble.value().members));
  }
}

void write_statistics(const MemberInventory& inventory, const Settings& settings,
                      const std::filesystem::path& file, Reporter& reporter, MemberUpdate* update) {
  const OutputLock lock(file, {config::max_members}, reporter);  // a number that no member has
  warn_of_left_out(inventory, "statistics", reporter);
  if (inventory.snapshot_times.omits_records() || inventory.series_times.omits_records()) {
    reporter.warn(fmt::format(
        "some members have records at times that others lack. The statistics are of the {} snapshots and {} "
        "times of the series that all have",
        inventory.snapshot_times.times_s().size(), inventory.series_times.times_s().size()));
  }
  if (update == nullptr && settings.output.means) {
    write_beside(inventory, settings, means_suffix, file, reporter);
  }
  if (update == nullptr && settings.output.harmonics) {
    write_beside(inventory, settings, harmonics_suffix, file, reporter);
  }
  const MemberFiles snapshots = snapshot_files(inventory);
  const FileLayout members = snapshot_layout_of_members(snapshots, settings);
  auto layout = field_statistics_layout(members, settings);
  layout.attributes = statistics_attributes(inventory, settings);
  if (update != nullptr) {
    for (const auto& [name, value] : update->attributes()) {
      layout.attributes[name] = value;
    }
  }
  add_member_series_layout(inventory, update, layout);

  OutputWriter writer(file, layout);
  write_field_statistics(snapshots, members, settings, update, writer);
  writer.close();
  write_member_series(inventory, update, file);
  commit_files({file});
  revise_file(file, {.format = settings.output.format});
  reporter.note(fmt::format("Wrote statistics over {} of {} members to {} ({})", inventory.used.size(),
                            settings.ensemble.value().members, file.string(), format_bytes(file_size(file))));
}

}  // namespace swsim
