// The two formats of track file, each taken apart into rows of text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>

#include "sim/config/track.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/table.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

using Record = CsvRecord;

std::vector<Record> records_of(const std::string& text) {
  std::istringstream stream(text);
  CsvReader reader(stream, ',');
  std::vector<Record> records;
  while (auto record = reader.next()) {
    records.push_back(std::move(*record));
  }
  return records;
}

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

enum AtcfColumn {
  atcf_date = 2,
  atcf_minutes,
  atcf_technique,
  atcf_lat = 6,
  atcf_lon,
  atcf_wind,
  atcf_pressure,
  atcf_radius = 19
};

bool is_atcf_record(const Record& record) {
  const auto in_tenths = [&](AtcfColumn column) {
    const std::string cell = record.cell(column);
    return cell.size() > 1 && is_letter(cell.back()) && is_digits(cell.substr(0, cell.size() - 1));
  };
  return record.cell(atcf_date).size() == 10 && is_digits(record.cell(atcf_date)) && in_tenths(atcf_lat) &&
         in_tenths(atcf_lon);
}

TrackRow atcf_row(const Record& record, const std::string& origin) {
  const auto degrees = [&](AtcfColumn column) {
    std::string tenths = record.cell(column);
    return tenths.insert(tenths.size() - 2, ".");
  };
  const auto measured = [&](AtcfColumn column, const char* unit) {  // 0 and -999 stand for unknown
    const std::string cell = record.cell(column);
    return cell.find_first_not_of('0') == std::string::npos || cell.starts_with('-') ? "" : cell + unit;
  };
  const std::string minutes = record.cell(atcf_minutes);
  return {{fmt::format("{}{:0>2}", record.cell(atcf_date), minutes), degrees(atcf_lon), degrees(atcf_lat),
           measured(atcf_wind, " kt"), measured(atcf_pressure, " hPa"), measured(atcf_radius, " nmi")},
          origin};
}

}  // namespace

bool is_atcf(const std::string& text) { return std::ranges::any_of(records_of(text), is_atcf_record); }

std::vector<TrackRow> atcf_rows(const std::string& text, const std::string& name) {
  std::vector<TrackRow> rows;
  for (const Record& record : records_of(text)) {
    const std::string origin = fmt::format("{}:{}", name, record.line);
    if (!is_atcf_record(record)) {
      throw InputError(
          "{}: not an ATCF record, with YYYYMMDDHH in column 3 and a position such as 231N, 840W in "
          "columns 7 and 8; mend or remove the line",
          origin);
    }
    if (lower_case(record.cell(atcf_technique)) != "best") {
      throw InputError("{}: {} is a forecast or an analysis; use the storm's best track (its b-deck)", origin,
                       excerpt(record.cell(atcf_technique)));
    }
    rows.push_back(atcf_row(record, origin));
  }
  return rows;
}

std::vector<TrackRow> csv_rows(const std::string& text, const std::string& name, bool spherical) {
  const std::vector<std::string> names{"time",     spherical ? "lon" : "x", spherical ? "lat" : "y",
                                       "max_wind", "central_pressure",      "radius"};
  std::istringstream stream(text);
  Table table(stream, name, names);
  if (!table.find({names[1]}) && !table.find({names[2]})) {
    throw InputError("{} is neither an ATCF best track nor CSV with the header {}", name,
                     fmt::join(names, ","));
  }
  std::array<Table::Column, 6> columns;
  std::ranges::transform(names, columns.begin(),
                         [&](const auto& heading) { return table.require({heading}); });
  std::vector<TrackRow> rows;
  while (const auto record = table.next_row()) {
    TrackRow& row =
        rows.emplace_back(TrackRow{{table.time_text(*record, columns[0])}, table.origin(*record)});
    for (std::size_t n = 1; n < columns.size(); ++n) {
      row.cells.at(n) = table.quantity_text(*record, columns.at(n));
    }
  }
  return rows;
}

}  // namespace swsim::config
