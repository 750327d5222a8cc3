// The decks of the Automated Tropical Cyclone Forecast system: best tracks (b-decks) and forecasts (a-decks).
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/settings/cyclone_settings.hpp"
#include "sim/storms/tracks/formats.hpp"
#include "sim/storms/tracks/storm_chooser.hpp"

namespace swsim::tracks {
namespace {

enum AtcfField {
  atcf_basin,
  atcf_number,
  atcf_date,
  atcf_minutes,  ///< in a forecast, a sorting number instead
  atcf_technique,
  atcf_lead_hours,
  atcf_lat,
  atcf_lon,
  atcf_wind,
  atcf_pressure,
  atcf_isotach = 11,
  atcf_radius_code,
  atcf_first_wind_radius,
  atcf_outer_pressure = 17,
  atcf_outer_radius,
  atcf_radius,
  atcf_name = 27
};

/// The best track, and the official forecasts of the NHC and the JTWC, in order of preference.
constexpr std::array<std::string_view, 3> usual_techniques{"best", "ofcl", "jtwc"};

struct DeckLine {
  CsvRecord record;
  std::string technique;  ///< in lower case
  std::string origin;
  Date issued;
};

struct DeckStorm {
  StormLabel label;
  std::vector<DeckLine> lines{};
};

/// 0 unless the cell holds a number.
double number_in(const CsvRecord& record, std::size_t field) {
  const std::string cell = record.cell(field);
  std::string_view text = cell;
  return take_number(text).value_or(0);
}

/// A line gives the radii of one isotach, for the whole circle or clockwise from a named quadrant.
void copy_wind_radii(const CsvRecord& record, TrackRow& row) {
  constexpr std::array<std::string_view, 5> codes{"neq", "seq", "swq", "nwq", "aaa"};
  const std::size_t code =
      std::ranges::find(codes, lower_case(record.cell(atcf_radius_code))) - codes.begin();
  const double isotach_kt = number_in(record, atcf_isotach);
  for (std::size_t k = 0; k < isotachs_kt.size() && code < codes.size(); ++k) {
    if (std::abs(isotach_kt - isotachs_kt.at(k)) > 1) {  // older decks have 35 and 65 kt
      continue;
    }
    for (std::size_t n = 0; n < 4; ++n) {
      const double radius_nmi = number_in(record, atcf_first_wind_radius + (codes.at(code) == "aaa" ? 0 : n));
      if (radius_nmi >= 1 && radius_nmi < 999) {
        row.cells.at(first_wind_radius_column + 4 * k + (code + n) % 4) = fmt::format("{} nmi", radius_nmi);
      }
    }
  }
}

TrackRow row_of_line(const DeckLine& line) {
  const CsvRecord& record = line.record;
  const auto degrees = [&](AtcfField field) {
    const std::string tenths = record.cell(field);
    return fmt::format("{}.{}", tenths.substr(0, tenths.size() - 2), tenths.substr(tenths.size() - 2));
  };
  TrackRow row{{fmt::format("{}{:0>2}", record.cell(atcf_date), record.cell(atcf_minutes)), degrees(atcf_lon),
                degrees(atcf_lat)},
               line.origin};
  if (line.technique != "best") {
    const std::string lead = record.cell(atcf_lead_hours);
    if (lead.size() > 4 || !is_digits(lead.substr(lead.starts_with('-') ? 1 : 0))) {
      throw InputError("{}: the lead time {} is not a number of hours", line.origin, excerpt(lead));
    }
    row.cells[time_column] = format_date(line.issued + std::chrono::hours{std::stoi(lead)});
  }
  const auto copy = [&](AtcfField field, TrackColumn column) {
    row.cells.at(column) = with_agency_unit(record.cell(field), column);
  };
  copy(atcf_wind, wind_column);
  copy(atcf_pressure, pressure_column);
  copy(atcf_radius, radius_column);
  // The outer isobar is not reanalysed, and real decks have stray values in its place.
  const double outer_hpa = number_in(record, atcf_outer_pressure);
  const double outer_nmi = number_in(record, atcf_outer_radius);
  if (outer_hpa >= 900 && outer_hpa <= 1050 && outer_nmi >= 1 && outer_nmi < 999) {
    row.cells[outer_pressure_column] = fmt::format("{} hPa", outer_hpa);
    row.cells[outer_radius_column] = fmt::format("{} nmi", outer_nmi);
  }
  copy_wind_radii(record, row);
  return row;
}

/// The lines of one technique. An a-deck has those of dozens of models, and is too large to keep whole.
std::vector<DeckLine> lines_of_technique(CsvReader& records, const std::string& name,
                                         const TrackRequest& request) {
  std::vector<std::string> wanted(usual_techniques.begin() + (request.issued ? 1 : 0),
                                  usual_techniques.end());
  if (!request.technique.empty()) {
    wanted = {lower_case(request.technique)};
  }
  std::set<std::string> present;
  std::vector<DeckLine> lines;
  while (auto record = records.next()) {
    const std::string origin = fmt::format("{}:{}", name, record->line);
    if (!is_atcf_record(*record)) {
      throw InputError(
          "{}: not an ATCF record, with YYYYMMDDHH in column 3 and a position such as 231N, 840W in columns "
          "7 and 8; correct or remove the line",
          origin);
    }
    const std::string technique = lower_case(record->cell(atcf_technique));
    present.insert(record->cell(atcf_technique));
    // Some models write 0N, 0W once they have lost the storm.
    const bool lost =
        technique != "best" && number_in(*record, atcf_lat) == 0 && number_in(*record, atcf_lon) == 0;
    if (!lost && (present.size() == 1 || std::ranges::count(wanted, technique) > 0)) {
      const Date issued = date_at(record->cell(atcf_date), origin);
      lines.push_back({std::move(*record), technique, origin, issued});
    }
  }
  if (present.size() == 1 && request.technique.empty()) {
    return lines;
  }
  for (const std::string& technique : wanted) {
    if (std::ranges::count(lines, technique, &DeckLine::technique) > 0) {
      std::erase_if(lines, [&](const DeckLine& line) { return line.technique != technique; });
      return lines;
    }
  }
  throw InputError("{} has no track by {}; give as `technique` one of {}", name, fmt::join(wanted, " or "),
                   fmt::join(present, ", "));
}

/// A storm changes its number when it is named, or when it enters another basin.
bool follows_on(const DeckLine& before, const DeckLine& line) {
  using namespace std::chrono_literals;
  const auto is_near = [&](AtcfField field) {
    return std::abs(number_in(before.record, field) - number_in(line.record, field)) <= 50;
  };
  return line.issued > before.issued && line.issued - before.issued <= 12h && is_near(atcf_lat) &&
         is_near(atcf_lon);
}

std::vector<DeckStorm> storms_of_deck(std::vector<DeckLine> lines) {
  constexpr std::chrono::days longest_life{100};  // numbers start again each season
  std::vector<DeckStorm> storms;
  for (DeckLine& line : lines) {
    const std::string number =
        fmt::format("{}{:0>2}", line.record.cell(atcf_basin), line.record.cell(atcf_number));
    auto storm = std::ranges::find_if(storms, [&](const DeckStorm& known) {
      return (std::ranges::count(known.label.names, number) > 0 &&
              abs(line.issued - known.label.last) < longest_life) ||
             follows_on(known.lines.back(), line);
    });
    const std::string id = number + line.record.cell(atcf_date).substr(0, 4);
    if (storm == storms.end()) {
      storm = storms.insert(storm, DeckStorm{StormLabel{id, {}, line.issued, line.issued}});
    }
    StormLabel& label = storm->label;
    for (const std::string& alias : {id, number, line.record.cell(atcf_name)}) {
      if (!alias.empty() && std::ranges::count(label.names, alias) == 0) {
        label.names.push_back(alias);
      }
    }
    label.first = std::min(label.first, line.issued);
    label.last = std::max(label.last, line.issued);
    storm->lines.push_back(std::move(line));
  }
  return storms;
}

std::vector<TrackRow> rows_of_storm(const DeckStorm& storm, const std::string& name,
                                    const TrackRequest& request) {
  const bool is_forecast = storm.lines.front().technique != "best";
  if (!is_forecast && request.issued) {
    throw InputError("{} is a best track, not a forecast; remove `issued`", name);
  }
  std::vector<TrackRow> rows;
  for (const DeckLine& line : storm.lines) {
    if (!is_forecast || line.issued == request.issued.value_or(storm.label.first)) {
      rows.push_back(row_of_line(line));
    }
  }
  if (is_forecast && (request.issued ? rows.empty() : storm.label.first != storm.label.last)) {
    const Date wanted = request.issued.value_or(request.run_start);
    const auto nearest = std::ranges::min_element(
        storm.lines, {}, [&](const DeckLine& line) { return abs(line.issued - wanted); });
    throw InputError("{} has forecasts issued from {} to {}; give one of those times as `issued`, such as {}",
                     name, format_date(storm.label.first), format_date(storm.label.last),
                     format_date(nearest->issued));
  }
  return rows;
}

}  // namespace

bool is_atcf_record(const CsvRecord& record) {
  const auto in_tenths = [&](AtcfField field) {
    const std::string cell = record.cell(field);
    return cell.size() > 1 && is_letter(cell.back()) && is_digits(cell.substr(0, cell.size() - 1));
  };
  return record.cell(atcf_date).size() == 10 && is_digits(record.cell(atcf_date)) && in_tenths(atcf_lat) &&
         in_tenths(atcf_lon);
}

std::vector<std::string> atcf_techniques(CsvReader& records, const std::string& name,
                                         const std::string& wildcard, std::optional<Date> issued) {
  std::set<std::string> present;
  while (const auto record = records.next()) {
    if (is_atcf_record(*record) && (!issued || date_at(record->cell(atcf_date), name) == *issued)) {
      present.insert(record->cell(atcf_technique));
    }
  }
  std::vector<std::string> matches;
  std::ranges::copy_if(present, std::back_inserter(matches), [&](const std::string& technique) {
    return fnmatch(wildcard.c_str(), technique.c_str(), FNM_CASEFOLD) == 0;
  });
  if (matches.empty()) {
    throw InputError("no technique in {} fits {}{}; it has [{}]", name, excerpt(wildcard),
                     issued ? " at the time `issued`" : "", fmt::join(present, ", "));
  }
  return matches;
}

std::vector<TrackRow> atcf_rows(CsvReader& records, const std::string& name, const TrackRequest& request) {
  StormChooser chooser(name, request);
  for (const DeckStorm& storm : storms_of_deck(lines_of_technique(records, name, request))) {
    chooser.offer(storm.label, [&] { return rows_of_storm(storm, name, request); });
  }
  return chooser.chosen_rows();
}

}  // namespace swsim::tracks
