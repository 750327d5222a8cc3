#include "sim/run/shared_past.hpp"

#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/statistics/statistics.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/run/resume.hpp"

namespace swsim {
namespace {

/// As seconds since 1970.
std::optional<double> lead_0_date_s(const Settings& settings) {
  const auto lead_0_s = settings.forcing.cyclone ? settings.forcing.cyclone->lead_0_s() : std::nullopt;
  return lead_0_s
             ? std::optional(static_cast<double>(settings.time.start.time_since_epoch().count()) + *lead_0_s)
             : std::nullopt;
}

}  // namespace

bool members_have_one_past(const Settings& settings) {
  const auto& ensemble = settings.ensemble;
  // Each member's drifters have random numbers of their own.
  return ensemble && ensemble->forecast && ensemble->vary.empty() && !ensemble->perturb_eta1 &&
         !ensemble->perturb_eta2 && settings.drifters.empty();
}

std::filesystem::path past_checkpoint(const std::filesystem::path& snapshot_file) {
  return OutputPaths(OutputPaths(snapshot_file).with_suffix(".past")).checkpoint;
}

bool is_next_cycle(const RunRequest& request) {
  const auto& from = request.branch_from;
  const auto now_s = lead_0_date_s(request.settings);
  if (from.empty() || !now_s) {
    return false;
  }
  for (const auto& past : {past_checkpoint(from), past_checkpoint(member_file(output_stem(from), 0))}) {
    if (exists(past)) {
      const Settings before = Checkpoint(past).settings;
      if (lead_0_date_s(before) > now_s) {
        throw InputError(
            "cannot start the next cycle, since {} is from a later forecast than this one. Check the track "
            "and its `issued`, or run without --branch",
            from.string());
      }
      return lead_0_date_s(before) < now_s || keeps_only_statistics(before) ||
             (before.ensemble && before.ensemble->forecast);
    }
  }
  if (const auto before = holds_statistics(from) ? settings_if_readable(OutputReader(from)) : std::nullopt;
      before && before->ensemble && before->ensemble->forecast) {
    throw InputError(
        "cannot start the next cycle, since {} is missing. A run has none if it began at its lead 0, or kept "
        "only statistics of members that differ in more than their storms. Run from the start, without "
        "--branch",
        past_checkpoint(from).string());
  }
  return false;
}

SharedPast::SharedPast(const MemberOutput& first) : folder_(absolute(first.paths.snapshots).parent_path()) {
  create_directories(folder_);
  const auto path = first.paths.with_suffix(".past") += ".partial";
  file_.open(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  require_sound_file();
  remove(path);
}

void SharedPast::require_sound_file() const {
  if (!file_) {
    throw MachineError("cannot keep the records of the members' past in {}. Is its disk full?",
                       folder_.string());
  }
}

void SharedPast::write(const OutputStream& stream, const std::vector<Record>& by_slot) {
  auto& arrays = contents_.emplace_back(&stream, std::vector<Array>{}).second;
  for (const auto& variable : by_slot.front()) {
    std::visit(
        [&]<typename Real>(const std::vector<Real>& values) {
          arrays.push_back({variable.first,
                            std::is_same_v<Real, float> ? Precision::float32 : Precision::float64,
                            values.size()});
          file_.write(reinterpret_cast<const char*>(values.data()),
                      std::ssize(std::as_bytes(std::span(values))));
        },
        variable.second);
  }
  require_sound_file();
}

void SharedPast::close(const MemberOutput& first, Step step, SavedState state) {
  state_ = std::make_shared<const SavedState>(std::move(state));
  end_ = first.resume_point;
  end_.step = step;
  extremes_ = first.extremes;
  warnings_ = text_in(first.attributes, warnings_attribute);
}

void SharedPast::hand_state_to(MemberOutput& output) const {
  output.shared_state = state_;
  output.resume_point = end_;
  output.extremes = extremes_;
  if (warnings_) {
    output.attributes[warnings_attribute] = *warnings_;
  }
}

void SharedPast::hand_records_to(RecordStore& store, std::size_t members) {
  file_.seekg(0);
  for (const auto& [stream, arrays] : contents_) {
    Record record;
    for (const auto& [name, precision, count] : arrays) {
      record[name] =
          precision == Precision::float32 ? RealArray(std::vector<float>(count)) : RealArray(Field(count));
      std::visit(
          [this](auto& values) {
            file_.read(reinterpret_cast<char*>(values.data()), std::ssize(std::as_bytes(std::span(values))));
          },
          record[name]);
    }
    require_sound_file();
    store.write(*stream, std::vector(members, record));
  }
}

}  // namespace swsim
