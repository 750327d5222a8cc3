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

constexpr const char* entrained_name = "entrained";
/// A line for each key: the key, a space and its checksum. Absent if no forcing comes from a file.
constexpr const char* forcing_checksums_name = "forcing_checksums";

/// Calls `visit(name, variable, array)` for each array of a state that is in the run's precision.
template <typename State, typename Visit>
void for_each_real_array(State& state, const Visit& visit) {
  using enum SnapshotVariable;
  constexpr std::array level{eta1, eta2, hu1, hu2, hv1, hv2};
  for (std::size_t n = 0; n < level.size(); ++n) {
    const auto& info = info_of(level[n]);
    visit(std::string(info.name) + "_previous", info, state.previous[n]);
    visit(std::string(info.name), info, state.current[n]);
  }
  visit("eta1_max", info_of(eta1_max), state.eta1_max_m);
}

std::string checksum_of(const SavedState& state) {
  Checksum sum;
  const auto add = [&sum](const auto& values) {
    for (const double value : values) {
      sum.add(value);
    }
  };
  for_each_real_array(state,
                      [&](const auto&, const auto&, const RealArray& array) { std::visit(add, array); });
  add(state.entrained_m);
  return sum.text();
}

void add_state_variables(FileLayout& layout, const std::vector<std::string>& axes, const SavedState& state) {
  for_each_real_array(state, [&](const std::string& name, const VariableInfo& info, const RealArray& array) {
    const auto type = std::holds_alternative<Field>(array) ? StoredType::float64 : StoredType::float32;
    layout.variables.push_back({name, type, axes, described(info.long_name, info.units)});
  });
  layout.variables.push_back(
      {entrained_name, StoredType::float64, axes, described("thickness gained by the upper layer", "m")});
  layout.attributes["state_checksum"] = checksum_of(state);
}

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
                      const Field& depth_m, const SavedState* state) {
  FileLayout layout{attributes};
  // Steps are doubles, since classic files have no 64-bit integer.
  layout.attributes.insert({{"snapshot_interval", cadence.snapshot_every_s},
                            {"series_interval", cadence.series_every_s},
                            {"step", static_cast<double>(resume_point.step)},
                            {"last_snapshot_step", static_cast<double>(resume_point.last_snapshot)},
                            {"last_series_step", static_cast<double>(resume_point.last_series_row)},
                            {"first_volume", resume_point.first_volume_m3}});
  add_forcing_checksums(layout, resume_point.forcing_checksums);
  const auto axes = add_grid_axes(layout, grid, Staggering::centre);
  layout.variables.push_back(depth_variable(axes, StoredType::float32));
  if (state != nullptr) {
    add_state_variables(layout, axes, *state);
  }

  OutputWriter file(path, layout);
  file.write("depth", std::span(depth_m));
  if (state != nullptr) {
    for_each_real_array(*state, [&](const std::string& name, const auto&, const RealArray& array) {
      file.write(name, span_of(array));
    });
    file.write(entrained_name, std::span(state->entrained_m));
  }
  file.close();
  begin_flush(staging_path(path));
}

double saved_state_bytes(const Grid& grid, Precision precision) {
  const auto real_arrays = 2 * std::tuple_size_v<SavedLevel> + 1;
  return static_cast<double>(grid.cell_count()) *
         (real_arrays * bytes_of(stored_type(precision)) + sizeof(double));
}

CheckpointHeader read_checkpoint_header(const std::filesystem::path& path) {
  const OutputReader file(path);
  if (file.number("swsim_format") > file_format_version) {
    throw InputError("{} has format {}, and this swsim reads up to {}. Resume with swsim {} or later",
                     path.string(), file.number("swsim_format"), file_format_version,
                     file.text("swsim_version"));
  }
  constexpr double shortest_s = 1e-300;
  const auto step = [&](const char* name, double least) {
    return std::llround(sound_number(file, name, least));
  };
  return {file.text("swsim_config"),
          file.text("device"),
          file.text("swsim_version"),
          {sound_number(file, "time_step", shortest_s), sound_number(file, "snapshot_interval", shortest_s),
           sound_number(file, "series_interval", shortest_s)},
          {step("step", 0), step("last_snapshot_step", -1), step("last_series_step", -1),
           sound_number(file, "first_volume", 0), forcing_checksums_in(file)}};
}

std::vector<float> read_checkpoint_depth(const std::filesystem::path& path) {
  return OutputReader(path).read<float>("depth");
}

SavedState read_checkpoint_state(const std::filesystem::path& path) {
  const OutputReader file(path);
  SavedState state;
  for_each_real_array(
      state, [&](const std::string& name, const auto&, RealArray& array) { array = file.read_reals(name); });
  state.entrained_m = file.read<double>(entrained_name);
  if (checksum_of(state) != file.text("state_checksum")) {
    throw InputError(
        "{} is damaged: its values do not match their checksum. Restore it from a copy, or remove it with "
        "its snapshots and time series to start them again",
        path.string());
  }
  return state;
}

}  // namespace swsim
