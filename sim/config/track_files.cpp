// The two formats of track file, each taken apart into rows of text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "sim/config/track.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

struct Record {
  int line = 0;
  std::vector<std::string> cells{};

  std::string cell(std::size_t index) const { return index < cells.size() ? cells[index] : ""; }
};

/// The records of RFC 4180, without the empty ones and comments. Quotes count only at the start of a cell.
std::vector<Record> records_of(std::string_view text, char separator) {
  std::vector<Record> records;
  Record record{1};
  std::string cell;
  int line = 1;
  bool in_quotes = false;
  bool quoted_cell = false;
  for (const char c : text) {
    line += c == '\n' ? 1 : 0;
    if (c == '"' && (quoted_cell || cell.empty())) {
      quoted_cell = true;
      in_quotes = !in_quotes;
    } else if (in_quotes || (c != separator && c != '\n')) {
      cell.append(c == ' ' && cell.empty() ? 0 : 1, c);
    } else {
      record.cells.push_back(plain_symbols(std::exchange(cell, "")));
      quoted_cell = false;
    }
    if (c == '\n' && !in_quotes) {
      if (!std::ranges::all_of(record.cells, &std::string::empty) && !record.cells.front().starts_with('#')) {
        records.push_back(std::move(record));
      }
      record = {line};
    }
  }
  if (in_quotes) {
    records.push_back(
        {record.line, {"an unclosed quote"}});  // for the caller to refuse, as it does any bad row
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

struct Column {
  std::size_t index = 0;
  std::string unit;
};
using Columns = std::array<Column, 6>;

std::array<std::string, 6> column_names(bool spherical) {
  return {"time", spherical ? "lon" : "x", spherical ? "lat" : "y", "max_wind", "central_pressure", "radius"};
}

/// The letters of a heading before any unit, so that "Max Wind (kt)" matches max_wind.
std::string heading_name(const std::string& heading) {
  std::string name = lower_case(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.' || c == '\n'; });
  return replace_all(replace_all(name, "longitude", "lon"), "latitude", "lat");
}

std::string heading_unit(const std::string& heading) {
  const auto open = heading.find_first_of("([");
  return open == std::string::npos ? ""
                                   : heading.substr(open + 1, heading.find_first_of(")]", open) - open - 1);
}

std::optional<Columns> columns_in(const Record& record, const std::string& name, bool spherical) {
  Columns columns;
  const auto names = column_names(spherical);
  std::vector<std::string> missing;
  for (std::size_t n = 0; n < names.size(); ++n) {
    const auto matches = [wanted = heading_name(names.at(n))](const std::string& cell) {
      return heading_name(cell) == wanted;
    };
    const auto found = std::ranges::find_if(record.cells, matches);
    if (found == record.cells.end()) {
      missing.push_back(names.at(n));
      continue;
    }
    if (std::any_of(found + 1, record.cells.end(), matches)) {
      throw InputError("{}:{}: two columns are headed {}; keep one", name, record.line, names.at(n));
    }
    columns.at(n) = {static_cast<std::size_t>(found - record.cells.begin()), heading_unit(*found)};
  }
  if (!missing.empty() && missing.size() < names.size() / 2) {  // it is the header all the same
    throw InputError("{}:{}: no column is headed {}; the header is {}", name, record.line,
                     fmt::join(missing, " or "), fmt::join(names, ","));
  }
  return missing.empty() ? std::optional(columns) : std::nullopt;
}

/// Whether the bracket after `time` says more than UTC or a format: "UTC-5", "CDT", "local time".
bool names_other_zone(const std::string& unit) {
  const std::string zone = lower_case(trimmed(unit));
  if (zone.starts_with("utc") || zone.starts_with("gmt")) {
    return zone.find_first_of("+-", 3) <= 4;
  }
  const bool abbreviation = (zone.size() == 3 || zone.size() == 4) && zone.ends_with('t');
  return abbreviation || zone == "lt" || zone.starts_with("local");
}

/// A bare number gets its column's unit. A comma in it is the decimal mark, unless it could as well part
/// thousands.
std::string csv_cell(const Record& record, const Column& column, char separator) {
  std::string cell = record.cell(column.index);
  const std::string lower = lower_case(cell);
  if (lower == "na" || lower == "n/a" || lower == "#n/a" || lower == "nan") {
    return "";
  }
  const auto comma = cell.find(',');
  const std::string pointed = replace_all(cell, ",", ".");
  if (dimension_of(pointed) && (separator == ';' || comma == std::string::npos || cell.size() - comma != 4)) {
    cell = pointed;
  }
  const bool compact_date = is_digits(cell) && cell.size() >= 10;
  const bool bare = dimension_of(cell) == Dimension::none && !compact_date;
  return bare && !column.unit.empty() ? cell + ' ' + column.unit : cell;
}

/// Archives such as IBTrACS give the units in a row below the header. Returns whether `record` is one.
bool take_units(const Record& record, Columns& columns) {
  if (std::ranges::any_of(std::span(columns).first(3), [&](const Column& time_or_position) {
        return std::ranges::any_of(record.cell(time_or_position.index), is_digit);
      })) {
    return false;
  }
  for (Column& column : columns) {
    const std::string cell = record.cell(column.index);
    if (column.unit.empty() && cell != "-") {
      column.unit = cell.find_first_of("([") == 0 ? heading_unit(cell) : cell;
    }
  }
  return true;
}

std::vector<TrackRow> rows_below(std::span<const Record> records, Columns columns, const std::string& name,
                                 char separator) {
  const Record& header = records.front();
  const bool has_units =
      records.size() > 1 && records[1].cells != header.cells && take_units(records[1], columns);
  std::vector<TrackRow> rows;
  for (const Record& record : records.subspan(has_units ? 2 : 1)) {
    TrackRow row{{}, fmt::format("{}:{}", name, record.line)};
    const auto beyond = record.cells.begin() +
                        static_cast<std::ptrdiff_t>(std::min(header.cells.size(), record.cells.size()));
    if (!std::all_of(beyond, record.cells.end(), [](const std::string& cell) { return cell.empty(); })) {
      throw InputError("{}: more cells than headings; write decimals with a point", row.origin);
    }
    std::ranges::transform(columns, row.cells.begin(),
                           [&](const Column& column) { return csv_cell(record, column, separator); });
    if (!row.cells[0].empty() && names_other_zone(columns[0].unit) &&
        !row.cells[0].ends_with(columns[0].unit)) {
      row.cells[0] += ' ' + columns[0].unit;
    }
    if (record.cells != header.cells) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace

bool is_atcf(const std::string& text) { return std::ranges::any_of(records_of(text, ','), is_atcf_record); }

std::vector<TrackRow> atcf_rows(const std::string& text, const std::string& name) {
  std::vector<TrackRow> rows;
  for (const Record& record : records_of(text, ',')) {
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
  for (const char separator : {',', ';', '\t', '|'}) {
    const auto records = records_of(text, separator);
    for (auto header = records.begin(); header != records.end(); ++header) {
      if (const auto columns = columns_in(*header, name, spherical)) {
        return rows_below({header, records.end()}, *columns, name, separator);
      }
    }
  }
  throw InputError("{} is neither an ATCF best track nor CSV with the header {}", name,
                   fmt::join(column_names(spherical), ","));
}

}  // namespace swsim::config
