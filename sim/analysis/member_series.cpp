#include "sim/analysis/member_series.hpp"

#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/io/output/slice_writer.hpp"

namespace swsim {
namespace {

/// The series have times of their own.
constexpr const char* series_time_name = "series_time";

std::filesystem::path series_file_of(const MemberInventory& inventory, int number) {
  return OutputPaths(member_file(inventory.folder, number)).series;
}

bool is_member_series(const FileVariable& variable) {
  return variable.has_records() && variable.name != record_dimension;
}

std::vector<double> values_in_records(const OutputReader& file, const FileVariable& variable,
                                      const std::vector<std::size_t>& records) {
  const auto all = file.read<double>(variable.name);
  const auto width = file.layout().value_count(variable);
  std::vector<double> values;
  for (const auto record : records) {
    const auto row = std::span(all).subspan(record * width, width);
    values.insert(values.end(), row.begin(), row.end());
  }
  return values;
}

void add_member_axis(const MemberInventory& inventory, FileLayout& layout) {
  layout.dimensions.push_back({member_name, inventory.used.size()});
  layout.variables.push_back({.name = member_name,
                              .type = StoredType::int32,
                              .dimensions = {member_name},
                              .attributes = {{"long_name", "members used"}, {"standard_name", "realization"}},
                              .values = {inventory.used.begin(), inventory.used.end()}});
  for (const auto& varied : inventory.settings.ensemble.value().vary) {
    const auto& key = varied.first;
    FileVariable variable{.name = stored_name_of_key(key),
                          .dimensions = {member_name},
                          .attributes = {{"long_name", key}, {"comment", "in SI units, as in a config"}}};
    for (const auto& values : inventory.values) {
      variable.values.push_back(values.contains(key) ? values.at(key) : fill_value);
    }
    layout.variables.push_back(std::move(variable));
  }
}

}  // namespace

void add_member_series_layout(const MemberInventory& inventory, FileLayout& layout) {
  add_member_axis(inventory, layout);
  const OutputReader first(series_file_of(inventory, inventory.used.front()));
  const auto& times_s = inventory.series_times.times_s();
  for (const auto& dimension : first.layout().dimensions) {
    layout.dimensions.push_back(
        dimension.name == record_dimension ? FileDimension{series_time_name, times_s.size()} : dimension);
  }
  for (auto variable : first.layout().variables) {
    if (is_member_series(variable)) {
      variable.dimensions.front() = series_time_name;
      variable.dimensions.insert(variable.dimensions.begin(), member_name);
    } else if (variable.name == record_dimension) {
      variable.name = variable.dimensions.front() = series_time_name;
      variable.attributes.erase("axis");  // tools expect one time axis in a file
      variable.values = times_s;
    } else if (variable.type != StoredType::text) {
      variable.values = first.read<double>(variable.name);
    }
    layout.variables.push_back(std::move(variable));
  }
}

void write_member_series(const MemberInventory& inventory, const std::filesystem::path& statistics_file) {
  SliceWriter file(statistics_file);
  for (std::size_t row = 0; row < inventory.used.size(); ++row) {
    const OutputReader series(series_file_of(inventory, inventory.used[row]), OutputReader::Length::trusted);
    const auto records = inventory.series_times.records_in(series);
    for (const auto& variable : series.layout().variables) {
      if (is_member_series(variable)) {
        const auto values = values_in_records(series, variable, records);
        file.write(variable.name, row, std::span(values));
      } else if (row == 0 && variable.type == StoredType::text) {
        const auto letters = series.read<char>(variable.name);
        file.write(variable.name, 0, std::span(letters));
      }
    }
  }
  file.close();
}

}  // namespace swsim
