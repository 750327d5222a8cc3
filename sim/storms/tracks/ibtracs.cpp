// IBTrACS version 4, as CSV or NetCDF. It gives each agency's values side by side, under names such as
// usa_wind.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/tables/netcdf_rows.hpp"
#include "sim/storms/tracks/formats.hpp"
#include "sim/storms/tracks/storm_chooser.hpp"

namespace swsim::tracks {
namespace {

using Cells = std::vector<std::string>;

/// One storm of either kind of file.
struct ArchivedStorm {
  Cells times;
  std::function<std::string(std::size_t)> origin;
  /// By the column's name in CSV. Numbers have their units. Empty if the file lacks the column.
  std::function<Cells(const std::string&)> column;
};

struct Agency {
  std::string_view name;
  const char* averaging;  ///< of its winds
};

/// "wmo" repeats the values of whichever agency is responsible for the basin.
constexpr auto agencies = std::to_array<Agency>({{"usa", "1 min"},
                                                 {"tokyo", "10 min"},
                                                 {"newdelhi", "3 min"},
                                                 {"reunion", "10 min"},
                                                 {"bom", "10 min"},
                                                 {"nadi", "10 min"},
                                                 {"wellington", "10 min"},
                                                 {"cma", "2 min"},
                                                 {"hko", "10 min"},
                                                 {"kma", "10 min"},
                                                 {"wmo", "10 min"}});

std::string cell_at(const Cells& cells, std::size_t row) { return row < cells.size() ? cells[row] : ""; }

bool has_value(std::string_view cell) { return take_number(cell) > 0; }

/// The first agency that gives winds, or failing that pressures.
Agency choose_agency(const ArchivedStorm& storm, const std::string& wanted) {
  std::vector<std::string_view> reporting;
  for (const char* quantity : {"wind", "pres"}) {
    for (const Agency& agency : agencies) {
      if (std::ranges::any_of(storm.column(fmt::format("{}_{}", agency.name, quantity)), has_value)) {
        if (wanted.empty() || lower_case(wanted) == agency.name) {
          return agency;
        }
        if (std::ranges::count(reporting, agency.name) == 0) {
          reporting.push_back(agency.name);
        }
      }
    }
  }
  if (reporting.empty()) {
    return agencies.front();  // which gives no rows
  }
  throw InputError("{}: the agency {} gives no wind or pressure for this storm; give one of {}",
                   storm.origin(0), excerpt(wanted), fmt::join(reporting, ", "));
}

const char* averaging_of_wmo_agency(const std::string& name) {
  const auto* const agency = std::ranges::find(agencies, name, &Agency::name);
  if (holds_any(name, {"hurdat", "atcf", "cphc"})) {
    return agencies.front().averaging;
  }
  return agency != agencies.end() ? agency->averaging : "";
}

std::vector<TrackRow> agency_rows(const ArchivedStorm& storm, const TrackRequest& request) {
  const Agency agency = choose_agency(storm, request.agency);
  constexpr std::array<std::string_view, averaging_column> suffixes{"",     "lon", "lat",  "wind",
                                                                    "pres", "rmw", "poci", "roci"};
  std::array<Cells, column_count> columns;
  for (std::size_t n = x_column; n < column_count; ++n) {
    columns.at(n) = storm.column(
        fmt::format("{}_{}", agency.name, n < suffixes.size() ? suffixes.at(n) : column_heading(n)));
  }
  const std::array merged_position{storm.column("lon"), storm.column("lat")};
  const Cells wmo_agencies = agency.name == "wmo" ? storm.column("wmo_agency") : Cells{};

  std::vector<TrackRow> rows;
  std::string averaging = agency.averaging;
  for (std::size_t n = 0; n < storm.times.size(); ++n) {
    TrackRow row{{storm.times[n], cell_at(columns[x_column], n), cell_at(columns[y_column], n)},
                 storm.origin(n)};
    if (row.cells[x_column].empty() || row.cells[y_column].empty()) {
      row.cells[x_column] = cell_at(merged_position[0], n);
      row.cells[y_column] = cell_at(merged_position[1], n);
    }
    for (std::size_t column = wind_column; column < column_count; ++column) {
      row.cells.at(column) = with_agency_unit(cell_at(columns.at(column), n), column);
    }
    if (const std::string stated = averaging_of_wmo_agency(lower_case(cell_at(wmo_agencies, n)));
        !stated.empty()) {
      averaging = stated;
    }
    row.cells[averaging_column] = averaging;
    rows.push_back(std::move(row));
  }
  // The rows span the reports of all agencies. Keep the span of this one's.
  const auto is_reported = [](const TrackRow& row) {
    return has_value(row.cells[wind_column]) || has_value(row.cells[pressure_column]);
  };
  rows.erase(std::find_if(rows.rbegin(), rows.rend(), is_reported).base(), rows.end());
  rows.erase(rows.begin(), std::ranges::find_if(rows, is_reported));
  return rows;
}

/// A storm that was renamed has its names joined by colons.
StormLabel label_of(const ArchivedStorm& storm, const std::string& id, Cells aliases,
                    const std::string& names) {
  std::ranges::sort(aliases);
  aliases.erase(std::unique(aliases.begin(), aliases.end()), aliases.end());
  for (const std::string_view name : split(names, ':')) {
    aliases.emplace_back(name);
  }
  const auto [first, last] = life_of_storm(storm.times);
  return {id, aliases, first, last};
}

/// A variable on (storm, date_time), or one quadrant of a variable on (storm, date_time, quadrant).
Cells netcdf_column(const NetcdfRows& file, std::size_t storm, const std::string& name) {
  if (name == "wmo_agency") {
    return file.texts(name, storm);
  }
  constexpr std::array<std::string_view, 4> quadrants{"_ne", "_se", "_sw", "_nw"};
  const std::size_t quadrant =
      std::ranges::find_if(quadrants, [&](auto end) { return name.ends_with(end); }) - quadrants.begin();
  const bool by_quadrant = quadrant < quadrants.size();
  const std::string variable = name.substr(0, name.size() - (by_quadrant ? 3 : 0));
  const std::vector<double> values = file.numbers(variable, storm);
  const std::string unit = file.units(variable);
  Cells cells;
  for (std::size_t n = by_quadrant ? quadrant : 0; n < values.size();
       n += by_quadrant ? quadrants.size() : 1) {
    // Six digits give back the decimals that were stored as floats.
    cells.emplace_back(trimmed(std::isnan(values[n]) ? "" : fmt::format("{:.6g} {}", values[n], unit)));
  }
  return cells;
}

Cells netcdf_times(const NetcdfRows& file, std::size_t storm, const std::string& name) {
  Cells times = file.texts("iso_time", storm);
  if (!file.has("iso_time")) {
    const std::string units = file.units("time");
    const auto since = units.find(" since ");
    const auto unit_s = unit_in_si(units.substr(0, since), Dimension::time);
    if (since == std::string::npos || !unit_s) {
      throw InputError("{} has no iso_time, and no time with units such as 'days since 1858-11-17'", name);
    }
    const Date origin = date_at(units.substr(since + 7), name);
    for (const double count : file.numbers("time", storm)) {
      const double minutes = count * *unit_s / 60;
      times.push_back(
          std::abs(minutes) < 1e10 ? format_date(origin + std::chrono::minutes{std::llround(minutes)}) : "");
    }
  }
  times.erase(std::ranges::find(times, ""), times.end());  // all storms are padded to one length
  return times;
}

}  // namespace

std::vector<TrackRow> ibtracs_csv_rows(Table& table, const std::string& name, const TrackRequest& request) {
  const Table::Column time = table.require({"iso_time"});
  const auto id_column = table.find({"sid", "name"});
  const auto id_of = [&](const CsvRecord& row) { return id_column ? row.cell(id_column->index) : "unnamed"; };
  std::vector<CsvRecord> records;
  const auto cells_of = [&](const std::optional<Table::Column>& column, bool is_number) {
    Cells cells;
    for (std::size_t n = 0; column && n < records.size(); ++n) {
      cells.push_back(is_number ? table.quantity_text(records[n], *column) : records[n].cell(column->index));
    }
    return cells;
  };
  const auto atcf_id = table.find({"usa_atcf_id"});
  const auto storm_name = table.find({"name"});

  StormChooser chooser(name, request);
  for (auto row = table.next_row(); row;) {
    records.clear();
    for (const std::string id = id_of(*row); row && id_of(*row) == id; row = table.next_row()) {
      records.push_back(std::move(*row));
    }
    const ArchivedStorm storm{
        cells_of(time, false), [&](std::size_t n) { return table.origin(records[n]); },
        [&](const std::string& heading) { return cells_of(table.find({heading}), true); }};
    chooser.offer(label_of(storm, id_of(records.front()), cells_of(atcf_id, false),
                           cell_at(cells_of(storm_name, false), 0)),
                  [&] { return agency_rows(storm, request); });
  }
  return chooser.chosen_rows();
}

std::vector<TrackRow> ibtracs_netcdf_rows(const std::filesystem::path& file, const TrackRequest& request) {
  const NetcdfRows archive(file, "storm");
  if (!archive.has("sid") && !archive.has("name")) {
    throw InputError(
        "{} is NetCDF but not IBTrACS: it has no variable sid. Give gridded weather as forcing.wind_u, "
        "wind_v and pressure",
        file.string());
  }
  StormChooser chooser(file, request);
  for (std::size_t index = 0; index < archive.size(); ++index) {
    const std::string id = cell_at(archive.texts(archive.has("sid") ? "sid" : "name", index), 0);
    const ArchivedStorm storm{
        netcdf_times(archive, index, file),
        [&](std::size_t n) { return fmt::format("{}, storm {}, point {}", file.string(), id, n + 1); },
        [&](const std::string& name) { return netcdf_column(archive, index, name); }};
    if (!storm.times.empty()) {
      chooser.offer(
          label_of(storm, id, archive.texts("usa_atcf_id", index), cell_at(archive.texts("name", index), 0)),
          [&] { return agency_rows(storm, request); });
    }
  }
  return chooser.chosen_rows();
}

}  // namespace swsim::tracks
