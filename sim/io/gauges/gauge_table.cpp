// Gauges from the rows of a table.
#include <fmt/format.h>

#include <cmath>
#include <set>
#include <sstream>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/gauges/gauge_columns.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

/// A column that is chosen by its number is the user's own reading of a layout.
const std::vector<TableFormat>& formats_for(const GaugeRequest& request) {
  static const std::vector<TableFormat> none;
  const auto by_number = [](const auto& choice) {
    return !choice.second.empty() && is_digit(choice.second[0]);
  };
  return std::ranges::any_of(request.columns, by_number) ? none : gauge_formats();
}

class GaugeTable {
 public:
  GaugeTable(std::istream& text, const GaugeRequest& request)
      : request_(request),
        table_(text, request.file, known_gauge_headings(request), formats_for(request), request.columns) {
    if (!table_.has_header()) {
      throw InputError(
          "{} has no line of headings that swsim knows. Head the columns station,time,water_level for "
          "series, "
          "lon,lat,peak for peaks, or lon,lat,M2_amplitude,M2_phase for tidal constants. Or say which column "
          "is "
          "which, by heading or by number, as in `--column time=1 --column level=2 --units ft --zone UTC-6`",
          request.file.string());
    }
    if (!request.places_only) {
      times_.emplace(table_, request.zone, "--zone");
    }
    columns_ = find_gauge_columns(table_, times_, request);
    set_.kind = columns_.kind;
    for (const auto& [heading, wanted] : request.where) {
      filters_.emplace_back(table_.require({heading}).index, folded(wanted));
    }
    for (const char* test : {"f", "r", "l"}) {
      if (const auto column =
              table_.find({"sigma"}) && table_.find({"quality"}) ? table_.find({test}) : std::nullopt) {
        noaa_tests_.push_back(column->index);
      }
    }
  }

  GaugeSet read() {
    const auto passes = [&](const CsvRecord& row) {
      return std::ranges::all_of(
          filters_, [&](const auto& filter) { return folded(row.cell(filter.first)) == filter.second; });
    };
    while (auto row = table_.next_row(passes)) {
      add_row(*row);
    }
    refuse_serial_days();
    return std::move(set_);
  }

 private:
  /// A height in metres, or why there is none.
  struct Level {
    double value_m = NAN;
    std::string rejection{};
  };

  /// A spreadsheet counts days from 1900, which as seconds would all lie within a few minutes.
  void refuse_serial_days() const {
    if (earliest_ > 20'000 && latest_ < 80'000 && latest_ - earliest_ < 400) {
      throw InputError(
          "{}: its times look like a spreadsheet's day numbers. Save them as year, month and day, or head "
          "the column `time (s)` if they are seconds",
          request_.file.string());
    }
  }

  /// Degrees may have a hemisphere, as in 94.7W. NaN if the cell is empty.
  double coordinate(CsvRecord& row, const Table::Column& column, std::string_view hemispheres) const {
    if (!request_.on_sphere) {
      return table_.quantity(row, column, Dimension::length).value_or(NAN);
    }
    std::string& cell = row.cells[column.index];
    if (cell.size() > 1 && is_digit(cell.front()) &&
        hemispheres.find(cell.back()) != std::string_view::npos) {
      cell = fmt::format("{}{}", cell.back() == hemispheres[0] ? "-" : "",
                         trimmed(cell.substr(0, cell.size() - 1)));
    }
    return table_.quantity(row, column, Dimension::angle).value_or(NAN);
  }

  std::optional<Position> position_in(CsvRecord& row) const {
    if (!columns_.x || !columns_.y) {
      return std::nullopt;
    }
    const Position position{coordinate(row, *columns_.x, "WE"), coordinate(row, *columns_.y, "SN")};
    if (request_.on_sphere && (std::abs(position.x) > 360 || std::abs(position.y) > 90)) {
      throw InputError("{}: {:g}, {:g} is not a longitude and a latitude", table_.origin(row), position.x,
                       position.y);
    }
    return std::isnan(position.x + position.y) ? std::nullopt : std::optional(position);
  }

  /// A table with no times that gives one place several levels is a series whose times were not found.
  void refuse_series_as_peaks(const CsvRecord& row, const std::string& place) {
    if (!columns_.names_peak && !table_.is_chosen("time") && !places_.insert(place).second) {
      throw InputError(
          "{}: a second level for one place, and no column of times. Name that with `--column time=NAME`, or "
          "say "
          "`--column time=` if the levels are peaks",
          table_.origin(row));
    }
  }

  /// Rows with the same name and id, in any case, are of one gauge, unless they give two positions.
  Gauge& gauge_for(CsvRecord& row, std::string name) {
    std::string id = columns_.id ? row.cell(columns_.id->index) : "";
    const auto position = position_in(row);
    const std::string place = position ? fmt::format("\n{} {}", position->x, position->y) : "";
    if (set_.kind == GaugeKind::peaks) {
      refuse_series_as_peaks(row, folded(name) + '\n' + (name.empty() || !position ? id : "") + place);
    }
    if (name.empty()) {
      std::swap(name, id);
    }
    const std::string key = folded(name + '\n' + id);
    std::size_t index = set_.gauges.size();
    if (set_.kind != GaugeKind::peaks) {
      // A position may be given in just one of a gauge's rows.
      const std::size_t first = indices_.try_emplace(name.empty() ? key + place : key, index).first->second;
      const bool is_first = !position || first == index || !set_.gauges[first].position;
      index = indices_.try_emplace(key + place, is_first ? first : index).first->second;
    }
    if (index == set_.gauges.size()) {
      set_.gauges.push_back({name.empty() ? fmt::format("line {}", row.line) : name, id});
    }
    Gauge& gauge = set_.gauges[index];
    gauge.position = position ? position : gauge.position;
    return gauge;
  }

  /// One offset serves all levels, so they must share a datum.
  void note_datum(const CsvRecord& row, const LevelColumn& column) {
    const Table::Column& values = column.values;
    std::string datum = table_.heading(values.index).datum;
    if (datum.empty() && values.unit_index) {
      datum = split_unit_and_datum(row.cell(*values.unit_index)).datum;
    }
    datum = datum.empty() && column.datum ? row.cell(column.datum->index) : datum;
    if (datum == set_.datum || is_one_of(lower_case(datum), {"", "none", "unknown", "unspecified"})) {
      return;
    }
    if (set_.datum.empty()) {
      set_.datum = datum;
    } else if (heading_name(datum) != heading_name(set_.datum) && !table_.is_chosen("datum")) {
      throw InputError(
          "{}: some levels are above {} and some above {}. Keep one datum, as with --where, or say `--column "
          "datum=` if they are the same",
          table_.origin(row), excerpt(set_.datum), excerpt(datum));
    }
  }

  std::string rejection_in(const CsvRecord& row, LevelColumn& column) const {
    for (auto& [index, flags] : column.flags) {
      if (const std::string& reason = flags.reason_to_reject(row.cells[index]); !reason.empty()) {
        return reason;
      }
      // NOAA's tests for a flat line, a jump and a limit also catch real surges, so verification overrules
      // them.
      for (const std::size_t test : noaa_tests_) {
        if (row.cells[index] == "p" && row.cells[test] == "1") {
          return flag_reason("1", table_.headings()[test]);
        }
      }
    }
    return "";
  }

  /// BODC writes a letter after the number: M for improbable, N for null and T for interpolated.
  std::string take_bodc_flag(std::string& cell) const {
    if (table_.format_name() != "BODC" || cell.empty() || !is_letter(cell.back())) {
      return "";
    }
    const std::string flag(1, cell.back());
    cell.pop_back();
    return flag == "T" ? "" : flag_reason(flag, "its level");
  }

  Level level_in(CsvRecord& row, LevelColumn& column) {
    std::string& cell = row.cells[column.values.index];
    const std::string suffix_reason = take_bodc_flag(cell);
    std::string_view digits = cell;
    const std::string code = columns_.missing_value ? row.cell(columns_.missing_value->index) : "";
    std::string_view code_digits = code;
    if (is_one_of(cell, {"-", "--", "MM", code}) ||
        (!code.empty() && take_number(digits) == take_number(code_digits).value_or(NAN))) {
      return {};
    }
    const std::string stated = table_.unit_in(row, column.values);
    Table::Column values{column.values.index, column.values.name, ""};
    try {
      values.unit = unit_to_use(stated, request_);
      if (!values.unit.empty() && !unit_in_si(values.unit, Dimension::length)) {
        throw InputError("{} is not understood as a unit of length. Give the unit with --units",
                         excerpt(stated));
      }
    } catch (const InputError& error) {
      throw InputError("{}, {}: {}", table_.origin(row), values.name, error.what());
    }
    const double level_m = table_.quantity(row, values, Dimension::length).value_or(NAN);
    const double unit_m = unit_in_si(values.unit, Dimension::length).value_or(1);
    if (std::isnan(level_m) || is_missing_code(level_m / unit_m, unit_m)) {
      return {};
    }
    note_datum(row, column);
    try {
      return {level_m, suffix_reason.empty() ? rejection_in(row, column) : suffix_reason};
    } catch (const InputError& error) {
      throw InputError("{}: {}", table_.origin(row), error.what());
    }
  }

  /// Since 1970, or since the start of the run. NaN if there is none.
  double time_in(const CsvRecord& row) {
    const auto [date, span] = times_.value().read(row);
    if (!date && span.empty()) {
      return NAN;
    }
    if (std::exchange(has_times_, true) && date.has_value() != set_.dated) {
      throw InputError("{}: some times are dates and some are not; write all in one way", table_.origin(row));
    }
    set_.dated = date.has_value();
    if (date) {
      return static_cast<double>(date->time_since_epoch().count());
    }
    const double time_s =
        table_.quantity(row, times_.value().column().value(), Dimension::time).value_or(NAN);
    if (dimension_of(span) == Dimension::none) {
      earliest_ = std::fmin(earliest_, time_s);
      latest_ = std::fmax(latest_, time_s);
    }
    return time_s;
  }

  void add_reading(Gauge& gauge, double time_s, Level level, const Level& subtracted) {
    level.value_m -= subtracted.value_m;
    level.rejection = level.rejection.empty() ? subtracted.rejection : level.rejection;
    if (std::isnan(level.value_m) || (set_.kind == GaugeKind::series && std::isnan(time_s))) {
      gauge.missing_times_s.push_back(time_s);
    } else if (!level.rejection.empty()) {
      gauge.rejected_times_s[level.rejection].push_back(time_s);
    } else if (table_.format_name() == "DART" && !dart_times_s_.insert(time_s).second) {
      // During an event, a buoy reports at up to three rates at once.
      gauge.rejected_times_s["repeated at another rate of sampling"].push_back(time_s);
    } else {
      gauge.readings.push_back({time_s, level.value_m});
    }
  }

  void add_tides(CsvRecord& row, Gauge& gauge) {
    const std::string stated = times_.value().stated_zone(row);
    for (const std::string& zone : {stated, request_.zone}) {
      const auto known = TimeZone::named(zone);
      if (!zone.empty() && (!known || known->fixed_offset() != std::chrono::seconds{})) {
        throw InputError(
            "{}: phases must be Greenwich lags, and these are in the zone {}. If they are Greenwich lags, "
            "say "
            "`--column zone=`",
            table_.origin(row), excerpt(zone));
      }
    }
    for (auto& [constituent, amplitude, phase] : columns_.tides) {
      const auto [amplitude_m, rejection] = level_in(row, amplitude);
      const double lag_deg = table_.quantity(row, phase, Dimension::angle).value_or(NAN);
      if (!rejection.empty()) {
        gauge.rejected_times_s[rejection].push_back(NAN);
      } else if (amplitude_m >= 0 && std::abs(lag_deg) <= 360) {
        gauge.tide_m[columns_.constituent ? row.cell(columns_.constituent->index) : constituent] =
            std::polar(amplitude_m, lag_deg * radians_per_degree);
      }
    }
    set_.datum.clear();  // an amplitude has none
  }

  void add_row(CsvRecord& row) {
    const bool has_levels = columns_.level || !columns_.stations.empty();
    const double time_s = has_levels ? time_in(row) : NAN;
    set_.are_residuals = columns_.subtracted.has_value();
    const Level subtracted = columns_.subtracted ? level_in(row, *columns_.subtracted) : Level{0};
    for (LevelColumn& column : columns_.stations) {
      add_reading(gauge_for(row, column.values.name), time_s, level_in(row, column), subtracted);
    }
    if (!columns_.stations.empty()) {
      return;
    }
    Gauge& gauge = gauge_for(row, columns_.name ? row.cell(columns_.name->index) : "");
    if (columns_.level) {
      Level level = level_in(row, *columns_.level);
      if (std::isnan(level.value_m) && columns_.preliminary) {
        level = level_in(row, *columns_.preliminary);
        set_.preliminary_count += std::isnan(level.value_m) ? 0 : 1;
      }
      add_reading(gauge, time_s, level, subtracted);
    } else if (!columns_.tides.empty()) {
      add_tides(row, gauge);
    }
  }

  const GaugeRequest& request_;
  Table table_;
  std::optional<TimeColumns> times_;
  GaugeColumns columns_;
  std::vector<std::size_t> noaa_tests_;
  std::vector<std::pair<std::size_t, std::string>> filters_;
  std::map<std::string, std::size_t>
      indices_;                   ///< in the set, by name and id, and by those with the position
  std::set<std::string> places_;  ///< of peaks
  std::set<double> dart_times_s_;
  bool has_times_ = false;
  double earliest_ = NAN, latest_ = NAN;  ///< of the times that are bare numbers
  GaugeSet set_;
};

}  // namespace

GaugeSet parse_gauge_table(const std::string& text, const GaugeRequest& request) {
  std::istringstream stream(text);
  return GaugeTable(stream, request).read();
}

}  // namespace swsim
