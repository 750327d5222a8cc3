// Where a table's headings and rows lie in its file.
#pragma once

#include <istream>
#include <string>
#include <vector>

#include "sim/core/csv.hpp"

namespace swsim {

/// Patterns see only this much of a line, since std::regex needs stack in proportion to the text.
inline constexpr std::size_t longest_matched_line = 400;

/// Describes an agency's layout, as far as it differs from a table with plain headings. Patterns are
/// ECMAScript regular expressions, which are searched for in a trimmed line, in any case.
struct TableFormat {
  /// A line that is not a row, and gives a column's value for all the rows below it.
  struct Statement {
    std::string heading;
    std::string pattern;
    std::string value = "$1";
  };

  std::string name;
  std::string mark;  ///< of a line near the top that other layouts lack
  /// They replace the cells of the marked line, from the left. If there are none, the file's own are used.
  std::vector<std::string> headings{};
  std::vector<Statement> statements{};
  std::string skipped{};  ///< of lines that are neither rows nor comments
};

/// `value`, with "$1" replaced by the pattern's first group, and so on. Absent if the pattern is not found.
std::optional<std::string> search_line(const std::string& line, const std::string& pattern,
                                       const std::string& value = "");

struct TableLayout {
  const TableFormat* format = nullptr;
  char separator = ',';
  CsvRecord header{};                   ///< has no cells if none was found
  int first_row_line = 0;               ///< rows start here or below
  std::vector<std::string> preamble{};  ///< the lines above that, the header's included
};

/// The first of `formats` that fits. Otherwise the header is the first line with the most of
/// `known_headings`, two at least. It may be a comment, or be split at spaces, only if no other line is one.
/// With `by_number`, a table that has no header gets the headings 1, 2 and so on.
TableLayout find_table_layout(std::istream& text, const std::vector<std::string>& known_headings,
                              const std::vector<TableFormat>& formats, bool by_number);

}  // namespace swsim
