#include "sim/analysis/statistics/member_series.hpp"

#include <algorithm>
#include <cmath>

#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

/// The series have times of their own.
constexpr const char* series_time_name = "series_time";

bool is_member_series(const FileVariable& variable) {
  return variable.has_records() && variable.name != record_dimension;
}

std::vector<double> values_in_records(const OutputReader& file, const std::string& name,
                                      const std::vector<std::size_t>& records) {
  const auto all = file.read(name);
  const auto width = all.size() / file.record_count();
  std::vector<double> values;
  for (const auto record : records) {
    const auto row = std::span(all).subspan(record * width, width);
    values.insert(values.end(), row.begin(), row.end());
  }
  return values;
}

void write_with_fill(SliceWriter& file, const std::string& name, std::size_t first,
                     std::vector<double> values) {
  file.write(name, first, std::span<const double>(with_fill_in_gaps(std::move(values))));
}

/// The longest text that a member has for the key, or 0 if its values are numbers.
std::size_t label_length(const MemberInventory& inventory, const std::string& name) {
  std::size_t length = 0;
  for (const auto& values : inventory.varied) {
    length = std::max(length, text_in(values, name).value_or("").size());
  }
  return length;
}

}  // namespace

std::filesystem::path series_file_of(const MemberInventory& inventory, int number) {
  return OutputPaths(member_file(inventory.folder, number)).series;
}

std::string add_member_axis(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout) {
  layout.dimensions.push_back({member_name, inventory.used.size()});
  layout.variables.push_back(
      {.name = member_name,
       .type = StoredType::int32,
       .dimensions = {member_name},
       .attributes = {{"long_name", "members used"}, {"standard_name", "realization"}, {"units", "1"}},
       .values = {inventory.used.begin(), inventory.used.end()}});
  std::string names;
  for (const auto& varied : inventory.settings.ensemble.value().vary) {
    FileVariable variable{.name = stored_name_of_key(varied.first),
                          .dimensions = {member_name},
                          .attributes = {{"long_name", varied.first}}};
    if (const std::size_t length = label_length(inventory, variable.name); length > 0) {
      variable.type = StoredType::text;
      variable.dimensions.push_back(
          layout.dimensions.emplace_back(FileDimension{variable.name + "_length", length}).name);
      variable.attributes["_Encoding"] = "utf-8";
    } else {
      variable.attributes["comment"] = "in SI units, as in a config";
      for (const auto& values : inventory.varied) {
        variable.values.push_back(number_in(values, variable.name).value_or(fill_value));
      }
      if (update != nullptr) {
        update->update_parameter(varied.first, variable.values);
      }
    }
    names += (names.empty() ? "" : " ") + variable.name;
    layout.variables.push_back(std::move(variable));
  }
  return names;
}

void write_member_labels(const MemberInventory& inventory, SliceWriter& file) {
  for (const auto& [name, first_value] : inventory.varied.front()) {
    const std::size_t length = label_length(inventory, name);
    for (std::size_t member = 0; length > 0 && member < inventory.varied.size(); ++member) {
      std::string label = text_in(inventory.varied[member], name).value_or("");
      label.resize(length);
      file.write(name, member, std::span<const char>(label));
    }
  }
}

void add_member_series_layout(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout) {
  const std::string varied = add_member_axis(inventory, update, layout);
  const OutputReader first(series_file_of(inventory, inventory.used.front()));
  const auto& times_s = inventory.series_times.times_s();
  for (const auto& dimension : first.layout().dimensions) {
    layout.dimensions.push_back(
        dimension.name == record_dimension ? FileDimension{series_time_name, times_s.size()} : dimension);
  }
  for (auto variable : unpacked_layout(first).variables) {
    variable.type = variable.type == StoredType::text ? variable.type : StoredType::float64;
    if (is_member_series(variable)) {
      variable.dimensions.front() = series_time_name;
      variable.dimensions.insert(variable.dimensions.begin(), member_name);
      if (const auto own = text_in(variable.attributes, "coordinates"); !varied.empty()) {
        variable.attributes["coordinates"] = own ? *own + " " + varied : varied;
      }
    } else if (variable.name == record_dimension) {
      variable.name = variable.dimensions.front() = series_time_name;
      variable.attributes.erase("axis");  // tools expect one time axis in a file
      variable.values = times_s;
    } else if (variable.type != StoredType::text) {
      variable.values = first.read(variable.name);
    }
    variable.attributes.erase("cf_role");  // which belongs to files that hold nothing but stations
    layout.variables.push_back(std::move(variable));
  }
}

Matrix read_member_series(const MemberInventory& inventory, const std::string& name) {
  Matrix all;
  for (const int number : inventory.used) {
    const OutputReader series(series_file_of(inventory, number), OutputReader::Length::trusted);
    const auto values = values_in_records(series, name, inventory.series_times.records_in(series));
    all.values.insert(all.values.end(), values.begin(), values.end());
    all.columns = values.size();
    ++all.rows;
  }
  return all;
}

void write_member_series(const MemberInventory& inventory, MemberUpdate* update,
                         const std::filesystem::path& statistics_file) {
  SliceWriter file(statistics_file);
  write_member_labels(inventory, file);
  const OutputReader first(series_file_of(inventory, inventory.used.front()));
  std::vector<std::string> copied;
  for (const auto& variable : first.variables()) {
    if (variable.type == StoredType::text) {
      const auto letters = first.read<char>(variable.name);
      file.write(variable.name, 0, std::span(letters));
    } else if (is_member_series(variable) && update == nullptr) {
      copied.push_back(variable.name);
    } else if (is_member_series(variable)) {
      Matrix values = read_member_series(inventory, variable.name);
      update->update_series(variable, values);
      write_with_fill(file, variable.name, 0, std::move(values.values));
    }
  }
  // Without an update, only one member need be in memory.
  for (std::size_t row = 0; !copied.empty() && row < inventory.used.size(); ++row) {
    const OutputReader series(series_file_of(inventory, inventory.used[row]), OutputReader::Length::trusted);
    const auto records = inventory.series_times.records_in(series);
    for (const auto& name : copied) {
      write_with_fill(file, name, row, values_in_records(series, name, records));
    }
  }
  file.close();
}

}  // namespace swsim
