// NAME.diag.nc: time series of integrals and extremes, and at stations.
#include <algorithm>
#include <cmath>

#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/overflow.hpp"

namespace swsim {
namespace {

constexpr std::array<std::pair<std::string_view, double Flow<double>::*>, 6> station_parts{{
    {"eta1", &Flow<double>::eta1},
    {"eta2", &Flow<double>::eta2},
    {"u1", &Flow<double>::u1},
    {"v1", &Flow<double>::v1},
    {"u2", &Flow<double>::u2},
    {"v2", &Flow<double>::v2},
}};

std::string station_variable_name(std::string_view name) { return "station_" + std::string(name); }

std::size_t station_name_length(const std::vector<Station>& stations) {
  std::size_t length = 1;
  for (const auto& station : stations) {
    length = std::max(length, station.name.size());
  }
  return length;
}

void add_stations(FileLayout& layout, const std::vector<Station>& stations, const Grid& grid,
                  const std::vector<CellIndex>& cells, const Bed& bed) {
  layout.dimensions.push_back({"station", stations.size()});
  layout.dimensions.push_back({"name_length", station_name_length(stations)});
  layout.variables.push_back(
      {"station_name",
       StoredType::text,
       {"station", "name_length"},
       {{"long_name", "station name"}, {"cf_role", "timeseries_id"}, {"_Encoding", "utf-8"}}});
  auto [x, y] = horizontal_coordinates(grid);
  auto depth = depth_variable({}, StoredType::float64);
  for (const auto& cell : cells) {
    x.values.push_back(grid.x_centre(cell.i));
    y.values.push_back(grid.y_centre(cell.j));
    depth.values.push_back(bed.rest_depth_m(grid.index(cell.i, cell.j)));
  }
  for (auto* const place : {&x, &y, &depth}) {
    place->name = station_variable_name(place->name);
    place->dimensions = {"station"};
    layout.variables.push_back(*place);
  }
  for (const auto& part : station_parts) {
    const auto& info = info_of(part.first);
    auto attributes = described(info.long_name, info.units, info.standard_name);
    attributes["coordinates"] = y.name + " " + x.name + " station_name";
    layout.variables.push_back({station_variable_name(info.name),
                                StoredType::float64,
                                {record_dimension, "station"},
                                attributes,
                                true});
  }
}

FileLayout series_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  for (const auto& series : series_values({}, settings)) {
    layout.variables.push_back(
        {series.name, StoredType::float64, {record_dimension}, described(series.long_name, series.units)});
  }
  if (!output.station_cells.empty()) {
    add_stations(layout, settings.output.stations, grid, output.station_cells, *output.member.inputs->bed());
  }
  return layout;
}

void write_station_names(const MemberOutput& output, OutputWriter& file) {
  const auto& stations = output.member.settings.output.stations;
  const auto length = station_name_length(stations);
  std::string names;
  for (const auto& station : stations) {
    names.append(station.name).append(length - station.name.size(), '\0');
  }
  if (!names.empty()) {
    file.write("station_name", std::span<const char>(names));
  }
}

Record record_of(const Settings& settings, const SeriesRow& row, const std::vector<Flow<double>>& stations) {
  Record record;
  for (const auto& series : series_values(row, settings)) {
    record[series.name] = Field{series.value};
  }
  for (const auto& [variable, part] : station_parts) {
    if (Field values(stations.size()); !values.empty()) {
      std::ranges::transform(stations, values.begin(), part);
      record[station_variable_name(variable)] = std::move(values);
    }
  }
  return record;
}

std::vector<Record> take_series(const LeapfrogDriver& driver, OutputBatch members) {
  const auto diagnostics = driver.diagnostics();
  std::vector<std::vector<CellIndex>> cells;
  bool overflowed = false;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    cells.push_back(members[slot]->station_cells);
    overflowed |= !members[slot]->failure && !std::isfinite(diagnostics[slot].kinetic_energy_j);
  }
  if (overflowed) {  // find out where
    checked_snapshot(driver, "speed1", members);
    checked_snapshot(driver, "speed2", members);
  }
  const auto samples = driver.sample(cells);
  std::vector<Record> records;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    const double volume_m3 = diagnostics[slot].volume_m3[0] + diagnostics[slot].volume_m3[1];
    double& first_volume_m3 = members[slot]->resume_point.first_volume_m3;
    if (driver.step() == 0) {
      first_volume_m3 = volume_m3;
    }
    const SeriesRow row{diagnostics[slot], (volume_m3 - first_volume_m3) / first_volume_m3};
    if (!members[slot]->failure) {
      members[slot]->newest_row = row;
      members[slot]->extremes.include(row.diagnostics);
    }
    records.push_back(record_of(members[slot]->member.settings, row, samples[slot]));
  }
  return records;
}

}  // namespace

extern const OutputStream series_stream{
    .name = "series",
    .suffix = series_suffix,
    .title = "time series",
    .interval_key = "output.diagnostics_every",
    .interval_s = [](const Settings& settings) { return settings.output.diagnostics_every_s; },
    .layout = series_layout,
    .write_constants = write_station_names,
    .take = take_series};

}  // namespace swsim
