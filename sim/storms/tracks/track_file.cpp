#include "sim/storms/tracks/track_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/core/text_file.hpp"
#include "sim/model/settings/cyclone_settings.hpp"
#include "sim/storms/tracks/formats.hpp"

namespace swsim::tracks {
namespace {

enum class Format { atcf, advisory, hurdat, ibtracs, plain_csv };

bool is_pressure_column(std::size_t column) {
  return column == pressure_column || column == outer_pressure_column;
}

/// Archives write 0, a negative number or a run of nines for a value that is unknown.
bool is_missing_flag(std::string_view cell, std::size_t column) {
  const auto number = take_number(cell);
  return number && (*number <= 0 || *number == 9999 || *number > 1e9 ||
                    (*number == 999 && !is_pressure_column(column)));
}

std::vector<TrackRow> without_missing_flags(std::vector<TrackRow> rows, const std::string& name) {
  if (rows.empty()) {
    throw InputError("{} has no rows; give at least one position", name);
  }
  for (TrackRow& row : rows) {
    for (std::size_t column = wind_column; column < column_count; ++column) {
      if (is_missing_flag(row.cells.at(column), column)) {
        row.cells.at(column).clear();
      }
    }
  }
  return rows;
}

void check_request(Format format, const std::string& name, const TrackRequest& request) {
  if (format != Format::plain_csv && !request.spherical) {
    throw InputError("{} is in longitude and latitude; give the grid by lon and lat too", name);
  }
  const bool is_archive = format == Format::hurdat || format == Format::ibtracs;
  if (format != Format::atcf && ((request.issued && is_archive) || !request.technique.empty())) {
    throw InputError("{} is not an ATCF deck, so it holds no forecasts; remove `issued` and `technique`",
                     name);
  }
  if (format != Format::ibtracs && !request.agency.empty()) {
    throw InputError("{} is not from IBTrACS, so it has one agency's values; remove `agency`", name);
  }
}

std::istream& rewound(std::istream& text) {
  text.clear();
  return text.seekg(0);
}

/// The formats without headings are told by the shape of a record.
std::optional<Format> format_without_headings(std::istream& text) {
  constexpr int last_line_tried = 1000;
  CsvReader records(text, ',');
  for (auto record = records.next(); record && record->line <= last_line_tried; record = records.next()) {
    if (is_atcf_record(*record)) {
      return Format::atcf;
    }
    if (is_advisory_title(*record)) {
      return Format::advisory;
    }
    if (is_hurdat_record(*record)) {
      return Format::hurdat;
    }
  }
  return std::nullopt;
}

std::vector<TrackRow> rows_of_any_format(std::istream& text, const std::string& name,
                                         const TrackRequest& request) {
  if (const auto format = format_without_headings(text)) {
    check_request(*format, name, request);
    if (format == Format::advisory) {
      return advisory_rows(rewound(text), name, request);
    }
    CsvReader records(rewound(text), ',');
    return format == Format::atcf ? atcf_rows(records, name, request) : hurdat_rows(records, name, request);
  }
  std::vector<std::string> headings = plain_csv_headings(request.spherical);
  headings.insert(headings.end(), {"sid", "iso_time", "usa_wind", "wmo_wind"});
  Table table(text, name, headings);
  if (table.find({"iso_time"}) && !table.find({"max_wind"})) {
    check_request(Format::ibtracs, name, request);
    return ibtracs_csv_rows(table, name, request);
  }
  const std::string x = column_heading(x_column, request.spherical);
  const std::string y = column_heading(y_column, request.spherical);
  if (!table.find({x, y})) {
    throw InputError(
        "{} is neither ATCF, an advisory, HURDAT2 or IBTrACS, nor CSV with the header "
        "time,{},{},max_wind,central_pressure,radius",
        name, x, y);
  }
  check_request(Format::plain_csv, name, request);
  return plain_csv_rows(table, name, request);
}

/// `start` is what read_bytes gave. Whole archives run to hundreds of megabytes of ASCII, and are streamed.
std::unique_ptr<std::istream> open_text(const std::filesystem::path& file, const std::string& start) {
  if (start.size() > max_file_bytes && start.find('\0') == std::string::npos && is_regular_file(file)) {
    return std::make_unique<std::ifstream>(file);
  }
  return std::make_unique<std::istringstream>(decode_text(start, file));
}

}  // namespace

std::string column_heading(std::size_t column, bool spherical) {
  if (column < first_wind_radius_column) {
    const std::array<const char*, first_wind_radius_column> headings{
        "time",   spherical ? "lon" : "x", spherical ? "lat" : "y", "max_wind", "central_pressure",
        "radius", "outer_pressure",        "outer_radius",          "averaging"};
    return headings.at(column);
  }
  constexpr std::array quadrants{"ne", "se", "sw", "nw"};
  const std::size_t n = column - first_wind_radius_column;
  return fmt::format("r{}_{}", isotachs_kt.at(n / quadrants.size()), quadrants.at(n % quadrants.size()));
}

std::string with_agency_unit(const std::string& cell, std::size_t column) {
  if (dimension_of(cell) != Dimension::none) {
    return cell;
  }
  if (column == wind_column) {
    return cell + " kt";
  }
  return cell + (is_pressure_column(column) ? " hPa" : " nmi");
}

Date date_at(const std::string& text, const std::string& origin) {
  try {
    return parse_date(text);
  } catch (const InputError& error) {
    throw InputError("{}, time: {}", origin, error.what());
  }
}

std::pair<Date, Date> life_of_storm(const std::vector<std::string>& times) {
  const auto first_date = [](auto from, const auto& to) {
    for (; from != to; ++from) {
      try {
        return parse_date(*from);
      } catch (const InputError&) {
        continue;
      }
    }
    return Date{};
  };
  return {first_date(times.begin(), times.end()), first_date(times.rbegin(), times.rend())};
}

std::vector<TrackRow> read_track_text(std::istream& text, const std::string& name,
                                      const TrackRequest& request) {
  return without_missing_flags(rows_of_any_format(text, name, request), name);
}

std::vector<TrackRow> read_track_file(const std::filesystem::path& file, const TrackRequest& request) {
  const std::string start = read_bytes(file);
  if (start.starts_with("\x89HDF") || (start.starts_with("CDF") && start[3] < '\t')) {
    check_request(Format::ibtracs, file, request);
    return without_missing_flags(ibtracs_netcdf_rows(file, request), file);
  }
  return read_track_text(*open_text(file, start), file, request);
}

std::optional<Date> issue_of(const std::vector<TrackRow>& rows) {
  const auto first = std::ranges::find_if(rows, [](const TrackRow& row) { return row.issued.has_value(); });
  return first == rows.end() ? std::nullopt : first->issued;
}

void prepend_past(std::vector<TrackRow>& rows, const std::filesystem::path& file,
                  const TrackRequest& request) {
  const auto issued = issue_of(rows);
  if (!issued) {
    throw InputError("the track is no forecast, so it has its own past; remove `past`");
  }
  const TrackRequest of_past{request.storm, {}, "", "", *issued, *issued, request.spherical};
  std::vector<TrackRow> past = read_track_file(file, of_past);
  std::erase_if(past, [&](const TrackRow& row) {
    return row.issued || row.is_provisional || date_at(row.cells[time_column], row.origin) > *issued;
  });
  if (past.empty() || std::ranges::none_of(past, [&](const TrackRow& row) {
        return *issued - parse_date(row.cells[time_column]) <= std::chrono::days{1};
      })) {
    throw InputError(
        "{} has no analysed position in the day up to the forecast's start, {}; is it the same storm?",
        file.string(), format_date(*issued));
  }
  std::erase_if(rows, [](const TrackRow& row) { return !row.issued && !row.is_provisional; });
  rows.insert(rows.begin(), past.begin(), past.end());
}

std::vector<std::string> matching_techniques(const std::filesystem::path& file, const std::string& wildcard,
                                             std::optional<Date> issued) {
  const auto text = open_text(file, read_bytes(file));
  CsvReader records(*text, ',');
  return atcf_techniques(records, file, wildcard, issued);
}

}  // namespace swsim::tracks
