// A track as a table with swsim's own headings.
#include <fmt/format.h>

#include <set>

#include "sim/core/errors.hpp"
#include "sim/core/table_times.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/storms/tracks/formats.hpp"

namespace swsim::tracks {
namespace {

/// The column's own heading, then the field's usual abbreviations.
std::vector<std::string> headings_for(std::size_t column, bool spherical) {
  const std::string own = column_heading(column, spherical);
  switch (column) {
    case wind_column:
      return {own, "vmax", "wind"};
    case pressure_column:
      return {own, "mslp", "pressure"};
    case radius_column:
      return {own, "rmw", "rmax"};
    case outer_pressure_column:
      return {own, "poci"};
    case outer_radius_column:
      return {own, "roci"};
    default:
      return {own};
  }
}

}  // namespace

std::vector<std::string> plain_csv_headings(bool spherical) {
  std::vector<std::string> headings;
  for (std::size_t column = 0; column < column_count; ++column) {
    std::ranges::copy(headings_for(column, spherical), std::back_inserter(headings));
  }
  return headings;
}

std::vector<TrackRow> plain_csv_rows(Table& table, const std::string& name, const TrackRequest& request) {
  TimeColumns times(table);
  if (!times.column()) {
    table.require({"time"});
  }
  std::array<std::optional<Table::Column>, column_count> columns;
  for (std::size_t n = x_column; n < column_count; ++n) {
    const auto headings = headings_for(n, request.spherical);
    columns.at(n) = n <= y_column ? table.require(headings) : table.find(headings);
    if (auto& column = columns.at(n); column && n > y_column) {
      column = table.with_unit_column(*column, false);
    }
  }
  const auto storm =
      request.storm.empty() ? std::nullopt : std::optional(table.require({"storm", "name", "id"}));
  std::set<std::string> other_storms;
  std::vector<TrackRow> rows;
  const auto is_wanted = [&](const CsvRecord& record) {
    const bool is_other = storm && lower_case(record.cell(storm->index)) != lower_case(request.storm);
    if (is_other) {
      other_storms.insert(record.cell(storm->index));
    }
    return !is_other;
  };
  while (const auto record = table.next_row(is_wanted)) {
    const auto [date, span] = times.read(*record);
    TrackRow& row = rows.emplace_back(TrackRow{{date ? format_date(*date) : span}, table.origin(*record)});
    for (std::size_t n = x_column; n < column_count; ++n) {
      if (const auto& column = columns.at(n)) {
        row.cells.at(n) = table.quantity_text(*record, *column);
      }
    }
  }
  if (rows.empty() && !other_storms.empty()) {
    throw InputError("{} has no storm {}; it has {:.200}", name, excerpt(request.storm),
                     fmt::to_string(fmt::join(other_storms, ", ")));
  }
  return rows;
}

}  // namespace swsim::tracks
