#include "sim/io/tables/line_files.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>
#include <utility>

#include "sim/core/table.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/io/output/cf_layout.hpp"

namespace swsim {
namespace {

using LeveeLines = std::vector<std::vector<LinePoint>>;

constexpr std::size_t largest_line_table_bytes = 200'000'000;

/// The file's, which may be a bare number.
double crest_in_m(const std::string& text, const LeveeSettings& levee) {
  const bool is_bare = dimension_of(text) == Dimension::none;
  const double crest_m = parse_quantity(is_bare ? text + " " + levee.units : text, Dimension::length);
  if (crest_m <= -999 || crest_m >= 9000) {
    throw InputError(
        "the crest {} looks like a mark for a missing value. Give that line a crest, or remove it",
        excerpt(text));
  }
  return crest_m;
}

/// Moves a table's coordinates, which are degrees or metres, from their map to the grid's.
void bring_to_grid(LeveeLines& lines, bool in_degrees, const std::string& crs, const Grid& grid) {
  if (in_degrees ? grid.spherical : crs.empty() && !grid.spherical) {
    return;
  }
  if ((!in_degrees && crs.empty()) || (!grid.spherical && grid.crs.empty())) {
    throw InputError("its coordinates are not the grid's. Give {}",
                     in_degrees || !grid.spherical ? "grid.crs" : "their `crs:`");
  }
  const auto from = in_degrees ? nullptr : map_projection(crs);
  const auto to = grid.spherical ? nullptr : map_projection(crs_of(grid));
  for (auto& line : lines) {
    for (auto& [place, crest_m] : line) {
      if (from) {
        from->unproject({&place.x, 1}, {&place.y, 1});
      }
      if (to) {
        to->project({&place.x, 1}, {&place.y, 1});
      }
    }
  }
}

/// Rows join up for as long as they name the same line.
LeveeLines lines_in_table(const LeveeSettings& levee, const Grid& grid) {
  std::istringstream text(read_text(levee.file, largest_line_table_bytes));
  Table table(text, levee.file.filename(), {"lon", "lat", "x", "y", "easting", "northing"});
  const bool in_degrees = table.find({"lon"}) && (grid.spherical || !table.find({"x", "easting"}));
  const auto x = in_degrees ? table.require({"lon"}) : table.require({"x", "easting"});
  const auto y = in_degrees ? table.require({"lat"}) : table.require({"y", "northing"});
  const auto name = table.find({"line", "levee", "part", "name", "id"});
  std::optional<Table::Column> crest;
  if (!levee.crest_m) {
    crest = levee.crest_attribute.empty() ? table.require({"crest", "z", "elevation", "height"})
                                          : table.require({levee.crest_attribute});
  }
  const auto value_in = [&](const CsvRecord& row, const Table::Column& column, const auto& parse) {
    const std::string cell = table.quantity_text(row, column);
    if (cell.empty()) {
      throw InputError("{}: it has no {}", table.origin(row), column.name);
    }
    try {
      return parse(cell);
    } catch (const InputError& error) {
      throw InputError("{}: {}: {}", table.origin(row), column.name, error.what());
    }
  };
  const auto coordinate = [&](const std::string& cell) {
    return parse_quantity(cell, in_degrees ? Dimension::angle : Dimension::length);
  };
  const auto height_m = [&](const std::string& cell) { return crest_in_m(cell, levee); };
  LeveeLines lines;
  std::vector<std::string> origins;  // of each line's first row
  std::optional<std::string> last_name;
  while (const auto row = table.next_row()) {
    if (const std::string own = name ? row->cell(name->index) : ""; std::exchange(last_name, own) != own) {
      lines.emplace_back();
      origins.push_back(table.origin(*row));
    }
    lines.back().push_back({{value_in(*row, x, coordinate), value_in(*row, y, coordinate)},
                            crest ? value_in(*row, *crest, height_m) : levee.crest_m});
  }
  if (const auto lone = std::ranges::find(lines, 1U, std::ranges::size); lone != lines.end()) {
    throw InputError(
        "{}: its line has only one point. The rows of a line must follow each other, with one `{}`",
        origins[lone - lines.begin()], name ? name->name : "name");
  }
  const auto is_angle = [](const LinePoint& point) { return std::abs(point.position.y) <= 90; };
  const bool holds_degrees =
      grid.spherical && levee.crs.empty() && !lines.empty() && std::ranges::all_of(lines.front(), is_angle);
  bring_to_grid(lines, in_degrees || holds_degrees, levee.crs, grid);
  return lines;
}

LeveeLines lines_in_gis_file(const LeveeSettings& levee, const Grid& grid) {
  read_bytes(levee.file, 1);  // for a plain word on a file that cannot be opened
  LeveeLines lines;
  for (const GisLine& line : gdal_link().read_lines(
           {local_path(levee.file), levee.layer, levee.crest_attribute, levee.crs, crs_of(grid)})) {
    const bool has_heights =
        std::ranges::any_of(line.points, [](const auto& point) { return std::abs(point[2]) > 0; });
    if (!levee.crest_m && (levee.crest_attribute.empty() ? !has_heights : !line.attribute)) {
      throw InputError("line {} has no {}. Give it one, or set `crest:` to a height or an attribute",
                       lines.size() + 1, levee.crest_attribute.empty() ? "heights" : levee.crest_attribute);
    }
    auto& points = lines.emplace_back();
    for (const auto& [x, y, z] : line.points) {
      points.push_back(
          {{x, y},
           levee.crest_m ? *levee.crest_m : crest_in_m(line.attribute.value_or(fmt::to_string(z)), levee)});
    }
  }
  return lines;
}

}  // namespace

LeveeLines read_levee_lines(const LeveeSettings& levee, const Grid& grid) {
  const bool is_table = is_one_of(lower_case(levee.file.extension().string()), {".csv", ".tsv", ".txt"});
  LeveeLines lines;
  try {
    lines = is_table ? lines_in_table(levee, grid) : lines_in_gis_file(levee, grid);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    throw holds_any(message, {levee.file.filename().string()})
        ? InputError("{}", message)
        : InputError("{}: {}", levee.file.string(), message);
  }
  if (lines.empty()) {
    throw InputError("{} holds no line or outline", levee.file.string());
  }
  return lines;
}

}  // namespace swsim
