#include "sim/io/output/checkpoint_file.hpp"

#include <cmath>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/core/version.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/checksum.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

/// A line for each key: the key, a space and its checksum. Absent if no forcing comes from a file.
constexpr const char* forcing_checksums_name = "forcing_checksums";

std::string checksum_of(const SavedState& state) {
  Checksum sum;
  for (const SavedArray& array : state) {
    std::visit(
        [&sum](const auto& values) {
          for (const double value : values) {
            sum.add(value);
          }
        },
        array.values);
  }
  return sum.text();
}

constexpr std::string_view interval_suffix = "_interval";
std::string last_record_name(const std::string& stream) { return "last_" + stream + "_step"; }

/// Throws unless the attribute is finite, and at least `least`.
double sound_number(const OutputReader& file, const std::string& name, double least) {
  constexpr double most = 1e300;
  const double value = file.number(name);
  if (std::isnan(value) || value < least || value > most) {
    throw InputError("{} is damaged: its {} is {}", file.path().string(), name, value);
  }
  return value;
}

void add_forcing_checksums(FileLayout& layout, const ForcingChecksums& checksums) {
  for (const auto& [key, checksum] : checksums) {
    std::get<std::string>(layout.attributes[forcing_checksums_name]) += fmt::format("{} {}\n", key, checksum);
  }
}

ForcingChecksums forcing_checksums_in(const OutputReader& file) {
  ForcingChecksums checksums;
  if (file.layout().attributes.contains(forcing_checksums_name)) {
    std::istringstream lines(file.text(forcing_checksums_name));
    for (std::string key, checksum; lines >> key >> checksum;) {
      checksums[key] = checksum;
    }
  }
  return checksums;
}

}  // namespace

void stage_checkpoint(const std::filesystem::path& path, const FileAttributes& attributes,
                      const Cadence& cadence, const ResumePoint& resume_point, const Grid& grid,
                      const Field& depth_m, const SavedState& state) {
  FileLayout layout{attributes};
  // Steps are doubles, since classic files have no 64-bit integer.
  layout.attributes.insert(
      {{"step", static_cast<double>(resume_point.step)}, {"first_volume", resume_point.first_volume_m3}});
  for (const auto& [stream, every_s] : cadence.every_s) {
    const auto last = resume_point.last_record.find(stream);
    layout.attributes[stream + std::string(interval_suffix)] = every_s;
    layout.attributes[last_record_name(stream)] =
        last == resume_point.last_record.end() ? -1.0 : last->second;
  }
  add_forcing_checksums(layout, resume_point.forcing_checksums);
  const auto axes = add_grid_axes(layout, grid, Staggering::centre);
  layout.variables.push_back(depth_variable(axes, StoredType::float32));
  for (const SavedArray& array : state) {
    const auto type = std::holds_alternative<Field>(array.values) ? StoredType::float64 : StoredType::float32;
    layout.variables.push_back({array.name, type, axes, described(array.long_name, array.units)});
  }
  layout.attributes["state_checksum"] = checksum_of(state);

  OutputWriter file(path, layout);
  file.write("depth", std::span(depth_m));
  for (const SavedArray& array : state) {
    file.write(array.name, span_of(array.values));
  }
  file.close();
  begin_flush(staging_path(path));
}

CheckpointHeader read_checkpoint_header(const std::filesystem::path& path) {
  const OutputReader file(path);
  if (file.number("swsim_format") > file_format_version) {
    throw InputError("{} has format {}, and this swsim reads up to {}. Resume with swsim {} or later",
                     path.string(), file.number("swsim_format"), file_format_version,
                     file.text("swsim_version"));
  }
  constexpr double shortest_s = 1e-300;
  CheckpointHeader header{file.text("swsim_config"),
                          file.text("device"),
                          file.text("swsim_version"),
                          {sound_number(file, "time_step", shortest_s), {}},
                          {std::llround(sound_number(file, "step", 0)),
                           {},
                           sound_number(file, "first_volume", 0),
                           forcing_checksums_in(file)}};
  for (const auto& attribute : file.layout().attributes) {
    if (const std::string& name = attribute.first; name.ends_with(interval_suffix)) {
      const auto stream = name.substr(0, name.size() - interval_suffix.size());
      header.cadence.every_s[stream] = sound_number(file, name, shortest_s);
      header.resume_point.last_record[stream] =
          std::llround(sound_number(file, last_record_name(stream), -1));
    }
  }
  return header;
}

std::vector<float> read_checkpoint_depth(const std::filesystem::path& path) {
  return OutputReader(path).read<float>("depth");
}

SavedState read_checkpoint_state(const std::filesystem::path& path) {
  const OutputReader file(path);
  SavedState state;
  for (const FileVariable& variable : file.layout().variables) {
    if (variable.dimensions.size() == 2 && variable.name != "depth") {
      state.push_back({{variable.name, "", ""}, file.read_reals(variable.name)});
    }
  }
  if (checksum_of(state) != file.text("state_checksum")) {
    throw InputError(
        "{} is damaged: its values do not match their checksum. Restore it from a copy, or remove it with "
        "its snapshots and time series to start them again",
        path.string());
  }
  return state;
}

}  // namespace swsim
