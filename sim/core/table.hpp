// A table with headings, as people, spreadsheets and agencies save it:
//
//   std::istringstream text(read_text(file));
//   Table table(text, file, {"station", "time", "water_level"});
//   const Table::Column level = table.with_unit_column(table.require({"water_level"}), true);
//   TimeColumns times(table);
//   while (const auto row = table.next_row()) {
//     const std::optional<double> level_m = table.quantity(*row, level, Dimension::length);
//     const RowTime time = times.read(*row);
//   }
#pragma once

#include <functional>
#include <map>
#include <span>

#include "sim/core/dates.hpp"
#include "sim/core/heading.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/table_format.hpp"

namespace swsim {

/// Every member throws InputError, naming the file and the line.
class Table {
 public:
  struct Column {
    std::size_t index = 0;
    std::string name;                         ///< as the caller spelt it
    std::string unit;                         ///< as in "depth (m)" or "depth_m", or from a row of units
    std::optional<std::size_t> unit_index{};  ///< of a column that gives each row's unit
  };

  /// The user's choice of a column for a name that the caller looks for: its heading, its number from 1, or
  /// nothing if there is to be none.
  using Choices = std::map<std::string, std::string>;

  /// How the table's unambiguous cells are written, which settles the others.
  struct Habits {
    bool decimal_comma = false;
    bool decimal_point = false;
    bool comma_in_number = false;  ///< of either kind
    bool day_first = false;
    bool month_first = false;
    bool clocks_without_colon = false;  ///< as 100 for 01:00, in the column that was asked about
  };

  /// See find_table_layout. A heading matches whatever its case, spaces and punctuation. A line above the
  /// header that states a zone, a unit, a datum or a code for gaps counts as a column. `text` must be
  /// seekable, and `formats` must outlive the table.
  Table(std::istream& text, std::string file_name, const std::vector<std::string>& known_headings,
        const std::vector<TableFormat>& formats = {}, Choices choices = {});

  /// False if no line is a header. The table then has no columns and no rows.
  bool has_header() const { return !layout_.header.cells.empty(); }
  const std::vector<std::string>& headings() const { return layout_.header.cells; }
  const Heading& heading(std::size_t index) const { return columns_[index]; }
  const std::string& file_name() const { return file_name_; }
  /// Empty for a plain table.
  std::string format_name() const { return layout_.format != nullptr ? layout_.format->name : ""; }
  bool is_chosen(const std::string& name) const { return choices_.contains(name); }

  /// The column that was chosen for the first of `names`, or else that under the first that is a heading.
  std::optional<Column> find(const std::vector<std::string>& names) const;
  Column require(const std::vector<std::string>& names) const;

  /// The columns with one of `keywords` in their heading, except those about some column other than
  /// `subject`. For water_level, these are "flag" and "level_flag", but not "wind_flag" beside "wind".
  std::vector<Column> qualifiers(const Column& subject,
                                 std::initializer_list<std::string_view> keywords) const;

  /// `column`, with its units taken from a column such as "slip_unit". One that is just headed "units" serves
  /// if the table has no other quantity, which `is_only_quantity` says. Otherwise it is refused as ambiguous.
  Column with_unit_column(Column column, bool is_only_quantity) const;

  /// The lines above the header of a plain table.
  std::span<const std::string> remarks() const;

  /// Skips empty rows, comments, repeats of the header, and rows that are not wanted. Absent at the end.
  std::optional<CsvRecord> next_row(const std::function<bool(const CsvRecord&)>& is_wanted = {});

  /// As "gauges.csv:12".
  std::string origin(const CsvRecord& row) const;

  /// The row's unit for a column, from its heading or from its column of units. May be empty.
  std::string unit_in(const CsvRecord& row, const Column& column) const;
  /// A cell as parse_quantity takes it: a bare number gets its unit, and a decimal comma becomes a point.
  /// Empty for NA, NaN and the like.
  std::string quantity_text(const CsvRecord& row, const Column& column) const;
  /// In SI. Absent where the cell is empty.
  std::optional<double> quantity(const CsvRecord& row, const Column& column, Dimension dimension) const;

  /// Reads the whole table once more, the first time that it is called for a column of clocks.
  const Habits& habits(std::optional<std::size_t> clock_index = {}) const;

 private:
  void read_preamble();
  void read_statements(const std::string& line);
  bool is_row(const CsvRecord& record);
  void read_headings(const std::vector<std::string>& known_headings);
  std::optional<Column> find_heading(const std::string& name, bool stated) const;
  Column column_at(std::size_t index, const std::string& name) const;
  bool is_about(const std::string& topic, const Column& subject, std::size_t index) const;
  void fit_to_headings(CsvRecord& row) const;
  std::string with_decimal_point(const CsvRecord& row, const Column& column) const;

  std::istream& text_;
  std::string file_name_;
  Choices choices_;
  TableLayout layout_;
  CsvRecord units_;
  std::vector<std::pair<const TableFormat::Statement*, std::string>>
      statements_;                ///< with their present values
  std::vector<Heading> columns_;  ///< the header's, and then those that statements give
  std::multimap<std::string, std::size_t> by_name_;
  std::multimap<std::string, std::size_t> by_stem_;
  std::multimap<std::string, std::size_t, std::less<>> by_word_;
  std::optional<CsvReader> reader_;
  std::optional<CsvRecord> upcoming_;
  mutable std::map<std::optional<std::size_t>, Habits> habits_;
};

}  // namespace swsim
