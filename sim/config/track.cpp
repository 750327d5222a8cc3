#include "sim/config/track.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/grid.hpp"

namespace swsim::config {
namespace {

struct StrengthColumn {
  const char* name;
  double TrackPoint::*member;
  Measure measure;  ///< narrow enough to catch a forgotten unit
};

constexpr std::size_t first_strength_column = 3;
constexpr std::array<StrengthColumn, 3> strength_columns{{
    {"max wind", &TrackPoint::max_wind_m_s, {Dimension::speed, {0, 150}}},
    {"central pressure", &TrackPoint::central_pressure_pa, {Dimension::pressure, {5e4, 1.1e5}}},
    {"radius of max wind", &TrackPoint::max_wind_radius_m, {Dimension::length, {1e3, 2e6}}},
}};

struct Fix {
  TrackPoint point;  ///< NaN in a gap
  const TrackRow* row = nullptr;
  bool dated = false;
};

/// Ten digits or more are a date such as 2008091306: as seconds they would be over thirty years.
bool is_date(const std::string& cell) {
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(cell, is_digit));
  return digits == cell.size() ? digits >= 10 : digits >= 5 && !dimension_of(cell);
}

Fix read_fix(const TrackRow& row, const Settings& settings) {
  Fix fix{{}, &row, is_date(row.cells[0])};
  if (row.cells[0].empty() || row.cells[1].empty() || row.cells[2].empty()) {
    throw InputError("{} lacks its time or its position; fill that in, or remove the row", row.origin);
  }
  std::string column = "time";
  try {
    fix.point.time_s = fix.dated
                           ? static_cast<double>((parse_date(row.cells[0]) - settings.time.start).count())
                           : read_number(word_node(row.cells[0]), {Dimension::time, {-1e12, 1e12}});
    column = "position";
    fix.point.centre = read_position(word_node(row.cells[1]), word_node(row.cells[2]), on_sphere(settings));
    for (std::size_t n = 0; n < strength_columns.size(); ++n) {
      const std::string& cell = row.cells.at(first_strength_column + n);
      const auto& [name, member, measure] = strength_columns.at(n);
      column = name;
      fix.point.*member = cell.empty() ? std::nan("") : read_number(word_node(cell), measure);
    }
  } catch (const InputError& error) {
    const bool bare =
        std::string_view(error.what()).find("out of range") != std::string_view::npos && column != "position";
    throw InputError("{}, {}: {}{}", row.origin, column, error.what(),
                     bare ? " (a number with no unit is SI)" : "");
  }
  return fix;
}

/// One fix for each time, in order. A best track repeats a time for each wind radius.
std::vector<Fix> merge_repeats(const std::vector<Fix>& fixes) {
  std::map<double, Fix> by_time;
  for (const Fix& fix : fixes) {
    Fix& kept = by_time.emplace(fix.point.time_s, fix).first->second;
    bool agree = kept.point.centre == fix.point.centre;
    for (const StrengthColumn& column : strength_columns) {
      double& value = kept.point.*column.member;
      const double repeated = fix.point.*column.member;
      agree = agree && !std::islessgreater(value, repeated);
      value = std::isnan(value) ? repeated : value;
    }
    if (!agree) {
      throw InputError("{} has the time of {} but other values; keep one storm, with one row a time",
                       fix.row->origin, kept.row->origin);
    }
  }
  std::vector<Fix> merged;
  merged.reserve(by_time.size());
  for (const auto& entry : by_time) {
    merged.push_back(entry.second);
  }
  return merged;
}

/// Linear in time between known values, and constant beyond them.
void fill_gaps(std::vector<Fix>& fixes, const StrengthColumn& column) {
  std::vector<TrackPoint> known;
  for (const Fix& fix : fixes) {
    if (!std::isnan(fix.point.*column.member)) {
      known.push_back(fix.point);
    }
  }
  if (known.empty()) {
    throw InputError("no row from {} on gives the {}; write the track as CSV, with your own estimate",
                     fixes.front().row->origin, column.name);
  }
  for (Fix& fix : fixes) {
    const auto next = std::ranges::upper_bound(known, fix.point.time_s, {}, &TrackPoint::time_s);
    const TrackPoint& before = next == known.begin() ? *next : *(next - 1);
    const TrackPoint& after = next == known.end() ? before : *next;
    const double share =
        &before == &after ? 0 : (fix.point.time_s - before.time_s) / (after.time_s - before.time_s);
    fix.point.*column.member = std::lerp(before.*column.member, after.*column.member, share);
  }
}

/// Takes the short way round from `previous`, and refuses a leap that only a slip can explain.
void join_up(const TrackPoint& previous, Fix& fix, bool spherical) {
  constexpr double fastest_m_s = 150;
  Position& centre = fix.point.centre;
  if (spherical && std::abs(centre.x - previous.centre.x) > 180) {
    centre.x -= 360 * std::round((centre.x - previous.centre.x) / 360);
  }
  const double narrowing = spherical ? std::cos(centre.y * radians_per_degree) : 1;
  const double distance_m =
      std::hypot((centre.x - previous.centre.x) * narrowing, centre.y - previous.centre.y) *
      (spherical ? earth_radius_m * radians_per_degree : 1);
  const double elapsed_s = fix.point.time_s - previous.time_s;
  if (distance_m > fastest_m_s * elapsed_s) {
    throw InputError(
        "{}: the storm would move {} in {}; check the position, and give each time its unit or write it as a "
        "date",
        fix.row->origin, format_quantity(distance_m, Dimension::length),
        format_quantity(elapsed_s, Dimension::time));
  }
  if (spherical && std::abs(centre.x) > max_longitude_deg) {
    throw InputError("{}: the storm circles the globe too often; shorten the track", fix.row->origin);
  }
}

/// Dates far from the run mean a forgotten time.start, and would give a sea with no storm.
void check_period(const Fix& first, const Fix& last, const TimeSettings& time) {
  constexpr double day_s = 86400;
  if (first.dated &&
      (last.point.time_s < -30 * day_s || first.point.time_s > time.duration_s + 180 * day_s)) {
    throw InputError("the track runs from {} to {}, but the run starts at {}; set time.start",
                     first.row->cells[0], last.row->cells[0], format_date(time.start));
  }
}

std::vector<TrackRow> inline_rows(const Node& node) {
  std::vector<TrackRow> rows;
  for (const Node& item : read_items(node)) {
    TrackRow row{{}, fmt::format("row {} (line {})", rows.size() + 1, std::max(item.line, 1))};
    if (!item.is_list() || item.items.size() != row.cells.size() ||
        !std::ranges::all_of(item.items, &Node::is_scalar)) {
      throw InputError(
          "{} is not [time, lon or x, lat or y, max wind, central pressure, radius of max wind]; for a track "
          "in a file, write {{file: NAME}}",
          row.origin);
    }
    std::ranges::transform(item.items, row.cells.begin(),
                           [](const Node& cell) { return plain_symbols(cell.text); });
    rows.push_back(std::move(row));
  }
  return rows;
}

Node track_node(const std::vector<TrackPoint>& track, bool spherical) {
  Node rows = list_node({});
  for (const TrackPoint& point : track) {
    Node row = numbers_node(std::array{point.centre.x, point.centre.y}, coordinate_measure(spherical));
    row.items.insert(row.items.begin(), number_node(point.time_s, {Dimension::time}));
    for (const StrengthColumn& column : strength_columns) {
      row.items.push_back(number_node(point.*column.member, column.measure));
    }
    rows.items.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::vector<TrackPoint> make_track(const std::vector<TrackRow>& rows, const Settings& settings) {
  if (rows.size() > max_track_rows) {
    throw InputError("{} rows are over the limit of {}; keep one storm", rows.size(), max_track_rows);
  }
  std::vector<Fix> fixes;
  fixes.reserve(rows.size());
  for (const TrackRow& row : rows) {
    fixes.push_back(read_fix(row, settings));
  }
  fixes = merge_repeats(fixes);
  for (const StrengthColumn& column : strength_columns) {
    fill_gaps(fixes, column);
  }
  check_period(fixes.front(), fixes.back(), settings.time);
  std::vector<TrackPoint> track;
  for (Fix& fix : fixes) {
    if (!track.empty()) {
      join_up(track.back(), fix, on_sphere(settings));
    }
    track.push_back(fix.point);
  }
  return track;
}

std::vector<TrackPoint> parse_track(const std::string& bytes, const std::string& name,
                                    const Settings& settings) {
  const std::string text = decode_text(bytes, name);
  const bool spherical = on_sphere(settings);
  if (is_atcf(text) && !spherical) {
    throw InputError("{} is in longitude and latitude; give the grid by lon and lat too", name);
  }
  const auto rows = is_atcf(text) ? atcf_rows(text, name) : csv_rows(text, name, spherical);
  if (rows.empty()) {
    throw InputError("{} has no rows; give at least one position", name);
  }
  return make_track(rows, settings);
}

Value cyclone_track(CycloneSettings& cyclone, const Settings& settings) {
  const auto read = [&cyclone, &settings](const Node& node, const Place& place) {
    if (!place.faults.clear_of({"time.start", "time.duration"})) {
      return;
    }
    if (!node.is_map()) {
      cyclone.track = make_track(inline_rows(node), settings);
      return;
    }
    const Value file = then(input_path(cyclone.track_file), [&](const Node&, const Place&) {
      cyclone.track = parse_track(read_bytes(cyclone.track_file), cyclone.track_file, settings);
    });
    section({{"file", file, "an ATCF best track, or CSV", required}}).read(node, place);
  };
  return {"list of rows, or {file: path}", read,
          [&cyclone, &settings] { return track_node(cyclone.track, on_sphere(settings)); }};
}

}  // namespace swsim::config
