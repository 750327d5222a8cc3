#include "sim/io/output/checkpoint_file.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/io/netcdf_length.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/checksum.hpp"
#include "sim/io/output/direct_writes.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {
namespace {

// Each of these two has a line for each entry: a word, a space and the rest. It is absent if it has none.
constexpr const char* forcing_checksums_name = "forcing_checksums";
constexpr const char* added_output_name = "added_output";

// Format 1 has only the second, which then covers the values of the arrays alone.
constexpr const char* header_checksum_name = "header_checksum";
constexpr const char* state_checksum_name = "state_checksum";

constexpr std::string_view interval_suffix = "_interval";
std::string last_record_name(const std::string& stream) { return "last_" + stream + "_step"; }

/// Of the attributes that a resume acts on. Others may be edited, or added as `history` is by many tools.
std::string header_checksum(const FileAttributes& attributes) {
  constexpr auto names =
      std::to_array<std::string_view>({"swsim_format", "swsim_config", "member", "time_step", "step",
                                       "first_volume", forcing_checksums_name, added_output_name});
  Checksum sum;
  for (const auto& [name, value] : attributes) {
    if (std::ranges::count(names, name) > 0 || name.ends_with(interval_suffix) || name.starts_with("last_")) {
      sum.add(name);
      std::visit([&sum](const auto& content) { sum.add(content); }, value);
    }
  }
  return sum.text();
}

void add_values(Checksum& sum, const RealArray& array) {
  std::visit(
      [&sum](const auto& values) {
        for (const double value : values) {
          sum.add(value);
        }
      },
      array);
}

/// It includes the header's, so that the arrays of one checkpoint do not pass under the header of another.
std::string state_checksum(const std::string& of_header, const RealArray& depth_m, const SavedState& state) {
  Checksum sum;
  sum.add(of_header);
  add_values(sum, depth_m);
  for (const SavedArray& array : state) {
    sum.add(array.name);
    add_values(sum, array.values);
  }
  return sum.text();
}

std::string format1_checksum(const SavedState& state) {
  Checksum sum;
  for (const SavedArray& array : state) {
    add_values(sum, array.values);
  }
  return sum.text();
}

bool is_format1(const OutputReader& file) {
  return file.number("swsim_format") == 1 && !file.text_attribute(header_checksum_name);
}

void require_checksum(const OutputReader& file, const char* name, const std::string& computed) {
  if (computed != file.text(name)) {
    throw InputError(
        "{} is damaged: its contents do not match their checksum. Restore it from a copy, or remove it with "
        "the run's other files to start again",
        file.path().string());
  }
}

/// Throws unless the attribute is finite, and at least `least`.
double checked_number(const OutputReader& file, const std::string& name, double least) {
  constexpr double most = 1e300;
  const double value = file.number(name);
  if (std::isnan(value) || value < least || value > most) {
    throw InputError("{} is damaged: its {} is {}", file.path().string(), name, value);
  }
  return value;
}

FileAttributes resume_attributes(const Cadence& cadence, const ResumePoint& point) {
  // Steps are doubles, since classic files have no 64-bit integer.
  FileAttributes attributes{{"step", static_cast<double>(point.step)},
                            {"first_volume", point.first_volume_m3}};
  for (const auto& [stream, every_s] : cadence.every_s) {
    const auto last = point.last_record.find(stream);
    attributes[stream + std::string(interval_suffix)] = every_s;
    attributes[last_record_name(stream)] = last == point.last_record.end() ? -1.0 : last->second;
  }
  for (const auto& [key, checksum] : point.forcing_checksums) {
    std::get<std::string>(attributes[forcing_checksums_name]) += fmt::format("{} {}\n", key, checksum);
  }
  for (const auto& [name, step] : point.added_output) {
    std::get<std::string>(attributes[added_output_name]) += fmt::format("{} {}\n", step, name);
  }
  return attributes;
}

ResumePoint resume_point_in(const OutputReader& file) {
  ResumePoint point{.step = std::llround(checked_number(file, "step", 0)),
                    .first_volume_m3 = checked_number(file, "first_volume", 0)};
  std::istringstream checksums(file.text_attribute(forcing_checksums_name).value_or(""));
  for (std::string key, checksum; checksums >> key >> checksum;) {
    point.forcing_checksums[key] = checksum;
  }
  std::istringstream added(file.text_attribute(added_output_name).value_or(""));
  Step step = 0;
  for (std::string name; std::getline((added >> step).ignore(), name);) {
    point.added_output[name] = step;
  }
  return point;
}

/// An array that is not a map, such as the drifters' positions, lies on a dimension named after its length.
std::vector<std::string> add_dimensions_for(FileLayout& layout, const Grid& grid, const RealArray& array) {
  const std::size_t length = std::visit([](const auto& values) { return values.size(); }, array);
  if (length == grid.cell_count()) {
    return add_grid_axes(layout, grid, Staggering::centre);
  }
  const auto name = fmt::format("values_{}", length);
  if (std::ranges::count(layout.dimensions, name, &FileDimension::name) == 0) {
    layout.dimensions.push_back({name, length});
  }
  return {name};
}

}  // namespace

void stage_checkpoint(const std::filesystem::path& path, const FileAttributes& attributes,
                      const Cadence& cadence, const ResumePoint& resume_point, const Grid& grid,
                      const Field& depth_m, const SavedState& state) {
  FileLayout layout{attributes};
  layout.attributes.merge(resume_attributes(cadence, resume_point));
  const RealArray stored_depth_m = std::vector<float>(depth_m.begin(), depth_m.end());
  const auto of_header = header_checksum(layout.attributes);
  layout.attributes[header_checksum_name] = of_header;
  // Summing takes as long as writing, so it goes on meanwhile. This text keeps its place.
  layout.attributes[state_checksum_name] = of_header;
  auto of_state =
      std::async(std::launch::async, [&] { return state_checksum(of_header, stored_depth_m, state); });

  std::map<std::size_t, ValueSpan> by_position;
  const auto add = [&](const FileVariable& variable, const RealArray& values) {
    by_position[layout.variables.size()] = span_of(values);
    layout.variables.push_back(variable);
  };
  add(depth_variable(add_grid_axes(layout, grid, Staggering::centre), StoredType::float32), stored_depth_m);
  for (const SavedArray& array : state) {
    const auto type = std::holds_alternative<Field>(array.values) ? StoredType::float64 : StoredType::float32;
    add({array.name, type, add_dimensions_for(layout, grid, array.values),
         described(array.long_name, array.units)},
        array.values);
  }

  OutputWriter(path, layout).close();
  const auto staged = staging_path(path);
  try {
    const ClassicPlaces places = classic_places(staged);
    for (const auto& [position, values] : by_position) {
      write_values(staged, places.begins.at(position), layout.variables[position].type, values);
    }
    const std::string sum = of_state.get();
    write_values(staged, classic_attribute_offset(staged, state_checksum_name), StoredType::text,
                 std::span(sum));
  } catch (...) {
    std::error_code ignored;
    remove(staged, ignored);
    throw;
  }
  begin_flush(staged);
}

CheckpointHeader read_checkpoint_header(const std::filesystem::path& path) {
  const OutputReader file(path);
  if (!is_format1(file)) {
    require_checksum(file, header_checksum_name, header_checksum(file.layout().attributes));
  }
  constexpr double shortest_s = 1e-300;
  CheckpointHeader header{file.text("swsim_config"),
                          file.text("device"),
                          file.text("swsim_version"),
                          member_number_of(file),
                          {checked_number(file, "time_step", shortest_s), {}},
                          resume_point_in(file),
                          file.text_attribute(warnings_attribute).value_or("")};
  for (const auto& attribute : file.layout().attributes) {
    if (const std::string& name = attribute.first; name.ends_with(interval_suffix)) {
      const auto stream = name.substr(0, name.size() - interval_suffix.size());
      header.cadence.every_s[stream] = checked_number(file, name, shortest_s);
      header.resume_point.last_record[stream] =
          std::llround(checked_number(file, last_record_name(stream), -1));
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
  for (const ResultVariable& variable : file.variables()) {
    if (variable.dimensions != std::vector{variable.name} && variable.name != "depth" &&
        variable.name != crs_name) {
      state.push_back({{variable.name, variable.long_name, variable.units}, file.read_reals(variable.name)});
    }
  }
  require_checksum(file, state_checksum_name,
                   is_format1(file) ? format1_checksum(state)
                                    : state_checksum(header_checksum(file.layout().attributes),
                                                     file.read_reals("depth"), state));
  return state;
}

int member_number_of(const OutputReader& file) {
  return static_cast<int>(std::lround(file.number_attribute("member").value_or(0)));
}

}  // namespace swsim
