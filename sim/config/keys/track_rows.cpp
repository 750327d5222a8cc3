#include "sim/config/keys/track_rows.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
namespace {

using namespace tracks;

double read_cell(const std::string& cell, std::size_t column) {
  const double value = read_number(word_node(cell), measure_of_column(column));
  if (column >= outer_radius_column && column != averaging_column && dimension_of(cell) == Dimension::none &&
      value > 0) {
    check_range(value, measure_of_column(radius_column));
  }
  return value;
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

Node row_node(TrackPoint point, bool spherical, bool with_outer_radius) {
  const auto cell = [&](std::size_t column) {
    const double value = value_in(point, column);
    const bool is_unknown = value == 0 && (column == pressure_column || column == radius_column);
    return is_unknown ? Node{} : number_node(value, measure_of_column(column));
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

}  // namespace

// The ranges are narrow enough to catch a forgotten unit.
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

// Ten digits or more are a date such as 2008091306: as seconds they would be over thirty years.
bool has_date(const TrackRow& row) {
  const std::string& cell = row.cells[time_column];
  const auto digits = static_cast<std::size_t>(std::ranges::count_if(cell, is_digit));
  return digits == cell.size() ? digits >= 10 : digits >= 5 && !dimension_of(cell);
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
    point.time_s = has_date(row) ? static_cast<double>((parse_date(time) - settings.time.start).count())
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

Node rows_node(const std::vector<TrackPoint>& points, bool spherical) {
  Node rows = list_node({});
  const bool has_outer_isobar =
      std::ranges::any_of(points, [](const TrackPoint& point) { return point.outer_radius_m > 0; });
  for (const TrackPoint& point : points) {
    rows.items.push_back(row_node(point, spherical, has_outer_isobar));
  }
  return rows;
}

}  // namespace swsim::config
