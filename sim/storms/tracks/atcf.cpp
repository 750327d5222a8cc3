// The decks of the Automated Tropical Cyclone Forecast system: best tracks (b-decks) and forecasts (a-decks).
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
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
/// The forecasters' own analysis at the start of each forecast, with its last day at negative leads.
constexpr std::string_view analysis_technique = "carq";

constexpr std::chrono::days longest_life{100};  ///< of a storm; numbers start again each season

constexpr std::chrono::hours advisory_lag{3};  ///< after the synoptic time, by which a deck dates it

struct DeckLine {
  CsvRecord record;
  std::string technique;  ///< in lower case
  std::string number;     ///< as AL09
  std::string origin;
  Date issued{};
  std::string fault{};  ///< empty if the line is sound
};

using DeckLines = std::vector<const DeckLine*>;

struct DeckStorm {
  StormLabel label;
  DeckLines lines{};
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

std::chrono::hours lead_of(const DeckLine& line) {
  return std::chrono::hours{std::lround(number_in(line.record, atcf_lead_hours))};
}

/// Of a forecast's line, or of a best track's, which may have minutes.
Date valid_time(const DeckLine& line) {
  const double minutes = line.technique == "best" ? number_in(line.record, atcf_minutes) : 0;
  return line.issued + lead_of(line) + std::chrono::minutes{std::lround(minutes)};
}

TrackRow row_of_line(const DeckLine& line, Date time) {
  const CsvRecord& record = line.record;
  const auto degrees = [&](AtcfField field) {
    const std::string tenths = record.cell(field);
    return fmt::format("{}.{}", tenths.substr(0, tenths.size() - 2), tenths.substr(tenths.size() - 2));
  };
  TrackRow row{{format_date(time), degrees(atcf_lon), degrees(atcf_lat)}, line.origin};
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

DeckLine deck_line(CsvRecord record, const std::string& name) {
  DeckLine line{{},
                lower_case(record.cell(atcf_technique)),
                fmt::format("{}{:0>2}", record.cell(atcf_basin), record.cell(atcf_number)),
                fmt::format("{}:{}", name, record.line)};
  const std::string lead = record.cell(atcf_lead_hours);
  const std::string minutes = line.technique == "best" ? record.cell(atcf_minutes) : "";
  try {
    if (!is_atcf_record(record)) {
      throw InputError(
          "{}: not an ATCF record, with YYYYMMDDHH in column 3 and a position such as 231N, 840W in columns "
          "7 and 8; correct or remove the line",
          line.origin);
    }
    line.issued = date_at(record.cell(atcf_date), line.origin);
    date_at(fmt::format("{}{:0>2}", record.cell(atcf_date), minutes), line.origin);
    const bool may_be_blank = line.technique == "best" && lead.empty();
    if (!may_be_blank && (lead.size() > 4 || !is_digits(lead.substr(lead.starts_with('-') ? 1 : 0)))) {
      throw InputError("{}: the lead time {} is not a number of hours", line.origin, excerpt(lead));
    }
  } catch (const InputError& error) {
    line.fault = error.what();
  }
  line.record = std::move(record);
  return line;
}

/// As 2008091006.
std::string deck_date(Date date) {
  std::string digits = format_date(date);
  std::erase_if(digits, std::not_fn(is_digit));
  return digits.substr(0, 10);
}

/// Whether a line of this date may be of the forecast that was asked for.
bool fits_issue(const std::string& date, Date issued) {
  return date == deck_date(issued) || date == deck_date(issued - advisory_lag);
}

bool is_technique_name(const std::string& text) {
  return !text.empty() && text.size() <= 6 && std::ranges::any_of(text, is_letter) &&
         std::ranges::all_of(text, is_name_character);
}

/// The lines that a track may draw on. An a-deck has those of dozens of models, and is too large to keep
/// whole.
class Deck {
 public:
  Deck(CsvReader& records, const std::string& name, const TrackRequest& request) {
    std::vector<std::string> wanted(usual_techniques.begin() + (request.issued ? 1 : 0),
                                    usual_techniques.end());
    if (!request.technique.empty()) {
      wanted = {lower_case(request.technique)};
    }
    std::set<std::string> present;
    while (auto record = records.next()) {
      const std::string lower = lower_case(record->cell(atcf_technique));
      if (is_atcf_record(*record)) {
        present.insert(record->cell(atcf_technique));
      }
      if (present.empty() && !is_digits(record->cell(atcf_date))) {  // a title
        continue;
      }
      // Some models write 0N, 0W or 0, 0 once they have lost the storm.
      const bool lost = lower != "best" && record->cell(atcf_lat).starts_with('0') &&
                        number_in(*record, atcf_lat) == 0 && number_in(*record, atcf_lon) == 0;
      if (!lost &&
          (present.size() <= 1 || !is_technique_name(lower) || std::ranges::count(wanted, lower) > 0 ||
           is_one_of(lower, {"best", analysis_technique}))) {
        lines_.push_back(deck_line(std::move(*record), name));
      }
    }
    if (present.size() == 1 && request.technique.empty()) {
      wanted = {lower_case(*present.begin())};
    }
    const auto found = std::ranges::find_if(wanted, [&](const auto& one) { return !lines_of(one).empty(); });
    if (found == wanted.end()) {
      refuse_faults(wanted.front(), nullptr, request);
      throw InputError("{} has no track by {}; give as `technique` one of {}", name,
                       fmt::join(wanted, " or "), fmt::join(present, ", "));
    }
    technique = *found;
  }

  /// The sound lines of a technique, for one storm or for all.
  DeckLines lines_of(std::string_view wanted, const StormLabel* storm = nullptr) const {
    DeckLines found;
    for (const DeckLine& line : lines_) {
      if (line.fault.empty() && line.technique == wanted && (storm == nullptr || is_of_storm(line, *storm))) {
        found.push_back(&line);
      }
    }
    return found;
  }

  /// A bad line is harmless only if it shows that it is of another technique, storm or forecast.
  void refuse_faults(std::string_view used, const StormLabel* storm, const TrackRequest& request) const {
    for (const DeckLine& line : lines_) {
      if (line.fault.empty()) {
        continue;
      }
      const std::string date = line.record.cell(atcf_date);
      const bool has_number =
          line.number.size() == 4 && is_letter(line.number[0]) && is_digits(line.number.substr(2));
      const bool is_other =
          (is_technique_name(line.technique) && line.technique != used) ||
          (storm != nullptr && has_number && std::ranges::count(storm->names, line.number) == 0) ||
          (request.issued && date.size() == 10 && scan_date(date) && !fits_issue(date, *request.issued));
      if (!is_other) {
        throw InputError("{}", line.fault);
      }
    }
  }

  std::string technique;  ///< of the track

 private:
  static bool is_of_storm(const DeckLine& line, const StormLabel& storm) {
    return std::ranges::count(storm.names, line.number) > 0 && abs(line.issued - storm.last) < longest_life;
  }

  std::deque<DeckLine> lines_;
};

/// A storm changes its number when it is named, or when it enters another basin.
bool follows_on(const DeckLine& before, const DeckLine& line) {
  using namespace std::chrono_literals;
  const auto is_near = [&](AtcfField field) {
    return std::abs(number_in(before.record, field) - number_in(line.record, field)) <= 50;
  };
  return line.issued > before.issued && line.issued - before.issued <= 12h && is_near(atcf_lat) &&
         is_near(atcf_lon);
}

std::vector<DeckStorm> storms_of_deck(const DeckLines& lines) {
  std::vector<DeckStorm> storms;
  for (const DeckLine* const next : lines) {
    const DeckLine& line = *next;
    const std::string& number = line.number;
    auto storm = std::ranges::find_if(storms, [&](const DeckStorm& known) {
      return (std::ranges::count(known.label.names, number) > 0 &&
              abs(line.issued - known.label.last) < longest_life) ||
             follows_on(*known.lines.back(), line);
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
    storm->lines.push_back(next);
  }
  return storms;
}

/// ADCIRC's decks keep one date and count leads from it, or else count the hours of the run beside each date.
std::vector<TrackRow> best_track_rows(const DeckLines& lines, std::optional<Date> until = {}) {
  std::map<Date, std::chrono::hours> least_lead;
  for (const DeckLine* line : lines) {
    auto& least = least_lead.try_emplace(line->issued, lead_of(*line)).first->second;
    least = std::min(least, lead_of(*line));
  }
  std::vector<TrackRow> rows;
  for (const DeckLine* line : lines) {
    const Date time =
        valid_time(*line) - (least_lead.size() > 1 ? least_lead[line->issued] : std::chrono::hours{});
    if (time <= until.value_or(time)) {
      rows.push_back(row_of_line(*line, time));
    }
  }
  return rows;
}

/// Each time comes from the lead 0 of its own cycle, or failing that from the latest cycle.
void add_analyses(std::vector<TrackRow>& rows, const DeckLines& lines, Date issued) {
  std::set<Date> cycles;
  for (const DeckLine* line : lines) {
    if (lead_of(*line).count() == 0) {
      cycles.insert(line->issued);
    }
  }
  for (const DeckLine* line : lines) {
    const Date time = valid_time(*line);
    if (time <= issued && (time == line->issued || (line->issued == issued && !cycles.contains(time)))) {
      rows.push_back(row_of_line(*line, time));
      rows.back().is_provisional = true;
    }
  }
}

void add_forecast(std::vector<TrackRow>& rows, const DeckLines& lines, Date issued) {
  for (const DeckLine* line : lines) {
    if (line->issued == issued) {
      rows.push_back(row_of_line(*line, valid_time(*line)));
      rows.back().issued = issued;
    }
  }
}

/// A best track that is still being written goes on with the latest official forecast, from its issue.
void add_sequel(std::vector<TrackRow>& rows, const Deck& deck, const StormLabel& storm) {
  using namespace std::chrono_literals;
  const Date end = parse_date(
      std::ranges::max(rows, {}, [](auto& row) { return row.cells[time_column]; }).cells[time_column]);
  for (const std::string_view technique : std::span(usual_techniques).subspan(1)) {
    const DeckLines lines = deck.lines_of(technique, &storm);
    if (lines.empty()) {
      continue;
    }
    const auto [first, last] = std::ranges::minmax(lines, {}, &DeckLine::issued);
    const auto goes_on = [&, issued = last->issued](auto* line) {
      return line->issued == issued && valid_time(*line) > end;
    };
    if ((last->issued >= end - 6h || first->issued == last->issued) && std::ranges::any_of(lines, goes_on)) {
      deck.refuse_faults(technique, &storm, {.issued = last->issued});
      const Date issued = last->issued;
      std::erase_if(rows, [&](const TrackRow& row) { return parse_date(row.cells[time_column]) > issued; });
      add_analyses(rows, deck.lines_of(analysis_technique, &storm), issued);
      add_forecast(rows, lines, issued);
    }
    return;
  }
}

std::vector<TrackRow> rows_of_storm(const Deck& deck, const DeckStorm& storm, const std::string& name,
                                    const TrackRequest& request) {
  const StormLabel& label = storm.label;
  deck.refuse_faults(deck.technique, &label, request);
  if (deck.technique == "best") {
    if (request.issued) {
      throw InputError("{} is a best track, not a forecast; remove `issued`", name);
    }
    std::vector<TrackRow> rows = best_track_rows(storm.lines);
    if (request.technique.empty()) {
      add_sequel(rows, deck, label);
    }
    return rows;
  }
  const auto has_forecast = [&](Date time) {
    return std::ranges::count(storm.lines, time, &DeckLine::issued) > 0;
  };
  Date issued = request.issued.value_or(label.first);
  if (!has_forecast(issued)) {
    issued -= advisory_lag;
  }
  if (request.issued ? !has_forecast(issued) : label.first != label.last) {
    const Date wanted = request.issued.value_or(request.run_start);
    const DeckLine* nearest =
        std::ranges::min(storm.lines, {}, [&](auto* line) { return abs(line->issued - wanted); });
    throw InputError("{} has forecasts issued from {} to {}; give one of those times as `issued`, such as {}",
                     name, format_date(label.first), format_date(label.last), format_date(nearest->issued));
  }
  std::vector<TrackRow> rows = best_track_rows(deck.lines_of("best", &label), issued);
  if (deck.technique != analysis_technique) {
    add_analyses(rows, deck.lines_of(analysis_technique, &label), issued);
  }
  add_forecast(rows, storm.lines, issued);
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
    if (is_atcf_record(*record) && (!issued || fits_issue(record->cell(atcf_date), *issued))) {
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
  const Deck deck(records, name, request);
  for (const DeckStorm& storm : storms_of_deck(deck.lines_of(deck.technique))) {
    chooser.offer(storm.label, [&] { return rows_of_storm(deck, storm, name, request); });
  }
  return chooser.chosen_rows();
}

}  // namespace swsim::tracks
