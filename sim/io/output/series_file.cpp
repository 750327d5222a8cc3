#include "sim/io/output/series_file.hpp"

#include <algorithm>

#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/output_writer.hpp"
#include "sim/io/output/record_file.hpp"

namespace swsim {
namespace {

struct SeriesValue {
  const char* name;
  const char* units;
  const char* long_name;
  double value;
};

auto series_values(const SeriesRow& row) {
  const auto& all = row.diagnostics;
  return std::to_array<SeriesValue>({
      {"volume1", "m3", "upper layer volume", all.volume_m3[0]},
      {"volume2", "m3", "lower layer volume", all.volume_m3[1]},
      {"mass", "kg", "mass of both layers", all.mass_kg},
      {"volume_drift", "1", "total volume over its first value, less 1", row.volume_drift},
      {"kinetic_energy", "J", "kinetic energy", all.kinetic_energy_j},
      {"potential_energy", "J", "available potential energy", all.potential_energy_j},
      {"energy", "J", "kinetic and potential energy", all.kinetic_energy_j + all.potential_energy_j},
      {"eta1_rms", "m", "root mean square of sea surface height", all.eta_rms_m[0]},
      {"eta2_rms", "m", "root mean square of interface height", all.eta_rms_m[1]},
      {"eta1_mean_abs", "m", "mean absolute sea surface height", all.eta_mean_abs_m[0]},
      {"eta2_mean_abs", "m", "mean absolute interface height", all.eta_mean_abs_m[1]},
      {"max_speed", "m s-1", "highest speed in either layer", all.max_speed_m_s},
      {"min_thickness1", "m", "least thickness of the upper layer", all.min_thickness_m[0]},
      {"min_thickness2", "m", "least thickness of the lower layer", all.min_thickness_m[1]},
      {"courant", "1", "step over the stability limit, currents included", all.courant},
      {"entrained_volume", "m3", "net volume moved from the lower layer to the upper",
       all.entrained_volume_m3},
  });
}

constexpr std::array<std::pair<SnapshotVariable, double Flow<double>::*>, 6> station_parts{{
    {SnapshotVariable::eta1, &Flow<double>::eta1},
    {SnapshotVariable::eta2, &Flow<double>::eta2},
    {SnapshotVariable::u1, &Flow<double>::u1},
    {SnapshotVariable::v1, &Flow<double>::v1},
    {SnapshotVariable::u2, &Flow<double>::u2},
    {SnapshotVariable::v2, &Flow<double>::v2},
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
                  const std::vector<CellIndex>& cells, const Field& depth_m) {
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
    depth.values.push_back(depth_m[grid.index(cell.i, cell.j)]);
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

}  // namespace

FileLayout series_layout(const Settings& settings, const Grid& grid, const std::vector<CellIndex>& cells,
                         const Field& depth_m) {
  FileLayout layout;
  add_time_axis(layout, settings.time.start);
  for (const auto& series : series_values({})) {
    layout.variables.push_back(
        {series.name, StoredType::float64, {record_dimension}, described(series.long_name, series.units)});
  }
  if (!cells.empty()) {
    add_stations(layout, settings.output.stations, grid, cells, depth_m);
  }
  return layout;
}

void stage_series_file(const std::filesystem::path& path, const FileLayout& layout,
                       const std::vector<Station>& stations) {
  OutputWriter file(path, layout);
  const auto length = station_name_length(stations);
  std::string names;
  for (const auto& station : stations) {
    names.append(station.name).append(length - station.name.size(), '\0');
  }
  if (!names.empty()) {
    file.write("station_name", std::span<const char>(names));
  }
  file.close();
}

void append_series(const std::filesystem::path& path, const std::vector<SeriesRow>& rows) {
  std::map<std::string, std::vector<double>> columns;
  for (const auto& row : rows) {
    columns[record_dimension].push_back(row.time_s);
    for (const auto& series : series_values(row)) {
      columns[series.name].push_back(series.value);
    }
    for (const auto& [variable, part] : station_parts) {
      for (const auto& station : row.stations) {
        columns[station_variable_name(info_of(variable).name)].push_back(station.*part);
      }
    }
  }
  std::vector<NamedValues> variables;
  variables.reserve(columns.size());
  for (const auto& [name, column] : columns) {
    variables.push_back({name, std::span(column)});
  }
  append_records(path, variables);
}

}  // namespace swsim
