#include "sim/ensemble/statistics.hpp"

#include "sim/config/config.hpp"
#include "sim/config/limits.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/ensemble/field_statistics.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/ensemble/member_series.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_lock.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/record_file.hpp"

namespace swsim {
namespace {

constexpr const char* members_used_attribute = "members_used";

FileAttributes statistics_attributes(const RollCall& roll, const Settings& settings) {
  const OutputReader first(member_file(roll.folder, roll.used.front()));
  auto attributes =
      provenance(settings.title, resolved_config(settings), first.text("device"), first.number("time_step"));
  attributes[members_used_attribute] = member_list(roll.used);
  for (const auto& [reason, members] : roll.left_out) {
    attributes["members_" + reason] = member_list(members);
  }
  return attributes;
}

}  // namespace

bool holds_statistics(const std::filesystem::path& file) {
  try {
    return OutputReader(file).layout().attributes.contains(members_used_attribute);
  } catch (const InputError&) {
    return false;
  }
}

bool holds_statistics_of(const RollCall& roll, const Settings& settings, const std::filesystem::path& file) {
  if (!holds_statistics(file)) {
    return false;
  }
  const OutputReader found(file);
  return found.format() == settings.output.format &&
         found.layout().attributes == statistics_attributes(roll, settings);
}

void require_replaceable_by_statistics(const std::filesystem::path& file) {
  require_writable(OutputPaths(file), {});
  if (exists(file) && !holds_statistics(file)) {
    throw InputError("{} exists and holds no ensemble statistics. Move it, or choose another name with -o",
                     file.string());
  }
}

Settings statistics_settings(const RollCall& roll, const std::vector<std::string>& overrides) {
  auto settings = parse_config(roll.config, member_file(roll.folder, roll.used.front()), overrides);
  for (const auto& change : changed_keys(roll.settings, settings)) {
    if (!change.key.starts_with("ensemble.thresholds") && change.key != "title" &&
        change.key != "output.format") {
      throw InputError(
          "--set: {} would need a new run. Statistics can change ensemble.thresholds, title and "
          "output.format",
          change.key);
    }
  }
  return settings;
}

void write_statistics(const RollCall& roll, const Settings& settings, const std::filesystem::path& file,
                      Reporter& reporter) {
  const OutputLock lock(file, {config::max_members}, reporter);  // a number that no member has
  for (const auto& [reason, members] : roll.left_out) {
    reporter.warn(fmt::format("the statistics leave out {}: {}", named_members(members), reason));
  }
  if (!roll.surplus.empty()) {
    reporter.warn(fmt::format("the statistics leave out {}: this ensemble has only {} members",
                              named_members(roll.surplus), settings.ensemble.value().members));
  }
  if (roll.snapshot_times.omits_records() || roll.series_times.omits_records()) {
    reporter.warn(fmt::format(
        "some members have records at times that others lack. The statistics are of the {} snapshots and {} "
        "times of the series that all have",
        roll.snapshot_times.times_s().size(), roll.series_times.times_s().size()));
  }
  auto layout = field_statistics_layout(settings);
  layout.attributes = statistics_attributes(roll, settings);
  add_member_series_layout(roll, layout);

  OutputWriter writer(file, layout);
  write_field_statistics(roll, settings, writer);
  writer.close();
  write_member_series(roll, file);
  commit_files({file});
  revise_file(file, {.format = settings.output.format});
  reporter.note(fmt::format("Wrote statistics over {} of {} members to {} ({})", roll.used.size(),
                            settings.ensemble.value().members, file.string(), format_bytes(file_size(file))));
}

}  // namespace swsim
