#include "sim/core/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// The letters of a heading before any unit, so that "Max Wind (kt)" matches max_wind.
std::string heading_name(const std::string& heading) {
  std::string name = lower_case(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.' || c == '\n'; });
  return replace_all(replace_all(name, "longitude", "lon"), "latitude", "lat");
}

std::string bracketed_unit(const std::string& heading) {
  const auto open = heading.find_first_of("([");
  return open == std::string::npos
             ? ""
             : std::string(trimmed(heading.substr(open + 1, heading.find_first_of(")]", open) - open - 1)));
}

struct SuffixedHeading {
  std::string name;
  std::string unit;
};

/// Parts "peak_m_navd88" into peak and m, and "speed_m_s" into speed and m/s. Both are empty if no word after
/// the first is a unit.
SuffixedHeading split_at_unit(const std::string& heading) {
  const std::string joined =
      replace_all(lower_case(heading.substr(0, heading.find_first_of("(["))), " ", "_");
  const auto words = split(joined, '_');
  for (std::size_t n = 1; n < words.size(); ++n) {
    std::string unit(words[n]);
    if (unit.empty() || !is_letter(unit[0]) || is_one_of(unit, {"y", "d", "min"}) ||
        !dimension_of("1 " + unit)) {
      continue;
    }
    if (n + 1 < words.size() && is_one_of(words[n + 1], {"s", "h", "w", "west", "south"})) {
      unit += fmt::format("/{}", words[n + 1]);  // a speed, or else an unknown unit, which is refused
    }
    return {heading_name(joined.substr(0, words[n].data() - joined.data())), unit};
  }
  return {};
}

/// Whether the bracket after a time's heading says more than UTC or a format: "UTC-5", "CDT", "local time".
bool names_other_zone(const std::string& unit) {
  const std::string zone = lower_case(unit);
  if (zone.starts_with("utc") || zone.starts_with("gmt")) {
    return zone.find_first_of("+-", 3) <= 4;
  }
  const std::string word = zone.substr(0, zone.find_first_of("/_ "));  // NOAA writes LST/LDT
  const bool abbreviation = (word.size() == 3 || word.size() == 4) && word.ends_with('t');
  return abbreviation || zone == "lt" || zone.starts_with("local");
}

bool starts_with_number(std::string_view cell) { return take_number(cell).has_value(); }

}  // namespace

Table::Table(std::istream& text, std::string file_name, const std::vector<std::string>& known_headings)
    : file_name_(std::move(file_name)) {
  std::vector<std::string> known(known_headings.size());
  std::ranges::transform(known_headings, known.begin(), heading_name);
  const auto is_known = [&](const std::string& cell) {
    return std::ranges::count(known, heading_name(cell)) +
               std::ranges::count(known, split_at_unit(cell).name) >
           0;
  };
  const auto rewind = [&](char separator) {
    text.clear();
    reader_.emplace(text.seekg(0), separator);
    upcoming_ = reader_->next();
  };

  constexpr int last_header_line = 1000;
  std::ptrdiff_t most_known = 1;
  for (const char separator : {',', ';', '\t', '|'}) {
    for (rewind(separator); upcoming_ && upcoming_->line <= last_header_line; upcoming_ = reader_->next()) {
      if (const auto count = std::ranges::count_if(upcoming_->cells, is_known); count > most_known) {
        most_known = count;
        header_ = *upcoming_;
        separator_ = separator;
      }
    }
  }
  if (!has_header()) {
    upcoming_.reset();
    return;
  }
  for (rewind(separator_); upcoming_ && upcoming_->line <= header_.line;) {
    upcoming_ = reader_->next();
  }

  // Archives such as IBTrACS give the units in a row below the header.
  bool is_units = upcoming_ && !upcoming_->has_open_quote && upcoming_->cells != header_.cells;
  for (std::size_t n = 0; is_units && n < header_.cells.size(); ++n) {
    is_units = !is_known(header_.cells[n]) || !starts_with_number(upcoming_->cell(n));
  }
  if (is_units) {
    units_ = *std::exchange(upcoming_, reader_->next());
  }
}

std::optional<Table::Column> Table::find(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    const std::string wanted = heading_name(name);
    const bool exact = std::ranges::count(header_.cells, wanted, heading_name) > 0;
    const auto matches = [&](const std::string& cell) {
      return !wanted.empty() && (exact ? heading_name(cell) : split_at_unit(cell).name) == wanted;
    };
    const auto found = std::ranges::find_if(header_.cells, matches);
    if (found == header_.cells.end()) {
      continue;
    }
    if (std::any_of(found + 1, header_.cells.end(), matches)) {
      throw InputError("{}: two columns are headed {}; keep one", origin(header_), name);
    }
    Column column{static_cast<std::size_t>(found - header_.cells.begin()), name, bracketed_unit(*found)};
    if (const std::string below = units_.cell(column.index); column.unit.empty() && below != "-") {
      column.unit = below.find_first_of("([") == 0 ? bracketed_unit(below) : below;
    }
    column.unit = column.unit.empty() ? split_at_unit(*found).unit : column.unit;
    return column;
  }
  return std::nullopt;
}

Table::Column Table::require(const std::vector<std::string>& names) const {
  if (const auto column = find(names)) {
    return *column;
  }
  throw InputError("{}: no column is headed {}", has_header() ? origin(header_) : file_name_,
                   fmt::join(names, " or "));
}

std::optional<CsvRecord> Table::next_row() {
  while (upcoming_) {
    CsvRecord row = *std::exchange(upcoming_, reader_->next());
    if (row.has_open_quote) {
      throw InputError("{}: a quote is not closed", origin(row));
    }
    row.cells.resize(std::max(row.cells.size(), header_.cells.size()));
    if (!std::all_of(row.cells.begin() + std::ssize(header_.cells), row.cells.end(),
                     [](const std::string& cell) { return cell.empty(); })) {
      throw InputError("{}: more cells than headings; write decimals with a point", origin(row));
    }
    if (row.cells != header_.cells && row.cells != units_.cells) {
      return row;
    }
  }
  return std::nullopt;
}

std::string Table::origin(const CsvRecord& row) const { return fmt::format("{}:{}", file_name_, row.line); }

std::string Table::quantity_text(const CsvRecord& row, const Column& column) const {
  std::string cell = row.cell(column.index);
  if (is_one_of(lower_case(cell), {"na", "n/a", "#n/a", "nan"})) {
    return "";
  }
  // A comma is the decimal mark, unless it could as well separate thousands.
  const auto comma = cell.find(',');
  const std::string pointed = replace_all(cell, ",", ".");
  if (comma != std::string::npos && dimension_of(pointed) &&
      (separator_ == ';' || cell.size() - comma != 4)) {
    cell = pointed;
  }
  return dimension_of(cell) == Dimension::none && !column.unit.empty() ? cell + ' ' + column.unit : cell;
}

std::string Table::time_text(const CsvRecord& row, const Column& column) const {
  const std::string cell = row.cell(column.index);
  const bool compact_date = cell.size() >= 10 && std::ranges::all_of(cell, is_digit);
  const std::string text = compact_date ? cell : quantity_text(row, column);
  return !text.empty() && names_other_zone(column.unit) && !text.ends_with(column.unit)
             ? text + ' ' + column.unit
             : text;
}

std::optional<double> Table::quantity(const CsvRecord& row, const Column& column, Dimension dimension) const {
  const std::string text = quantity_text(row, column);
  try {
    return text.empty() ? std::nullopt : std::optional(parse_quantity(text, dimension));
  } catch (const InputError& error) {
    throw InputError("{}, {}: {}", origin(row), column.name, error.what());
  }
}

std::optional<Date> Table::date(const CsvRecord& row, const Column& column) const {
  const std::string text = time_text(row, column);
  try {
    return text.empty() ? std::nullopt : std::optional(parse_date(text));
  } catch (const InputError& error) {
    throw InputError("{}, {}: {}", origin(row), column.name, error.what());
  }
}

}  // namespace swsim
