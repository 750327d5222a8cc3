#include "sim/observers/forcing_checksums.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "sim/core/wildcards.hpp"
#include "sim/io/output/checksum.hpp"
#include "sim/model/tracer_fields.hpp"

namespace swsim {
namespace {

bool has_tide_files(const Settings& settings) {
  const auto is_file = [](const OptionalField& field) {
    return field && std::holds_alternative<FileField>(field->source);
  };
  const auto reads_file = [&](const HarmonicSpec& spec) {
    return is_file(spec.amplitude) || is_file(spec.phase);
  };
  return settings.tides && (!settings.tides->atlas.empty() ||
                            std::ranges::any_of(settings.tides->boundary, [&](const auto& constituent) {
                              return std::ranges::any_of(constituent.second, reads_file);
                            }));
}

constexpr std::string_view records_suffix = ".records";

/// Over the first records of a field's files. Its terms add up, so that it can be carried on.
struct RecordSum {
  std::size_t count = 0;
  std::uint64_t sum = 0;
  std::uint64_t stamp = 0;  ///< of the files. While that stays, the records need not be read again.

  static RecordSum from(const std::string& text) {
    RecordSum parsed;
    char colon = 0;
    std::istringstream(text) >> parsed.count >> colon >> parsed.sum >> colon >> parsed.stamp;
    return parsed;
  }
  std::string text() const { return fmt::format("{}:{}:{}", count, sum, stamp); }

  void extend_to(std::size_t wanted, const FieldOrigin& origin) {
    for (; count < std::min(wanted, origin.record_times_s.size()); ++count) {
      Checksum term;
      term.add(origin.record_times_s[count]);
      term.add(std::to_string(origin.record_checksum(count)));
      sum += term.value();
    }
  }
};

std::uint64_t stamp_of(const OptionalField& spec) {
  Checksum sum;
  for (const auto& path : matching_files(std::get<FileField>(spec.value().source).paths)) {
    std::error_code gone;  // which the run finds out for itself
    sum.add(
        fmt::format("{} {}", file_size(path, gone), last_write_time(path, gone).time_since_epoch().count()));
  }
  return sum.value();
}

std::string levees_checksum(const std::vector<Levee>& levees) {
  Checksum sum;
  for (const Levee& levee : levees) {
    for (const auto& [place, crest_m] : levee.points) {
      sum.add_as_floats(Field{place.x, place.y, crest_m});
    }
  }
  return sum.text();
}

/// Of the first frame and the last, which stand for a steady field too, and of the tide, rivers and levees.
ForcingChecksums frame_checksums(const Member& member, double time_s) {
  const double interval_s = member.settings.forcing.interval_s;
  ForcingChecksums checksums;
  const auto first_and_last = [&](std::string_view key) {
    const SharedField last = member.inputs->field(key, std::floor(time_s / interval_s) * interval_s);
    Checksum sum;
    sum.add_as_floats(*member.inputs->field(key, 0));
    sum.add_as_floats(*last);
    return sum.text();
  };
  for (const InputInfo& input : input_table()) {
    if (may_vary(input.use) && member.settings.fields.from_file(input.key) &&
        member.inputs->source(input.key)) {
      checksums[std::string(input.key)] = first_and_last(input.key);
    }
  }
  if (const SharedTide tide = has_tide_files(member.settings) ? member.inputs->boundary_tide() : nullptr) {
    Checksum sum;
    for (const Flow<Field>& part : tide->parts) {
      for (const Field* const values : {&part.eta1, &part.u1, &part.v1}) {
        sum.add_as_floats(*values);
      }
    }
    checksums["tides"] = sum.text();
  }
  for (const TracerField& field : tracer_fields(member.settings)) {
    if (may_vary(field.use) && std::holds_alternative<FileField>(field.spec->source)) {
      checksums[field.key] = first_and_last(field.key);
    }
  }
  const auto is_table = [](const River& river) {
    return std::holds_alternative<DischargeTable>(river.discharge);
  };
  if (std::ranges::any_of(member.settings.rivers, is_table)) {
    constexpr int most_frames = 10'000;
    const double frames = std::floor(time_s / interval_s);
    Checksum sum;
    for (int n = 0; n <= std::min<double>(frames, most_frames); ++n) {
      for (const Discharge& discharge : member.inputs->discharges()) {
        sum.add(discharge(std::floor(n * std::max(frames / most_frames, 1.0)) * interval_s));
      }
    }
    checksums["rivers"] = sum.text();
  }
  if (const auto subgrid = member.inputs->bed()->subgrid; subgrid && !subgrid->levees.empty()) {
    checksums["bathymetry.levees"] = levees_checksum(subgrid->levees);
  }
  return checksums;
}

/// The last step of a run may end beyond its files, but the one before it cannot.
double last_forced_s(Step step, double step_s) { return static_cast<double>(step - 1) * step_s; }

}  // namespace

ForcingChecksums forcing_checksums(const Member& member, Step step, double step_s,
                                   const ForcingChecksums& earlier) {
  if (step == 0) {
    return {};
  }
  const double time_s = last_forced_s(step, step_s);
  ForcingChecksums checksums = frame_checksums(member, time_s);
  for (const InputInfo& input : input_table()) {
    const SharedSource source = may_vary(input.use) ? member.inputs->source(input.key) : nullptr;
    if (const SharedOrigin origin = source ? source->origin() : nullptr;
        origin && origin->record_checksum && member.settings.fields.from_file(input.key)) {
      const std::string key = std::string(input.key).append(records_suffix);
      RecordSum records = earlier.contains(key) ? RecordSum::from(earlier.at(key)) : RecordSum{};
      records.extend_to(
          std::ranges::lower_bound(origin->record_times_s, time_s) - origin->record_times_s.begin() + 1,
          *origin);
      records.stamp = stamp_of(member.settings.fields[input.key]);
      checksums[key] = records.text();
    }
  }
  return checksums;
}

std::optional<std::string> changed_forcing(const Member& member, Step step, double step_s,
                                           const ForcingChecksums& stored) {
  for (const auto& [key, checksum] : frame_checksums(member, last_forced_s(step, step_s))) {
    if (stored.contains(key) && stored.at(key) != checksum) {
      return key;
    }
    const auto entry = stored.find(std::string(key).append(records_suffix));
    if (entry == stored.end()) {
      continue;
    }
    if (const RecordSum before = RecordSum::from(entry->second);
        before.stamp != stamp_of(member.settings.fields[key])) {
      RecordSum now;
      if (const SharedOrigin origin = member.inputs->source(key)->origin()) {
        now.extend_to(before.count, *origin);
      }
      if (now.sum != before.sum) {
        return key;
      }
    }
  }
  return std::nullopt;
}

}  // namespace swsim
