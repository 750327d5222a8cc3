#include "sim/io/gauges/gauge_columns.hpp"

#include <fmt/format.h>

#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

using Headings = std::vector<std::string>;

// The first of each list is its role, by which the user may choose another column.
const Headings name_headings{"station", "name", "station_name", "gauge", "site", "site_name", "location"};
const Headings id_headings{"id",          "station_id", "site_id", "gauge_id", "monitoring_location_id",
                           "platform_id", "uhslc_id",   "site_no"};
const Headings peak_headings{"peak",
                             "observed_peak",
                             "peak_surge",
                             "observed_peak_surge",
                             "peak_level",
                             "peak_water_level",
                             "max_water_level",
                             "hwm",
                             "high_water_mark",
                             "runup"};
const Headings other_level_headings{"elevation", "elev", "height"};

bool mentions_other_unit(const std::string& line) {
  const bool shows_pattern = holds_any(lower_case(line), {"yy", "hh"});  // in which mm is no length
  return std::ranges::any_of(words_in(line), [&](const std::string& word) {
    return unit_in_si(word, Dimension::length).value_or(1) < 1 && word != "in" &&
           !(word == "mm" && shows_pattern);
  });
}

class GaugeColumnFinder {
 public:
  GaugeColumnFinder(const Table& table, const GaugeRequest& request) : table_(table), request_(request) {}

  void find_identities() {
    found.name = table_.find(name_headings);
    found.id = table_.find(table_.is_chosen("id") ? id_headings
                                                  : Headings(id_headings.begin() + 1, id_headings.end()));
    for (std::size_t n = 0; n < table_.headings().size() && !found.id && !table_.is_chosen("id"); ++n) {
      const auto& words = table_.heading(n).words;
      if (!words.empty() && words.back() == "id" && words.front() != "datum") {
        found.id = Table::Column{n, table_.headings()[n], ""};
      }
    }
    if (const auto name = table_.find({"name", "station_name"});
        name && found.name && found.name->name == "station" && !table_.is_chosen("station")) {
      found.id = std::exchange(found.name, name);
    }
    const Headings x = request_.on_sphere ? Headings{"lon", "long"} : Headings{"x", "easting"};
    const Headings y = request_.on_sphere ? Headings{"lat"} : Headings{"y", "northing"};
    if (request_.places_only || table_.find(x) || table_.find(y)) {
      found.x = table_.require(x);
      found.y = table_.require(y);
    }
  }

  void find_values(const OptionalColumn& time) {
    found.missing_value = table_.find({"missing_value"});
    if (request_.variable.empty() && !table_.is_chosen("level") && !table_.is_chosen("peak")) {
      find_tides();
    }
    if (!found.tides.empty()) {
      found.kind = GaugeKind::tidal_constants;
      return;
    }
    const bool may_be_series = time && !time->name.starts_with("peak");
    const OptionalColumn level = find_level(may_be_series);
    found.names_peak = level && holds_any(lower_case(level->name), {"peak", "max", "_mark", "hwm", "runup"});
    found.names_peak = found.names_peak || (time && !may_be_series);
    found.kind = may_be_series && !found.names_peak ? GaugeKind::series : GaugeKind::peaks;
    if (level) {
      found.level = qualified(*level);
      if (const auto stand_in = table_.find({"preliminary"});
          stand_in && level->name == "verified" && request_.variable.empty()) {
        found.preliminary = qualified(*stand_in);
      }
    }
    for (const std::string& station : level || !time ? Headings{} : request_.station_names) {
      if (const auto column = table_.find({station})) {
        found.stations.push_back(qualified(*column));
      }
    }
    if (!level && found.stations.empty()) {
      throw InputError(
          "{}: no column is headed water_level, peak or M2_amplitude. Name the one to use with --var, and "
          "any "
          "other with `--column time=NAME` or the like. The headings are: {:.300}",
          table_.file_name(), fmt::to_string(fmt::join(table_.headings(), ", ")));
    }
    if (!request_.subtracted.empty()) {
      found.subtracted = qualified(table_.require({request_.subtracted}));
    } else if (const auto tide = request_.subtracts_tide && request_.variable.empty()
                                     ? table_.find(predicted_tide_names())
                                     : std::nullopt) {
      found.subtracted = qualified(*tide);
    }
    if (level && !time && !found.names_peak && std::ranges::count(other_level_headings, level->name) == 0) {
      refuse_unread_times();
    }
  }

  GaugeColumns found;

 private:
  OptionalColumn find_level(bool may_be_series) const {
    if (!request_.variable.empty()) {
      return table_.require({request_.variable});
    }
    if (table_.is_chosen("level") || table_.is_chosen("peak")) {
      return table_.find({table_.is_chosen("level") ? "level" : "peak"});
    }
    const auto series = table_.find(water_level_names());
    const auto peak = table_.find(peak_headings);
    if (series || peak) {
      return series && (may_be_series || !peak) ? series : peak;
    }
    const auto other = table_.find(other_level_headings);
    return other || !may_be_series ? other : table_.find({"value"});
  }

  /// Otherwise each reading of a series would be scored as a peak.
  void refuse_unread_times() const {
    for (std::size_t n = 0; n < table_.headings().size() && !table_.is_chosen("time"); ++n) {
      if (holds_any(table_.heading(n).name, {"time", "date", "hour", "second", "minute"})) {
        throw InputError(
            "{0}: cannot tell whether {1} holds the times of a series. Say `--column 'time={2:.60}'`, or "
            "`--column time=` if the levels are peaks",
            table_.file_name(), excerpt(table_.headings()[n]), table_.headings()[n]);
      }
    }
  }

  void find_tides() {
    const Headings phases{"phase", "phase_gmt", "phase_utc", "greenwich_phase"};
    found.constituent = table_.find({"constituent"});
    if (!found.constituent && table_.find({"amplitude"}) && table_.find(phases)) {
      found.constituent = std::exchange(found.name, std::nullopt);  // NOAA heads them "Name"
    }
    if (found.constituent) {
      found.tides.push_back(
          {"", qualified(table_.require({"amplitude", "amp"})), in_greenwich(table_.require(phases))});
      return;
    }
    for (const std::string& heading : table_.headings()) {
      const std::string word = heading.substr(0, heading.find_first_of(" _-.(["));
      const auto amplitude = word.empty() ? std::nullopt : table_.find({word + "_amplitude", word + "_amp"});
      if (amplitude && amplitude->index < table_.headings().size() &&
          table_.headings()[amplitude->index] == heading) {
        found.tides.push_back(
            {word, qualified(*amplitude), in_greenwich(table_.require({word + "_phase", word + "_pha"}))});
      }
    }
  }

  /// A phase may be headed "Phase (deg GMT)".
  Table::Column in_greenwich(Table::Column phase) const {
    auto words = words_in(phase.unit);
    if (std::erase_if(words, [](const auto& word) {
          return is_one_of(word, {"gmt", "utc", "greenwich"});
        }) > 0) {
      phase.unit = fmt::to_string(fmt::join(words, " "));
    }
    return phase.unit.empty() && table_.find({phase.name + "_unit", phase.name + "_units"})
               ? table_.with_unit_column(phase, false)
               : phase;
  }

  std::vector<Table::Column> flags_of(const Table::Column& level) const {
    if (table_.is_chosen("flag")) {
      const auto chosen = table_.find({"flag"});
      return chosen ? std::vector{Table::Column{chosen->index, table_.headings()[chosen->index], ""}}
                    : std::vector<Table::Column>{};
    }
    auto columns =
        table_.qualifiers(level, {"flag", "flags", "flagged", "qc", "qa", "qf", "qartod", "quality",
                                  "qualifier", "qualifiers", "approval", "status", "valid", "suspect"});
    std::erase_if(columns, [&](const Table::Column& column) {
      const Heading& heading = table_.heading(column.index);
      const auto is_filter = [&](const auto& filter) { return heading_name(filter.first) == heading.name; };
      // UHSLC's `quality` only tells research data from fast delivery.
      const bool is_stage = heading.name == "quality" && table_.find({"uhslc_id"});
      return is_stage || holds_any(heading.name, {"date", "validtime"}) || heading.words.back() == "id" ||
             std::ranges::any_of(request_.where, is_filter);
    });
    return columns;
  }

  LevelColumn qualified(const Table::Column& column) const {
    LevelColumn level{table_.with_unit_column(column, true)};
    if (level.values.unit.empty() && !level.values.unit_index && request_.units.empty()) {
      if (const auto remark = std::ranges::find_if(table_.remarks(), mentions_other_unit);
          remark != table_.remarks().end()) {
        throw InputError("{}: the line {} may give the unit of the levels. Give that with --units",
                         table_.file_name(), excerpt(*remark));
      }
    }
    for (const Table::Column& flag : flags_of(column)) {
      level.flags.push_back({flag.index, QualityFlags(flag.name, found.kind == GaugeKind::peaks)});
    }
    level.datum = table_.find({"datum", "vertical_datum", "datum_id", "datum_name", "vdatum"});
    return level;
  }

  const Table& table_;
  const GaugeRequest& request_;
};

}  // namespace

std::vector<std::string> known_gauge_headings(const GaugeRequest& request) {
  Headings known{"lon",       "long",  "lat",          "x",      "y",        "id",   "constituent",
                 "amplitude", "phase", "M2_amplitude", "M2_amp", "M2_phase", "value"};
  for (const Headings& more : {name_headings, TimeColumns::headings(), peak_headings, other_level_headings,
                               water_level_names(), request.station_names, Headings{request.variable}}) {
    known.insert(known.end(), more.begin(), more.end());
  }
  return known;
}

GaugeColumns find_gauge_columns(const Table& table, const std::optional<TimeColumns>& times,
                                const GaugeRequest& request) {
  GaugeColumnFinder finder(table, request);
  finder.find_identities();
  if (times) {
    finder.find_values(times->column());
  }
  return std::move(finder.found);
}

}  // namespace swsim
