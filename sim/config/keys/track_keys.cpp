#include "sim/config/keys/track_keys.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/storms/tracks/assembly.hpp"

namespace swsim::config {
namespace {

using namespace tracks;

/// The ranges are narrow enough to catch a forgotten unit.
Measure measure_of_column(std::size_t column) {
  switch (column) {
    case wind_column:
      return {Dimension::speed, {0, 150}};
    case pressure_column:
    case outer_pressure_column:
      return {Dimension::pressure, {5e4, 1.1e5}};
    case radius_column:
      return {Dimension::length, {1e3, 2e6}};
    case averaging_column:
      return {Dimension::time, {60, 600}};
    default:
      return {Dimension::length, {0, 3e6}};
  }
}

/// Ten digits or more are a date such as 2008091306: as seconds they would be over thirty years.
bool is_date(const std::string& cell) {
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(cell, is_digit));
  return digits == cell.size() ? digits >= 10 : digits >= 5 && !dimension_of(cell);
}

double read_cell(const std::string& cell, std::size_t column) {
  const double value = read_number(word_node(cell), measure_of_column(column));
  if (column >= outer_radius_column && column != averaging_column && dimension_of(cell) == Dimension::none &&
      value > 0) {
    check_range(value, measure_of_column(radius_column));
  }
  return value;
}

Fix read_fix(const TrackRow& row, double averaging_s, const Settings& settings) {
  const std::string& time = row.cells[time_column];
  if (time.empty() || row.cells[x_column].empty() || row.cells[y_column].empty()) {
    throw InputError("{} lacks its time or its position; fill that in, or remove the row", row.origin);
  }
  const double unknown = std::nan("");
  TrackPoint point{0, {}, unknown, unknown, unknown};
  point.averaging_s = averaging_s;
  std::string part = "time";
  try {
    point.time_s = is_date(time) ? static_cast<double>((parse_date(time) - settings.time.start).count())
                                 : read_number(word_node(time), {Dimension::time, {-1e12, 1e12}});
    part = "position";
    point.centre =
        read_position(word_node(row.cells[x_column]), word_node(row.cells[y_column]), on_sphere(settings));
    for (std::size_t column = wind_column; column < column_count; ++column) {
      if (const std::string& cell = row.cells.at(column); !cell.empty()) {
        part = replace_all(column_heading(column), "_", " ");
        value_in(point, column) = read_cell(cell, column);
      }
    }
  } catch (const InputError& error) {
    const bool unit_may_lack = holds_any(error.what(), {"out of range"}) && part != "position";
    throw InputError("{}, {}: {}{}", row.origin, part, error.what(),
                     unit_may_lack ? " (a number with no unit is SI)" : "");
  }
  return {point, &row};
}

/// Dates far from the run mean a forgotten time.start, and would give a sea with no storm.
void check_period(const std::vector<Fix>& fixes, const TimeSettings& time) {
  constexpr double day_s = 86400;
  const auto [first, last] =
      std::ranges::minmax_element(fixes, {}, [](const Fix& fix) { return fix.point.time_s; });
  if (is_date(first->row->cells[time_column]) &&
      (last->point.time_s < -30 * day_s || first->point.time_s > time.duration_s + 180 * day_s)) {
    throw InputError("the track runs from {} to {}, but the run starts at {}; set time.start",
                     first->row->cells[time_column], last->row->cells[time_column], format_date(time.start));
  }
}

/// The keys of the map that may end a row, each with the first column that it fills.
std::vector<std::pair<std::string, std::size_t>> size_keys() {
  std::vector<std::pair<std::string, std::size_t>> keys;
  for (std::size_t column = outer_pressure_column; column < column_count;
       column += column < first_wind_radius_column ? 1 : 4) {
    keys.emplace_back(replace_all(column_heading(column), "_ne", ""), column);
  }
  return keys;
}

void copy_size_keys(const Node& map, TrackRow& row) {
  const auto keys = size_keys();
  for (const Node& entry : map.items) {
    const auto key = std::ranges::find_if(keys, [&](const auto& known) { return known.first == entry.key; });
    if (key == keys.end()) {
      throw InputError(
          "{}: unknown key {}; a row takes r34, r50, r64, outer_pressure, outer_radius and averaging",
          row.origin, excerpt(entry.key));
    }
    const std::size_t count = key->second < first_wind_radius_column ? 1 : 4;
    if (entry.is_list() && entry.items.size() != count) {
      throw InputError("{}, {}: give one value, or four wind radii as [NE, SE, SW, NW]", row.origin,
                       entry.key);
    }
    for (std::size_t n = 0; n < count; ++n) {
      row.cells.at(key->second + n) = read_scalar(entry.is_list() ? entry.items[n] : entry);
    }
  }
}

std::vector<TrackRow> inline_rows(const Node& node) {
  constexpr std::size_t cells = radius_column + 1;
  std::vector<TrackRow> rows;
  for (const Node& item : read_items(node)) {
    TrackRow row{{}, fmt::format("row {} (line {})", rows.size() + 1, std::max(item.line, 1))};
    const bool has_map = item.items.size() == cells + 1 && item.items.back().is_map();
    if (!item.is_list() || (item.items.size() != cells && !has_map) ||
        !std::all_of(item.items.begin(), item.items.begin() + cells,
                     [](const Node& cell) { return cell.is_scalar() || cell.is_null(); })) {
      throw InputError(
          "{} is not [time, lon or x, lat or y, max wind, central pressure, radius of max wind]; for a track "
          "in a file, write {{file: NAME}}",
          row.origin);
    }
    for (std::size_t n = 0; n < cells; ++n) {
      row.cells.at(n) = plain_symbols(item.items[n].text);
    }
    if (has_map) {
      copy_size_keys(item.items.back(), row);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

Node row_node(TrackPoint point, bool spherical, bool with_outer_radius) {
  const auto cell = [&](std::size_t column) {
    return number_node(value_in(point, column), measure_of_column(column));
  };
  Node row = numbers_node(std::array{point.centre.x, point.centre.y}, coordinate_measure(spherical));
  row.items.insert(row.items.begin(), number_node(point.time_s, {Dimension::time}));
  row.items.insert(row.items.end(), {cell(wind_column), cell(pressure_column), cell(radius_column)});
  Node map = map_node();
  TrackPoint usual;
  for (const auto& [key, column] : size_keys()) {
    if (column < first_wind_radius_column) {
      const bool is_stated = value_in(point, column) != value_in(usual, column) ||
                             (with_outer_radius && column == outer_radius_column);
      map.add(key, is_stated ? cell(column) : Node{});
    } else if (const auto& radii_m = point.wind_radii_m.at((column - first_wind_radius_column) / 4);
               radii_m != QuadrantRadii{}) {
      map.add(key, numbers_node(radii_m, measure_of_column(column)));
    }
  }
  if (!map.items.empty()) {
    row.items.push_back(std::move(map));
  }
  return row;
}

void read_file_track(const Node& node, const Place& place, const Settings& settings,
                     CycloneSettings& cyclone) {
  TrackRequest request{
      .run_start = settings.time.start,
      .run_end =
          settings.time.start + std::chrono::seconds{std::llround(std::min(settings.time.duration_s, 1e12))},
      .spherical = on_sphere(settings)};
  Date issued;
  std::filesystem::path past;
  double averaging_s = TrackPoint{}.averaging_s;
  section({{"file", input_path(cyclone.track_file), "ATCF, an advisory, HURDAT2, IBTrACS or CSV", required},
           {"storm", free_text(request.storm), ""},
           {"issued", then(date(issued), [&](const Node&, const Place&) { request.issued = issued; }), ""},
           {"past", input_path(past), ""},
           {"technique", free_text(request.technique), ""},
           {"agency", free_text(request.agency), ""},
           {"averaging", number(averaging_s, measure_of_column(averaging_column)), ""},
           {"rows", {"", [](const Node&, const Place&) {}, {}}, ""}})
      .read(node, place);
  cyclone.track_keys.clear();
  for (const Node& entry : node.items) {
    if (entry.is_scalar() && entry.key != "file") {
      cyclone.track_keys[entry.key] = entry.key == "past" ? past.string() : entry.text;
    }
  }
  if (const Node* rows = node.find("rows")) {  // of a resolved config, which must not need the file
    make_track(inline_rows(*rows), TrackPoint{}.averaging_s, settings, cyclone);
  } else if (place.problems.clear_of({place.key})) {
    const auto read = [&](const Node&, const Place&) {
      std::vector<TrackRow> track = read_track_file(cyclone.track_file, request);
      if (!past.empty()) {
        prepend_past(track, past, request);
      }
      make_track(track, averaging_s, settings, cyclone);
    };
    read_value({"", read, {}}, *node.find("file"), place.inside("file"));
  }
}

}  // namespace

void make_track(const std::vector<TrackRow>& rows, double averaging_s, const Settings& settings,
                CycloneSettings& cyclone) {
  // With wind radii, the resolved config of a longer track would have too many values to read back.
  const bool has_six_columns = cyclone.profile != CycloneProfile::wind_radii;
  if (const std::size_t limit = max_track_rows / (has_six_columns ? 1 : 2); rows.size() > limit) {
    throw InputError("{} rows are over the limit of {}; keep one storm", rows.size(), limit);
  }
  std::vector<Fix> fixes;
  fixes.reserve(rows.size());
  for (const TrackRow& row : rows) {
    fixes.push_back(read_fix(row, averaging_s, settings));
  }
  check_period(fixes, settings.time);
  assemble_track(fixes, settings, cyclone);
}

Settings with_gaps_filled_as_in(Settings before, const Settings& after) {
  auto& old = before.forcing.cyclone;
  const auto& now = after.forcing.cyclone;
  if (old && now && old->track.size() == now->given_track.size()) {
    for (std::size_t row = 0; row < old->track.size(); ++row) {
      for (const auto member :
           {&TrackPoint::max_wind_m_s, &TrackPoint::central_pressure_pa, &TrackPoint::max_wind_radius_m}) {
        if (std::isnan(now->given_track[row].*member)) {
          old->track[row].*member = now->track.at(row).*member;
        }
      }
    }
  }
  return before;
}

Value cyclone_track(CycloneSettings& cyclone, const Settings& settings) {
  const auto read = [&cyclone, &settings](const Node& node, const Place& place) {
    if (!place.problems.clear_of({"time.start", "time.duration"})) {
      return;
    }
    if (node.is_map()) {
      read_file_track(node, place, settings, cyclone);
    } else {
      make_track(inline_rows(node), TrackPoint{}.averaging_s, settings, cyclone);
    }
  };
  const auto write = [&cyclone, &settings] {
    Node rows = list_node({});
    const bool has_outer_isobar =
        std::ranges::any_of(cyclone.track, [](const TrackPoint& point) { return point.outer_radius_m > 0; });
    for (const TrackPoint& point : cyclone.track) {
      rows.items.push_back(row_node(point, on_sphere(settings), has_outer_isobar));
    }
    if (!cyclone.track_is_varied) {
      return rows;
    }
    Node map = map_node();
    map.add("file", text_node(cyclone.track_file));
    for (const auto& [key, text] : cyclone.track_keys) {
      map.add(key, text_node(text));
    }
    map.add("rows", std::move(rows));
    return map;
  };
  return {"list of rows, or {file: path}", read, write};
}

}  // namespace swsim::config
