#include "sim/analysis/statistics/statistics.hpp"

#include "sim/analysis/product_paths.hpp"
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

FileAttributes statistics_attributes(const MemberInventory& inventory, const Settings& settings,
                                     const MemberUpdate* update) {
  const OutputReader first(member_file(inventory.folder, inventory.used.front()));
  auto attributes =
      provenance(settings.title, resolved_config(settings), first.text("device"), first.number("time_step"));
  attributes["history"] = "swsim stats";
  attributes[statistics_product.attribute] = member_list(inventory.used);
  for (const auto& [reason, members] : inventory.left_out) {
    attributes["members_" + reason] = member_list(members);
  }
  inventory.warnings.store_in(attributes);
  for (const auto& [name, value] : update != nullptr ? update->attributes() : FileAttributes{}) {
    attributes[name] = value;
  }
  return attributes;
}

/// The statistics of means or tidal constants. A failure is only a warning, so that the main file is written.
void write_beside(const MemberInventory& inventory, const Settings& settings, const char* suffix,
                  const std::filesystem::path& statistics, Reporter& reporter, MemberUpdate* update) {
  const auto file = OutputPaths(statistics).with_suffix(suffix);
  try {
    if (exists(file) && !holds_statistics(file)) {
      throw InputError("a file of that name holds no ensemble statistics. Move it, and run `swsim stats`");
    }
    remove(file);
    write_gathered_statistics(inventory, settings, suffix, statistics_attributes(inventory, settings, update),
                              update, file);
    reporter.note(fmt::format("Wrote {} ({})", file.string(), format_bytes(file_size(file))));
  } catch (const InputError& error) {
    reporter.warn(fmt::format("{} is not written: {}", file.string(), error.what()));
  }
}

}  // namespace

bool holds_statistics(const std::filesystem::path& file) { return statistics_product.is_in(file); }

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
         found.layout().attributes == statistics_attributes(inventory, settings, nullptr);
}

void require_replaceable_by_statistics(const std::filesystem::path& file) {
  require_place_for(statistics_product, file, {}, output_stem(file));
}

Settings statistics_settings(const MemberInventory& inventory, const std::vector<std::string>& overrides) {
  auto settings =
      parse_stored_config(inventory.config, member_file(inventory.folder, inventory.used.front()), overrides);
  for (const auto& change : changed_keys(inventory.settings, settings)) {
    if (!change.key.starts_with("ensemble.thresholds") && change.key != "ensemble.quantiles" &&
        change.key != "title" && change.key != "output.format") {
      throw InputError(
          "--set: {} would need a new run. Statistics can change ensemble.thresholds, ensemble.quantiles, "
          "title and output.format",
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
  const OutputLock lock(file, {config::max_members},
                        reporter);  // statistics lock the number after the last member
  warn_of_left_out(inventory, "statistics", reporter);
  if (inventory.snapshot_times.omits_records() || inventory.series_times.omits_records()) {
    reporter.warn(fmt::format(
        "some members have records at times that others lack. The statistics are of the {} snapshots and {} "
        "times of the series that all have",
        inventory.snapshot_times.times_s().size(), inventory.series_times.times_s().size()));
  }
  if (settings.output.means) {
    write_beside(inventory, settings, means_suffix, file, reporter, update);
  }
  if (settings.output.harmonics) {
    write_beside(inventory, settings, harmonics_suffix, file, reporter, update);
  }
  const MemberFiles snapshots = snapshot_files(inventory);
  const FileLayout members = snapshot_layout_of_members(snapshots, settings);
  auto layout = field_statistics_layout(members, settings);
  layout.attributes = statistics_attributes(inventory, settings, update);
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
