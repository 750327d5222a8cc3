// A CSV table with headings, as people and spreadsheets save it:
//
//   std::istringstream text(read_text(file));
//   Table table(text, file, {"station", "time", "water_level"});
//   const Table::Column level = table.require({"water_level"});
//   while (const auto row = table.next_row()) {
//     const std::optional<double> level_m = table.quantity(*row, level, Dimension::length);
//   }
#pragma once

#include "sim/core/csv.hpp"
#include "sim/core/dates.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {

/// Every member throws InputError, naming the file and the line.
class Table {
 public:
  struct Column {
    std::size_t index = 0;
    std::string name;  ///< as the caller spelt it
    std::string unit;  ///< as in "depth (m)" or "depth_m", or from a row of units; may be empty
  };

  /// The header is the first line with the most of `known_headings`, two at least, when it is split at
  /// commas, semicolons, tabs or bars. Lines above it are ignored. A heading matches whatever its case,
  /// spaces and punctuation, and "longitude" and "latitude" match lon and lat. `text` must be seekable.
  Table(std::istream& text, std::string file_name, const std::vector<std::string>& known_headings);

  /// False if no line is a header. The table then has no columns and no rows.
  bool has_header() const { return !header_.cells.empty(); }
  const std::vector<std::string>& headings() const { return header_.cells; }

  /// The column under the first of `names` that is a heading.
  std::optional<Column> find(const std::vector<std::string>& names) const;
  Column require(const std::vector<std::string>& names) const;

  /// Skips empty rows, comments and repeats of the header. Absent at the end.
  std::optional<CsvRecord> next_row();

  /// As "gauges.csv:12".
  std::string origin(const CsvRecord& row) const;

  /// A cell as parse_quantity takes it: a bare number gets its column's unit, and a decimal comma becomes a
  /// point. Empty for NA, NaN and the like.
  std::string quantity_text(const CsvRecord& row, const Column& column) const;
  /// The same, with the column's time zone if that is not UTC.
  std::string time_text(const CsvRecord& row, const Column& column) const;

  /// In SI. Absent where the cell is empty.
  std::optional<double> quantity(const CsvRecord& row, const Column& column, Dimension dimension) const;
  std::optional<Date> date(const CsvRecord& row, const Column& column) const;

 private:
  std::string file_name_;
  char separator_ = ',';
  CsvRecord header_;
  CsvRecord units_;
  std::optional<CsvReader> reader_;
  std::optional<CsvRecord> upcoming_;
};

}  // namespace swsim
