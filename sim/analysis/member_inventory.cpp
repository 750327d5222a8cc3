#include "sim/analysis/member_inventory.hpp"

#include <algorithm>
#include <cmath>

#include "sim/analysis/run_results.hpp"
#include "sim/analysis/statistics/ensemble_part.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/config/config.hpp"
#include "sim/config/resumable_keys.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/results/alterations.hpp"

namespace swsim {
namespace {

/// What the headers of a member's snapshots and time series hold.
struct MemberHeader {
  std::string status;
  FileAttributes attributes{};
  std::string config{};  ///< empty if the member is missing or unreadable
  double step_s = 0;
  // The rest is set only if the member has finished.
  FileAttributes series_attributes{};
  std::vector<double> snapshot_times_s{};
  std::vector<double> series_times_s{};
  std::string alteration{};  ///< how other tools have changed its files, if they have
};

/// What the files of every member must hold.
struct ExpectedLayouts {
  FileLayout snapshots;
  FileLayout series;
  std::vector<std::string> stations;
};

std::vector<std::string> station_names_in(const OutputReader& series) {
  return series.has("station_name") ? series.read_labels("station_name") : std::vector<std::string>{};
}

/// Which series a run writes depends on its version, so those of the first member set the pattern.
ExpectedLayouts expected_layouts(const Settings& settings, const std::filesystem::path& first_member) {
  ExpectedLayouts expected{
      snapshot_layout(settings, Grid(settings)), OutputReader(OutputPaths(first_member).series).layout(), {}};
  std::erase_if(expected.snapshots.variables,  // which earlier formats lack
                [](const auto& variable) { return variable.name == crs_name; });
  std::erase_if(expected.series.variables,
                [](const auto& variable) { return variable.name == record_dimension; });
  expected.series.variables.push_back(
      *std::ranges::find(expected.snapshots.variables, record_dimension, &FileVariable::name));
  for (const auto& station : settings.output.stations) {
    expected.stations.push_back(station.name);
  }
  return expected;
}

std::string alteration_of(const OutputReader& snapshots, const OutputReader& series,
                          const ExpectedLayouts& expected) {
  if (auto change = change_of_contents(snapshots, expected.snapshots); !change.empty()) {
    return "its snapshots were edited: " + change;
  }
  if (auto change = change_of_contents(series, expected.series); !change.empty()) {
    return "its time series differ: " + change;
  }
  if (series.variables().size() != expected.series.variables.size() ||
      station_names_in(series) != expected.stations) {
    return "its time series have other variables or stations";
  }
  return "";
}

bool times_rise(const std::vector<double>& times_s) {
  return std::ranges::all_of(times_s, [](double time_s) { return std::isfinite(time_s); }) &&
         std::ranges::adjacent_find(times_s, std::greater_equal{}) == times_s.end();
}

MemberHeader read_member_header(const std::filesystem::path& file,
                                const ExpectedLayouts* expected = nullptr) {
  const OutputPaths paths(file);
  try {
    const OutputReader snapshots(paths.snapshots);
    const auto& status = snapshots.text(status_attribute);
    MemberHeader header{status == status_unstable ? status : "unfinished", snapshots.layout().attributes,
                        snapshots.text("swsim_config"), snapshots.number("time_step")};
    if (status != status_finished) {
      return header;
    }
    const OutputReader series(paths.series);
    if (series.text(status_attribute) == status_finished && snapshots.record_count() > 0 &&
        series.record_count() > 0) {
      header.status = status_finished;
      header.series_attributes = series.layout().attributes;
      header.snapshot_times_s = snapshots.read(record_dimension);
      header.series_times_s = series.read(record_dimension);
      header.alteration = expected != nullptr ? alteration_of(snapshots, series, *expected) : "";
      if (!times_rise(header.snapshot_times_s) || !times_rise(header.series_times_s)) {
        header.alteration = "its times do not rise";
      }
    }
    return header;
  } catch (const LaterFormatError&) {
    throw;
  } catch (const InputError&) {
    return {"unreadable"};
  }
}

FileAttributes varied_attributes(const MemberHeader& header, const EnsembleSettings& ensemble) {
  FileAttributes attributes;
  for (const auto& varied : ensemble.vary) {
    if (const auto found = header.attributes.find(stored_name_of_key(varied.first));
        found != header.attributes.end()) {
      attributes.insert(*found);
    }
  }
  return attributes;
}

/// The step and the end are compared separately, by the values in the files.
bool may_differ_between_members(std::string_view key) {
  return may_change_on_resume(key) || key == "time.step" || key == "time.cfl";
}

MemberValues recorded_values(const MemberHeader& header, const EnsembleSettings& ensemble) {
  MemberValues values;
  for (const auto& varied : ensemble.vary) {
    const auto found = header.attributes.find(stored_name_of_key(varied.first));
    if (found != header.attributes.end() && std::holds_alternative<double>(found->second)) {
      values[varied.first] = std::get<double>(found->second);
    }
  }
  return values;
}

/// Empty if the member's config is the inventory's, with its own values, in all that matters.
std::string config_mismatch(const MemberInventory& inventory, const MemberConfigs& usual,
                            const MemberHeader& header, int number) {
  const auto expected =
      with_values(inventory.settings, recorded_values(header, inventory.settings.ensemble.value()));
  if (trimmed(header.config) == trimmed(usual.text_of(expected))) {  // far quicker than parsing it
    return "";
  }
  const auto own = parse_stored_config(header.config, member_file(inventory.folder, number));
  for (const auto& [key, before, after] : changed_keys(expected, own)) {
    const bool is_inherited =
        has_own_parents(inventory.settings) && is_under(key, {"forcing", "rivers", "tides.ramp"});
    if (!may_differ_between_members(key) && !is_inherited &&
        !follows_varied_input(inventory.settings.ensemble.value(), key)) {
      return fmt::format("{} is {}, not {}", key, after, before);
    }
  }
  return "";
}

/// Empty if the member is of the same ensemble as the first. Without `usual`, its config is trusted.
std::string member_mismatch(const MemberInventory& inventory, const std::optional<MemberConfigs>& usual,
                            const MemberHeader& first, const MemberHeader& header, int number) {
  const auto own_number = header.attributes.find(member_name);
  if (own_number == header.attributes.end() || own_number->second != AttributeValue(number)) {
    return "the file was not written under this number";
  }
  if (auto change = usual ? config_mismatch(inventory, *usual, header, number) : ""; !change.empty()) {
    return change;
  }
  if (header.status != status_finished) {
    return "";
  }
  if (!header.alteration.empty()) {
    return header.alteration;
  }
  if (header.step_s != first.step_s) {
    return fmt::format("the step is {:g} s, not {:g} s", header.step_s, first.step_s);
  }
  const double end_s = header.snapshot_times_s.back();
  if (const double usual_s = first.snapshot_times_s.back(); end_s != usual_s) {
    return fmt::format("the end is at {}, not {}. --resume extends whichever are shorter",
                       format_quantity(end_s, Dimension::time), format_quantity(usual_s, Dimension::time));
  }
  return "";
}

std::string listed_by_reason(const std::map<std::string, MemberNumbers>& groups) {
  std::string lines;
  for (const auto& [reason, members] : groups) {
    lines += fmt::format("\n  {}: {}", named_members(members), reason);
  }
  return lines;
}

/// Sets the inventory's config from the first member that has finished, and returns its number and header.
std::pair<int, MemberHeader> take_config_of_first_finished(MemberInventory& inventory,
                                                           const MemberNumbers& present) {
  std::map<std::string, MemberNumbers> others;
  for (const int number : present) {
    const auto file = member_file(inventory.folder, number);
    auto header = read_member_header(file);
    if (header.status == status_finished) {
      inventory.config = header.config;
      inventory.device = text_in(header.attributes, "device").value_or("");
      inventory.step_s = header.step_s;
      inventory.settings = parse_stored_config(header.config, file);
      if (!inventory.settings.ensemble) {
        throw InputError("{} is from a run with no `ensemble:` section", file.string());
      }
      return {number, header};
    }
    others[header.status].push_back(number);
  }
  if (present.empty()) {
    throw InputError("{} holds no member files, such as {}. Name the folder that an ensemble wrote",
                     inventory.folder.string(), member_file({}, 0).string());
  }
  throw InputError("no member in {} has finished:{}", inventory.folder.string(), listed_by_reason(others));
}

[[noreturn]] void refuse_without_members(const std::filesystem::path& folder) {
  throw InputError(
      "the ensemble {} has kept only its statistics, and this needs its members. Run it with `ensemble.keep: "
      "members`",
      folder.string());
}

}  // namespace

MemberInventory list_member_files(const std::filesystem::path& folder,
                                  const std::optional<std::string>& wanted) {
  if (!parts_in(folder).empty()) {
    refuse_without_members(folder);
  }
  return list_members(folder, Configs::compared, wanted);
}

MemberInventory list_members(const std::filesystem::path& folder, Configs configs,
                             const std::optional<std::string>& wanted) {
  if (const auto parts = parts_in(folder); !parts.empty()) {
    return inventory_of_parts(folder, parts);
  }
  if (std::error_code unknown;
      !exists(folder, unknown) && settings_of_sole_statistics(statistics_file_for(folder))) {
    refuse_without_members(folder);
  }
  MemberInventory inventory;
  inventory.folder = folder;
  const auto present = members_in(folder);
  const auto [first_number, first] = take_config_of_first_finished(inventory, present);
  const auto& ensemble = inventory.settings.ensemble.value();
  inventory.surplus.assign(std::ranges::lower_bound(present, ensemble.members), present.end());

  const auto usual =
      configs == Configs::compared ? std::optional(MemberConfigs(inventory.settings)) : std::nullopt;
  const auto expected = expected_layouts(inventory.settings, member_file(folder, first_number));
  std::map<std::string, MemberNumbers> mismatched;
  for (const int number : select_members({wanted}, ensemble.members)) {
    const auto header = std::ranges::binary_search(present, number)
                            ? read_member_header(member_file(folder, number), &expected)
                            : MemberHeader{"missing"};
    // Unfinished members count too: they may be of a new run, while the finished ones are of an old one.
    const auto mismatch =
        header.config.empty() ? "" : member_mismatch(inventory, usual, first, header, number);
    if (!mismatch.empty()) {
      mismatched[mismatch].push_back(number);
    } else if (header.status != status_finished) {
      inventory.left_out[header.status].push_back(number);
    } else {
      inventory.snapshot_times.add(header.snapshot_times_s);
      inventory.series_times.add(header.series_times_s);
      inventory.warnings.add_from(header.attributes);
      inventory.warnings.add_from(header.series_attributes);
      inventory.used.push_back(number);
      inventory.varied.push_back(varied_attributes(header, ensemble));
    }
  }
  if (mismatched.empty() && inventory.used.empty() && wanted) {
    throw InputError("none of the members {} has finished", *wanted);
  }
  if (!mismatched.empty() || inventory.used.empty()) {
    throw InputError(
        "the files in {} are not of one ensemble. Against {}:{}\nRun the wrong ones again with --members and "
        "--overwrite, or move them away",
        folder.string(), inventory.used.empty() ? "their own config" : named_members(inventory.used),
        listed_by_reason(mismatched));
  }
  return inventory;
}

}  // namespace swsim
