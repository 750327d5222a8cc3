// HURDAT2, the National Hurricane Center's archive. Each storm has a line with its id and name, then its
// rows.
#include <fmt/core.h>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/storms/tracks/formats.hpp"
#include "sim/storms/tracks/storm_chooser.hpp"

namespace swsim::tracks {
namespace {

enum HurdatField {
  hurdat_day,
  hurdat_clock,
  hurdat_lat = 4,
  hurdat_lon,
  hurdat_wind,
  hurdat_pressure,
  hurdat_first_wind_radius,
  hurdat_radius = 20  ///< absent from releases before 2022
};

/// As AL092008. A typo in its digits still ends the storm before.
bool is_storm_heading(const CsvRecord& record) {
  const std::string id = record.cell(0);
  return id.size() > 4 && is_letter(id[0]) && is_letter(id[1]) && is_digit(id[2]);
}

TrackRow hurdat_row(const CsvRecord& record, const std::string& origin) {
  TrackRow row{{fmt::format("{}{:0>4}", record.cell(hurdat_day), record.cell(hurdat_clock)),
                record.cell(hurdat_lon), record.cell(hurdat_lat)},
               origin};
  const auto copy = [&](std::size_t field, std::size_t column) {
    row.cells.at(column) = with_agency_unit(record.cell(field), column);
  };
  copy(hurdat_wind, wind_column);
  copy(hurdat_pressure, pressure_column);
  copy(hurdat_radius, radius_column);
  for (std::size_t n = 0; first_wind_radius_column + n < column_count; ++n) {
    copy(hurdat_first_wind_radius + n, first_wind_radius_column + n);
  }
  return row;
}

}  // namespace

bool is_hurdat_record(const CsvRecord& record) {
  const auto ends_in = [&](HurdatField field, std::string_view hemispheres) {
    const std::string cell = record.cell(field);
    return cell.size() > 1 && hemispheres.find(cell.back()) != std::string_view::npos;
  };
  return record.cell(hurdat_day).size() == 8 && is_digits(record.cell(hurdat_day)) &&
         record.cell(hurdat_clock).size() <= 4 && is_digits(record.cell(hurdat_clock)) &&
         ends_in(hurdat_lat, "NS") && ends_in(hurdat_lon, "EW");
}

std::vector<TrackRow> hurdat_rows(CsvReader& records, const std::string& name, const TrackRequest& request) {
  StormChooser chooser(name, request);
  CsvRecord heading{0, {"unnamed"}};
  std::vector<TrackRow> rows;
  int bad_line = 0;
  const auto finish_storm = [&] {
    std::vector<std::string> times(rows.size());
    std::ranges::transform(rows, times.begin(), [](const TrackRow& row) { return row.cells[time_column]; });
    const auto [first, last] = life_of_storm(times);
    const auto checked_rows = [&] {
      if (bad_line > 0) {
        throw InputError(
            "{}:{}: not a HURDAT2 record, with YYYYMMDD and hhmm in columns 1 and 2, and a position such as "
            "23.1N, 84.0W in columns 5 and 6; correct or remove the line",
            name, bad_line);
      }
      return rows;
    };
    if (!rows.empty() || bad_line > 0) {
      chooser.offer({heading.cell(0), {heading.cell(1)}, first, last}, checked_rows);
    }
    rows.clear();
    bad_line = 0;
  };
  while (const auto record = records.next()) {
    if (is_storm_heading(*record)) {
      finish_storm();
      heading = *record;
    } else if (is_hurdat_record(*record)) {
      rows.push_back(hurdat_row(*record, fmt::format("{}:{}", name, record->line)));
    } else if (bad_line == 0 &&
               (heading.line > 0 || !rows.empty())) {  // above the first storm there may be a title
      bad_line = record->line;
    }
  }
  finish_storm();
  return chooser.chosen_rows();
}

}  // namespace swsim::tracks
