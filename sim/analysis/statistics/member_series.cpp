#include "sim/analysis/statistics/member_series.hpp"

#include <algorithm>
#include <cmath>

#include "sim/analysis/station_series.hpp"
#include "sim/ensemble/forecast_draws.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

/// Some variables of some members, with a row for each member and NaN in gaps.
using SeriesByName = std::map<std::string, Matrix>;

bool lies_on_members(const FileVariable& variable) {
  return !variable.dimensions.empty() && variable.dimensions.front() == member_name;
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

/// The longest text that a member has for the key, or 0 if its values are numbers.
std::size_t label_length(const MemberInventory& inventory, const std::string& name) {
  std::size_t length = 0;
  for (const auto& values : inventory.varied) {
    length = std::max(length, text_in(values, name).value_or("").size());
  }
  return length;
}

/// The member's last map of `eta1_max` at its stations, as far as it has one there.
Field mapped_peaks_m(const MemberInventory& inventory, int number, const OutputReader& series) {
  const Grid window = output_grid(inventory.settings, Grid(inventory.settings));
  const Field y = series.read(window.spherical ? "station_lat" : "station_y");
  Field peaks_m(y.size(), NAN);
  if (std::ranges::count(inventory.settings.output.variables, "eta1_max") == 0) {
    return peaks_m;
  }
  const OutputReader snapshots(member_file(inventory.folder, number), OutputReader::Length::trusted);
  std::ranges::transform(series.read(window.spherical ? "station_lon" : "station_x"), y, peaks_m.begin(),
                         [&](double at_x, double at_y) {
                           const auto cell = cell_in_window({at_x, at_y}, window);
                           return cell ? snapshots
                                             .read("eta1_max", {snapshots.record_count() - 1},
                                                   RecordRange{static_cast<std::size_t>(cell->j)})
                                             .at(cell->i)
                                       : NAN;
                         });
  return peaks_m;
}

void set_row(Matrix& matrix, RecordRange members, std::size_t member, std::span<const double> values) {
  if (matrix.rows == 0) {
    matrix = Matrix(members.count, values.size());
  }
  if (values.size() != matrix.columns) {
    throw InputError("the members' time series changed while they were being read");
  }
  std::ranges::copy(values, matrix.row(member - members.first).begin());
}

/// `members` are positions in the inventory.
SeriesByName series_in_files(const MemberInventory& inventory, RecordRange members,
                             const std::vector<std::string>& names) {
  // Each variable lies scattered over the whole file, which is read only once if it fits in a block.
  constexpr std::size_t most_block_bytes = 16 << 20;
  SeriesByName all;
  for (std::size_t member = members.first; member < members.first + members.count; ++member) {
    const OutputReader series(series_file_of(inventory, inventory.used[member]),
                              OutputReader::Length::trusted, most_block_bytes);
    const auto records = inventory.series_times.records_in(series);
    for (const std::string& name : names) {
      set_row(all[name], members, member,
              name == station_peaks_name ? mapped_peaks_m(inventory, inventory.used[member], series)
                                         : values_in_records(series, name, records));
    }
  }
  return all;
}

SeriesByName series_in_batches(const MemberInventory& inventory, RecordRange members,
                               const std::vector<std::string>& names) {
  const auto wanted = std::span(inventory.used).subspan(members.first, members.count);
  SeriesByName all;
  for (const auto& path : inventory.batches) {
    const OutputReader batch(path);
    const Field numbers = batch.read(member_name);
    const auto first = std::ranges::lower_bound(numbers, wanted.front());
    const RecordRange rows{
        static_cast<std::size_t>(first - numbers.begin()),
        static_cast<std::size_t>(std::ranges::upper_bound(numbers, wanted.back()) - first)};
    for (const std::string& name : names) {
      const Field values = batch.read(name, {}, rows);
      for (std::size_t row = 0; row < rows.count; ++row) {
        const std::size_t member =
            std::ranges::lower_bound(inventory.used, first[row]) - inventory.used.begin();
        const std::size_t width = values.size() / rows.count;
        set_row(all[name], members, member, std::span(values).subspan(row * width, width));
      }
    }
  }
  return all;
}

/// A map follows every step, but may be missing. A station whose series is never wet has no peak.
void raise_peaks_to_series(const MemberInventory& inventory, SeriesByName& all) {
  if (!all.contains(station_peaks_name)) {
    return;
  }
  Matrix& peaks_m = all.at(station_peaks_name);
  const Matrix& heights_m = all.at(station_heights_name);
  const Field& times_s = inventory.series_times.times_s();
  const std::size_t first =
      (std::ranges::lower_bound(times_s, inventory.settings.output.peaks_after_s) - times_s.begin()) %
      times_s.size();
  for (std::size_t member = 0; member < peaks_m.rows; ++member) {
    for (std::size_t station = 0; station < peaks_m.columns; ++station) {
      double highest_m = NAN;
      for (std::size_t n = first * peaks_m.columns + station; n < heights_m.columns; n += peaks_m.columns) {
        highest_m = std::fmax(highest_m, heights_m(member, n));
      }
      peaks_m(member, station) = std::isnan(highest_m) ? NAN : std::fmax(highest_m, peaks_m(member, station));
    }
  }
}

void copy_series(const MemberInventory& inventory, RecordRange members, const std::vector<std::string>& names,
                 const std::function<void(const std::string&, Matrix&)>& update, OutputWriter& file) {
  SeriesByName all = inventory.batches.empty() ? series_in_files(inventory, members, names)
                                               : series_in_batches(inventory, members, names);
  raise_peaks_to_series(inventory, all);
  if (update) {
    std::ranges::for_each(all, [&](auto& series) { update(series.first, series.second); });
    raise_peaks_to_series(inventory, all);
  }
  for (auto& [name, matrix] : all) {
    file.write_block(name, {members}, std::span<const double>(with_fill_in_gaps(std::move(matrix.values))));
  }
}

void add_model_errors(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout) {
  const auto add = [&](const std::string& key, double ModelErrors::*error, const FileAttributes& attributes) {
    FileVariable variable{.name = "forecast_" + key, .dimensions = {member_name}, .attributes = attributes};
    for (const int number : inventory.used) {
      variable.values.push_back(draw_model_errors(inventory.settings, number).*error);
    }
    if (update != nullptr) {
      update->update_parameter(variable.name, variable.values);
    }
    layout.variables.push_back(std::move(variable));
  };
  add("model_error", &ModelErrors::log_stress, described("ln of the factor on the wind's stress", "1"));
  add("level_error", &ModelErrors::level_m, described("rise of the sea outside after lead 0", "m"));
}

/// It has the names and places of the stations.
OutputReader first_series_file(const MemberInventory& inventory) {
  return OutputReader(inventory.batches.empty() ? series_file_of(inventory, inventory.used.front())
                                                : inventory.batches.front());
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
  if (inventory.settings.ensemble.value().forecast) {
    add_model_errors(inventory, update, layout);
  }
  return names;
}

void write_member_labels(const MemberInventory& inventory, OutputWriter& file) {
  for (const auto& [name, first_value] : inventory.varied.front()) {
    const std::size_t length = label_length(inventory, name);
    for (std::size_t member = 0; length > 0 && member < inventory.varied.size(); ++member) {
      std::string label = text_in(inventory.varied[member], name).value_or("");
      label.resize(length);
      file.write_block(name, {{member, 1}}, std::span<const char>(label));
    }
  }
}

std::vector<FileAttributes> read_varied_values(const OutputReader& file, const EnsembleSettings& ensemble) {
  std::vector<FileAttributes> members(file.variable(member_name).shape.at(0));
  for (const auto& varied : ensemble.vary) {
    const std::string name = stored_name_of_key(varied.first);
    const auto set_all = [&](const auto& values) {
      for (std::size_t member = 0; member < members.size(); ++member) {
        members[member][name] = values.at(member);
      }
    };
    if (file.variable(name).type == StoredType::text) {
      set_all(file.read_labels(name));
    } else {
      set_all(file.read(name));
    }
  }
  return members;
}

FileLayout series_by_member(FileLayout series, const std::string& varied, const Field& times_s) {
  *std::ranges::find(series.dimensions, record_dimension, &FileDimension::name) = {series_time_name,
                                                                                   times_s.size()};
  for (auto& variable : series.variables) {
    if (variable.name == record_dimension) {
      variable.name = variable.dimensions.front() = series_time_name;
      variable.attributes.erase("axis");  // tools expect one time axis in a file
      variable.values = times_s;
    } else if (variable.has_records()) {
      variable.type = StoredType::float64;
      variable.dimensions.front() = series_time_name;
      variable.dimensions.insert(variable.dimensions.begin(), member_name);
      if (const auto own = text_in(variable.attributes, "coordinates"); !varied.empty()) {
        variable.attributes["coordinates"] = own ? *own + " " + varied : varied;
      }
    }
    variable.attributes.erase("cf_role");  // which belongs to files that hold nothing but stations
  }
  if (const auto heights = std::ranges::find(series.variables, station_heights_name, &FileVariable::name);
      heights != series.variables.end()) {
    FileVariable peaks{
        station_peaks_name, StoredType::float64, {member_name, "station"}, heights->attributes, true};
    peaks.attributes["long_name"] = "highest sea surface of the run, or of its forecast";
    series.variables.push_back(std::move(peaks));
  }
  return series;
}

void add_member_series_layout(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout) {
  const std::string varied = add_member_axis(inventory, update, layout);
  const OutputReader first = first_series_file(inventory);
  FileLayout series = unpacked_layout(first);
  for (auto& variable : series.variables) {
    if (variable.type != StoredType::text && !variable.has_records() && !lies_on_members(variable)) {
      variable.values = with_fill_in_gaps(first.read(variable.name));
    }
  }
  add_missing(layout, inventory.batches.empty()
                          ? series_by_member(series, varied, inventory.series_times.times_s())
                          : series);
}

Matrix read_member_series(const MemberInventory& inventory, const std::string& name) {
  return std::move(series_in_files(inventory, {0, inventory.used.size()}, {name}).at(name));
}

void write_member_series(const MemberInventory& inventory, MemberUpdate* update, const FileLayout& layout,
                         OutputWriter& file) {
  write_member_labels(inventory, file);
  const OutputReader first = first_series_file(inventory);
  const std::size_t members = inventory.used.size();
  std::vector<std::string> names;
  std::size_t bytes = 0;
  for (const auto& variable : layout.variables) {
    if (variable.type == StoredType::text && !lies_on_members(variable)) {
      file.write(variable.name, std::span<const char>(first.read<char>(variable.name)));
    } else if (variable.type != StoredType::text && lies_on_members(variable) &&
               variable.dimensions.size() > 1) {
      names.push_back(variable.name);
      bytes += layout.value_count(variable) * sizeof(double);
    }
  }
  if (update == nullptr) {
    const std::size_t stride = std::max<std::size_t>(members * band_budget_bytes / bytes, 1);
    for (std::size_t member = 0; member < members; member += stride) {
      copy_series(inventory, {member, std::min(stride, members - member)}, names, {}, file);
    }
    return;
  }
  // An update needs all members at once, so it takes the variables in turn.
  const auto update_series = [&](const std::string& name, Matrix& values) {
    update->update_series(*std::ranges::find(layout.variables, name, &FileVariable::name), values);
  };
  for (const std::string& name : names) {
    if (name != station_heights_name) {
      const auto together = name == station_peaks_name ? std::vector<std::string>{name, station_heights_name}
                                                       : std::vector{name};
      copy_series(inventory, {0, members}, together, update_series, file);
    }
  }
}

}  // namespace swsim
