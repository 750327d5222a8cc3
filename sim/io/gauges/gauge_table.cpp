// Gauges from a CSV table. Its headings tell whether it holds series, peaks or tidal constants.
#include <cmath>
#include <sstream>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/table.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

using Headings = std::vector<std::string>;
using OptionalColumn = std::optional<Table::Column>;

const Headings name_headings{"station", "name", "station_name", "gauge", "site", "site_name", "location"};
const Headings time_headings{"time",      "time_utc", "date_time",    "date_time_utc",
                             "timestamp", "elapsed",  "peak_time",    "peak_time_utc",
                             "peak_date", "time_gmt", "date_time_gmt"};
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

Headings known_headings(const GaugeRequest& request) {
  Headings known{"lon",       "long",  "lat",          "x",      "y",       "id", "date", "constituent",
                 "amplitude", "phase", "M2_amplitude", "M2_amp", "M2_phase"};
  for (const Headings& more : {name_headings, time_headings, peak_headings, other_level_headings,
                               water_level_names(), request.station_names, Headings{request.variable}}) {
    known.insert(known.end(), more.begin(), more.end());
  }
  std::erase(known, "");
  return known;
}

/// "M2_amplitude" gives M2.
std::string first_word(const std::string& heading) {
  return heading.substr(0, heading.find_first_of(" _-.(["));
}

class GaugeTable {
 public:
  GaugeTable(std::istream& text, const GaugeRequest& request)
      : request_(request), table_(text, request.file, known_headings(request)) {
    if (!table_.has_header()) {
      throw InputError(
          "{} has no line of headings that swsim knows. Head the columns station,time,water_level for "
          "series, "
          "lon,lat,peak for peaks, or lon,lat,M2_amplitude,M2_phase for tidal constants",
          request.file.string());
    }
    find_identity_columns();
    if (!request.places_only) {
      find_value_columns();
    }
  }

  GaugeSet read() {
    while (const auto row = table_.next_row()) {
      const auto passes = [&](const auto& filter) {
        return lower_case(row->cell(filter.first)) == lower_case(filter.second);
      };
      if (std::ranges::all_of(filters_, passes)) {
        add_row(*row);
      }
    }
    refuse_serial_days();
    return std::move(set_);
  }

 private:
  struct TideColumns {
    std::string constituent;  ///< empty where each row names its own
    Table::Column amplitude;
    Table::Column phase;
  };

  void find_identity_columns() {
    name_ = table_.find(name_headings);
    for (const std::string& heading : table_.headings()) {
      const std::string lower = replace_all(lower_case(heading), " ", "_");
      id_ = !id_ && (lower == "id" || lower.ends_with("_id")) ? table_.find({heading}) : id_;
    }
    if (name_ && name_->name == "station" && table_.find({"name", "station_name"})) {
      id_ = std::exchange(name_, table_.find({"name", "station_name"}));
    }
    const Headings x = request_.on_sphere ? Headings{"lon", "long"} : Headings{"x", "easting"};
    const Headings y = request_.on_sphere ? Headings{"lat"} : Headings{"y", "northing"};
    if (request_.places_only || table_.find(x) || table_.find(y)) {
      x_ = table_.require(x);
      y_ = table_.require(y);
    }
    for (const auto& [heading, text] : request_.where) {
      filters_.emplace_back(table_.require({heading}).index, text);
    }
  }

  void find_tide_columns() {
    constituent_ = table_.find({"constituent"});
    if (constituent_) {
      tides_.push_back(
          {"", table_.require({"amplitude", "amp"}), table_.require({"phase", "phase_gmt", "phase_utc"})});
      return;
    }
    for (const std::string& heading : table_.headings()) {
      const std::string word = first_word(heading);
      const auto amplitude = word.empty() ? std::nullopt : table_.find({word + "_amplitude", word + "_amp"});
      if (amplitude && table_.headings()[amplitude->index] == heading) {
        tides_.push_back({word, *amplitude, table_.require({word + "_phase", word + "_pha"})});
      }
    }
  }

  /// Otherwise every reading would fall at the midnight of its date.
  void refuse_unread_times() const {
    for (const std::string& heading : date_ ? table_.headings() : Headings{}) {
      if (is_one_of(lower_case(first_word(heading)), {"time", "hour", "hours"})) {
        throw InputError(
            "{}: cannot read the column {}. Head it `time`, and write times of day in UTC, as 06:00",
            request_.file.string(), excerpt(heading));
      }
    }
  }

  /// A spreadsheet counts days from 1900, which as seconds would all lie within a few minutes.
  void refuse_serial_days() const {
    if (earliest_ > 20'000 && latest_ < 80'000 && latest_ - earliest_ < 400) {
      throw InputError(
          "{}: its times look like a spreadsheet's day numbers. Save them as year, month and day, or head "
          "the column `time (s)` if they are seconds",
          request_.file.string());
    }
  }

  void find_value_columns() {
    if (request_.variable.empty()) {
      find_tide_columns();
    }
    if (!tides_.empty()) {
      set_.kind = GaugeKind::tidal_constants;
      return;
    }
    time_ = table_.find(time_headings);
    date_ = table_.find({"date", "date_utc"});
    if (!time_) {
      refuse_unread_times();
      std::swap(time_, date_);
    }
    subtracted_ = request_.subtracted.empty() ? OptionalColumn() : table_.require({request_.subtracted});
    level_ = request_.variable.empty() ? OptionalColumn() : table_.require({request_.variable});
    for (const Headings& names : {peak_headings, water_level_names(), other_level_headings}) {
      level_ = level_ ? level_ : table_.find(names);
    }
    for (const std::string& station : level_ || !time_ ? Headings{} : request_.station_names) {
      if (const auto column = table_.find({station})) {
        station_columns_.push_back(*column);
      }
    }
    if (!level_ && station_columns_.empty()) {
      throw InputError(
          "{}: no column is headed water_level, peak or M2_amplitude. Name the one to use with --var",
          request_.file.string());
    }
    const bool is_peak =
        level_ && holds_any(lower_case(level_->name), {"peak", "max", "mark", "hwm", "runup"});
    set_.kind = time_ && !is_peak && !time_->name.starts_with("peak") ? GaugeKind::series : GaugeKind::peaks;
  }

  /// Degrees may have a hemisphere, as in 94.7W. NaN if the cell is empty.
  double coordinate(CsvRecord row, const Table::Column& column, std::string_view hemispheres) const {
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

  std::optional<Position> position_in(const CsvRecord& row) const {
    if (!x_ || !y_) {
      return std::nullopt;
    }
    const Position position{coordinate(row, *x_, "WE"), coordinate(row, *y_, "SN")};
    if (request_.on_sphere && (std::abs(position.x) > 360 || std::abs(position.y) > 90)) {
      throw InputError("{}: {:g}, {:g} is not a longitude and a latitude", table_.origin(row), position.x,
                       position.y);
    }
    return std::isnan(position.x + position.y) ? std::nullopt : std::optional(position);
  }

  /// Rows with the same name and id are of one gauge, unless they give two positions.
  Gauge& gauge_for(const CsvRecord& row, std::string name) {
    std::string id = id_ ? row.cell(id_->index) : "";
    if (name.empty()) {
      std::swap(name, id);
    }
    const auto position = position_in(row);
    auto& namesakes =
        indices_[name + '\n' + id +
                 (name.empty() && position ? fmt::format("{} {}", position->x, position->y) : "")];
    for (const std::size_t index : namesakes) {
      Gauge& gauge = set_.gauges[index];
      const bool has_its_peak = set_.kind == GaugeKind::peaks && !gauge.readings.empty();
      if (!has_its_peak && (!position || !gauge.position || gauge.position == position)) {
        gauge.position = position ? position : gauge.position;
        return gauge;
      }
    }
    namesakes.push_back(set_.gauges.size());
    return set_.gauges.emplace_back(
        Gauge{name.empty() ? fmt::format("line {}", row.line) : name, id, position});
  }

  /// NaN if it is missing.
  double level_in(const CsvRecord& row, const Table::Column& column) const {
    if (row.cell(column.index) == "-") {
      return NAN;
    }
    const double level_m = table_.quantity(row, column, Dimension::length).value_or(NAN);
    const double unit_m = unit_in_si(column.unit, Dimension::length).value_or(1);
    return is_missing_code(level_m / unit_m, unit_m) ? NAN : level_m;
  }

  /// From a date, or from the time since the start of the run. NaN if there is none.
  double time_in(CsvRecord row) {
    if (!time_ || row.cell(time_->index).empty()) {
      return NAN;
    }
    if (date_ && row.cell(time_->index).size() <= std::string_view("12:00:00 AM").size() &&
        holds_any(row.cell(time_->index), {":"})) {
      row.cells[time_->index].insert(0, row.cell(date_->index) + ' ');
    }
    const std::string text = table_.time_text(row, *time_);
    const bool is_digits_of_date = text.size() >= 10 && std::ranges::all_of(text, is_digit);
    const bool dated = is_digits_of_date || !dimension_of(text);
    if (std::exchange(has_times_, true) && dated != set_.dated) {
      throw InputError("{}: some times are dates and some are not; write all in one way", table_.origin(row));
    }
    set_.dated = dated;
    if (!dated) {
      const double time_s = table_.quantity(row, *time_, Dimension::time).value_or(NAN);
      if (dimension_of(text) == Dimension::none) {
        earliest_ = std::fmin(earliest_, time_s);
        latest_ = std::fmax(latest_, time_s);
      }
      return time_s;
    }
    const auto date = table_.date(row, *time_);
    return date ? static_cast<double>(date->time_since_epoch().count()) : NAN;
  }

  void add_reading(const CsvRecord& row, Gauge& gauge, const Table::Column& column) {
    const Reading reading{time_in(row),
                          level_in(row, column) - (subtracted_ ? level_in(row, *subtracted_) : 0)};
    if (std::isnan(reading.level_m) || (set_.kind == GaugeKind::series && std::isnan(reading.time_s))) {
      gauge.missing_times_s.push_back(reading.time_s);
    } else {
      gauge.readings.push_back(reading);
    }
  }

  void add_row(const CsvRecord& row) {
    for (const Table::Column& column : station_columns_) {
      add_reading(row, gauge_for(row, column.name), column);
    }
    if (!station_columns_.empty()) {
      return;
    }
    Gauge& gauge = gauge_for(row, name_ ? row.cell(name_->index) : "");
    if (level_) {
      add_reading(row, gauge, *level_);
    }
    for (const auto& [constituent, amplitude, phase] : tides_) {
      const double amplitude_m = level_in(row, amplitude);
      const double lag_deg = table_.quantity(row, phase, Dimension::angle).value_or(NAN);
      if (amplitude_m >= 0 && std::abs(lag_deg) <= 360) {
        gauge.tide_m[constituent_ ? row.cell(constituent_->index) : constituent] =
            std::polar(amplitude_m, lag_deg * radians_per_degree);
      }
    }
  }

  const GaugeRequest& request_;
  Table table_;
  OptionalColumn name_, id_, x_, y_, time_, date_, level_, subtracted_, constituent_;
  std::vector<Table::Column> station_columns_;  ///< where each station's series has a column of its own
  std::vector<TideColumns> tides_;
  std::vector<std::pair<std::size_t, std::string>> filters_;
  std::map<std::string, std::vector<std::size_t>> indices_;  ///< in the set, by name and id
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
