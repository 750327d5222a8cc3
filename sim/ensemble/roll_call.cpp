#include "sim/ensemble/roll_call.hpp"
#include "sim/core/typed_text.hpp"

#include <algorithm>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {
namespace {

/// What a member's snapshots and time series say of themselves.
struct MemberHeader {
  std::string status;
  FileAttributes attributes{};
  std::string config{};
  double step_s = 0;
  std::array<std::vector<double>, 2> times_s{};
};

MemberHeader read_member_header(const std::filesystem::path& file) {
  const OutputPaths paths(file);
  try {
    const OutputReader snapshots(paths.snapshots);
    if (const auto& status = snapshots.text(status_attribute); status != status_finished) {
      return {status == status_unstable ? status : "unfinished"};
    }
    const OutputReader series(paths.series);
    if (series.text(status_attribute) != status_finished) {
      return {"unfinished"};
    }
    return {status_finished,
            snapshots.layout().attributes,
            snapshots.text("swsim_config"),
            snapshots.number("time_step"),
            {snapshots.read<double>(record_dimension), series.read<double>(record_dimension)}};
  } catch (const InputError&) {
    return {"unreadable"};
  }
}

/// Those that shards or a resumed run may set differently with no effect on the records. The step and the
/// times are compared as the files hold them.
bool may_differ_between_members(std::string_view key) {
  constexpr auto free_keys = std::to_array<std::string_view>(
      {"title", "time.step", "time.cfl", "compute.device", "compute.kernel", "output.file", "output.every",
       "output.format", "output.diagnostics_every", "output.checkpoint_every"});
  return std::ranges::count(free_keys, key) > 0 || key.starts_with("ensemble.thresholds");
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

/// Empty if the member's config is the roll's, with its own values, in all that matters.
std::string config_mismatch(const RollCall& roll, const MemberConfigs& usual, const MemberHeader& header,
                            int number) {
  const auto expected = with_values(roll.settings, recorded_values(header, roll.settings.ensemble.value()));
  if (trimmed(header.config) == trimmed(usual.text_of(expected))) {  // which spares parsing
    return "";
  }
  const auto own = parse_config(header.config, member_file(roll.folder, number));
  for (const auto& [key, before, after] : changed_keys(expected, own)) {
    if (!may_differ_between_members(key)) {
      return fmt::format("{} is {}, not {}", key, after, before);
    }
  }
  return "";
}

/// Empty if the member is of the same ensemble as the first. Without `usual`, its config is trusted.
std::string member_mismatch(const RollCall& roll, const std::optional<MemberConfigs>& usual,
                            const MemberHeader& first, const MemberHeader& header, int number) {
  const auto own_number = header.attributes.find(member_name);
  if (own_number == header.attributes.end() || own_number->second != AttributeValue(number)) {
    return "the file was not written under this number";
  }
  if (auto change = usual ? config_mismatch(roll, *usual, header, number) : ""; !change.empty()) {
    return change;
  }
  if (header.step_s != first.step_s) {
    return fmt::format("the step is {:g} s, not {:g} s", header.step_s, first.step_s);
  }
  return header.times_s == first.times_s ? "" : "the records are at other times";
}

std::string listed_by_reason(const std::map<std::string, MemberNumbers>& groups) {
  std::string lines;
  for (const auto& [reason, members] : groups) {
    lines += fmt::format("\n  {}: {}", named_members(members), reason);
  }
  return lines;
}

/// Sets the roll's config from the first member that has finished, and returns that member's header.
MemberHeader adopt_first_finished(RollCall& roll, const MemberNumbers& present) {
  std::map<std::string, MemberNumbers> others;
  for (const int number : present) {
    const auto file = member_file(roll.folder, number);
    auto header = read_member_header(file);
    if (header.status == status_finished) {
      roll.config = header.config;
      roll.settings = parse_config(header.config, file);
      if (!roll.settings.ensemble) {
        throw InputError("{} is from a run with no `ensemble:` section", file.string());
      }
      return header;
    }
    others[header.status].push_back(number);
  }
  if (present.empty()) {
    throw InputError("{} holds no member files, such as {}. Name the folder that an ensemble wrote",
                     roll.folder.string(), member_file({}, 0).string());
  }
  throw InputError("no member in {} has finished:{}", roll.folder.string(), listed_by_reason(others));
}

}  // namespace

RollCall call_roll(const std::filesystem::path& folder, Configs configs) {
  RollCall roll;
  roll.folder = folder;
  const auto present = members_in(folder);
  const auto first = adopt_first_finished(roll, present);
  const auto& ensemble = roll.settings.ensemble.value();
  roll.surplus.assign(std::ranges::lower_bound(present, ensemble.members), present.end());

  const auto usual =
      configs == Configs::compared ? std::optional(MemberConfigs(roll.settings)) : std::nullopt;
  std::map<std::string, MemberNumbers> mismatched;
  for (int number = 0; number < ensemble.members; ++number) {
    const auto header = std::ranges::binary_search(present, number)
                            ? read_member_header(member_file(folder, number))
                            : MemberHeader{"missing"};
    if (header.status != status_finished) {
      roll.left_out[header.status].push_back(number);
    } else if (const auto mismatch = member_mismatch(roll, usual, first, header, number); !mismatch.empty()) {
      mismatched[mismatch].push_back(number);
    } else {
      roll.used.push_back(number);
      roll.values.push_back(recorded_values(header, ensemble));
    }
  }
  if (!mismatched.empty() || roll.used.empty()) {
    throw InputError(
        "the files in {} are not of one ensemble. Against {}:{}\nRun the wrong ones again with --members and "
        "--overwrite, or move them away",
        folder.string(), roll.used.empty() ? "their own config" : named_members(roll.used),
        listed_by_reason(mismatched));
  }
  return roll;
}

}  // namespace swsim
