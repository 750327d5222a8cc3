// NAME.diag.nc: time series of integrals and extremes, and at stations.
#include <algorithm>
#include <cmath>

#include "sim/io/output/cf_layout.hpp"
#include "sim/observers/overflow.hpp"
#include "sim/observers/shared_variables.hpp"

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

/// Stations have the wind too, if the snapshots do.
std::vector<SnapshotVariable> station_winds(const Settings& settings) {
  std::vector<SnapshotVariable> winds{"wind_u", "wind_v"};
  std::erase_if(winds, [&output = settings.output](const auto& wind) {
    return output.stations.empty() || std::ranges::count(output.variables, wind) == 0;
  });
  return winds;
}

FileLayout series_layout(const MemberOutput& output, const Grid& grid) {
  const Settings& settings = output.member.settings;
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  for (const auto& series : series_values({}, settings)) {
    layout.variables.push_back(
        {series.name, StoredType::float64, {record_dimension}, described(series.long_name, series.units)});
    if (std::string_view(series.units) == "W") {
      layout.variables.back().attributes["comment"] = "a mean since the point before";
    }
  }
  add_station_places(layout, output, grid);
  if (!output.station_cells.empty()) {
    layout.attributes["featureType"] = "timeSeries";
  }
  const auto add_at_stations = [&](std::string_view variable) {
    FileLayout of_maps;
    layout.variables.push_back(
        at_stations(snapshot_variable_in(of_maps, grid, variable, StoredType::float64), grid));
  };
  for (const auto& part :
       std::span(station_parts).first(output.station_cells.empty() ? 0 : station_parts.size())) {
    add_at_stations(part.first);
  }
  std::ranges::for_each(station_winds(settings), add_at_stations);
  return layout;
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
  auto rows = driver.take_series_rows();
  std::vector<std::vector<CellIndex>> cells;
  bool overflowed = false;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    cells.push_back(members[slot]->station_cells);
    overflowed |= !members[slot]->failure && !std::isfinite(rows[slot].diagnostics.kinetic_energy_j);
  }
  if (overflowed) {  // find out where
    checked_snapshot(driver, "speed1", members);
    checked_snapshot(driver, "speed2", members);
  }
  const auto samples = driver.sample(cells);
  std::vector<Record> records;
  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    SeriesRow& row = rows[slot];
    const double volume_m3 = row.diagnostics.volume_m3[0] + row.diagnostics.volume_m3[1];
    const double first_volume_m3 = members[slot]->resume_point.first_volume_m3;
    row.volume_drift = (volume_m3 - first_volume_m3) / first_volume_m3;
    if (!members[slot]->failure) {
      members[slot]->newest_row = row;
      members[slot]->extremes.include(row.diagnostics);
    }
    records.push_back(record_of(members[slot]->member.settings, row, samples[slot]));
  }
  for (const auto& wind : station_winds(members.front()->member.settings)) {
    for (std::size_t slot = 0; const Field& values : driver.sample(wind, cells)) {
      records[slot++][station_variable_name(wind)] = values;
    }
  }
  return records;
}

}  // namespace

extern const OutputStream series_stream{
    .name = "series",
    .suffix = series_suffix,
    .title = "time series",
    .interval_key = "output.diagnostics_every",
    .has_stations = true,
    .interval_s = [](const Settings& settings) { return settings.output.diagnostics_every_s; },
    .layout = series_layout,
    .write_constants = write_station_names,
    .take = take_series};

}  // namespace swsim
