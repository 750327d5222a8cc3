#include "sim/analysis/statistics/statistics.hpp"

#include <future>

#include "sim/analysis/product_paths.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/analysis/statistics/member_maps.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/config/config.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/resumable_keys.hpp"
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
  auto attributes = provenance(settings.title, resolved_config(settings), inventory.device, inventory.step_s);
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

/// Of the members' files that have this suffix. Those of the snapshots come with the members' series.
void write_file(const MemberInventory& inventory, const Settings& settings, const std::string& suffix,
                const std::filesystem::path& file, MemberUpdate* update) {
  const MemberMaps maps = inventory.parts.empty() ? maps_in_files(inventory, settings, suffix, update)
                                                  : maps_in_parts(inventory, settings, suffix);
  if (std::ranges::any_of(maps.layout.variables, [](const FileVariable& one) {
        return one.name == record_dimension && one.values.empty();
      })) {
    throw InputError("the members have no period in common");
  }
  FileLayout layout = field_statistics_layout(maps.layout, settings);
  layout.attributes = statistics_attributes(inventory, settings, update);
  if (suffix.empty()) {
    add_member_series_layout(inventory, update, layout);
  }
  OutputWriter writer(file, layout);
  FieldStatistics statistics(maps.layout, settings, writer);
  // The series keep only one core busy, so they are copied meanwhile. An update serves one caller at a time.
  auto series = std::async(update == nullptr ? std::launch::async : std::launch::deferred, [&] {
    if (suffix.empty()) {
      write_member_series(inventory, update, layout, writer);
    }
  });
  maps.write_statistics(statistics);
  series.get();
  writer.close();
  commit_files({file});
  revise_file(file, {.format = settings.output.format});
}

/// The statistics of means or tidal constants. A failure is only a warning, so that the main file is written.
bool write_beside(const MemberInventory& inventory, const Settings& settings, const std::string& suffix,
                  const std::filesystem::path& statistics, Reporter& reporter, MemberUpdate* update) {
  const auto file = OutputPaths(statistics).with_suffix(suffix);
  try {
    if (exists(file) && !holds_statistics(file)) {
      throw InputError("a file of that name holds no ensemble statistics. Move it, and run `swsim stats`");
    }
    remove(file);
    write_file(inventory, settings, suffix, file, update);
    reporter.note(fmt::format("Wrote {} ({})", file.string(), format_bytes(file_size(file))));
    return true;
  } catch (const InputError& error) {
    reporter.warn(fmt::format("{} is not written: {}", file.string(), error.what()));
    return false;
  }
}

}  // namespace

bool holds_statistics(const std::filesystem::path& file) { return statistics_product.is_in(file); }

std::optional<Settings> settings_of_sole_statistics(const std::filesystem::path& file) {
  auto settings = holds_statistics(file) ? settings_if_readable(OutputReader(file)) : std::nullopt;
  return settings && keeps_only_statistics(*settings) ? settings : std::nullopt;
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
         found.layout().attributes == statistics_attributes(inventory, settings, nullptr);
}

void require_replaceable_by_statistics(const std::filesystem::path& file) {
  require_place_for(statistics_product, file, {}, output_stem(file));
}

Settings statistics_settings(const MemberInventory& inventory, const std::vector<std::string>& overrides) {
  auto settings =
      parse_stored_config(inventory.config, member_file(inventory.folder, inventory.used.front()), overrides);
  for (const auto& change : changed_keys(inventory.settings, settings)) {
    if (!is_under(change.key, {"ensemble.thresholds", "ensemble.quantiles", "output.statistics", "title",
                               "output.format"})) {
      throw InputError(
          "--set: {} would need a new run. Statistics can change ensemble.thresholds, ensemble.quantiles, "
          "output.statistics, title and output.format",
          change.key);
    }
  }
  if (const auto changes =
          inventory.parts.empty() ? "" : changes_that_bar_pooling(inventory.settings, settings);
      !changes.empty()) {
    throw InputError("--set: the ensemble has kept only statistics, so this would need a new run:\n{}",
                     changes);
  }
  require_known_statistics(settings);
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

bool write_statistics(const MemberInventory& inventory, const Settings& settings,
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
  bool has_all = true;
  for (const std::string& suffix : map_suffixes(settings)) {
    has_all &= suffix.empty() || write_beside(inventory, settings, suffix, file, reporter, update);
  }
  write_file(inventory, settings, "", file, update);
  reporter.note(fmt::format("Wrote statistics over {} of {} members to {} ({})", inventory.used.size(),
                            settings.ensemble.value().members, file.string(), format_bytes(file_size(file))));
  return has_all;
}

}  // namespace swsim
