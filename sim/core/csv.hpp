// The records of a CSV file (RFC 4180). For a file with headings, use table.hpp.
#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace swsim {

struct CsvRecord {
  int line = 0;                         ///< where it starts, from 1
  std::vector<std::string> cells{};     ///< trimmed, and without their quotes
  bool has_open_quote = false;          ///< it swallowed the rest of the file, and has no cells
  std::vector<std::string> comments{};  ///< those between it and the record before

  /// Empty beyond the last cell.
  std::string cell(std::size_t index) const { return index < cells.size() ? cells[index] : ""; }
};

/// Reads one record at a time from UTF-8 text, so that an archive need not fit in memory.
class CsvReader {
 public:
  /// A space as the separator stands for any run of spaces and tabs. Lines above `first_line` are skipped.
  CsvReader(std::istream& text, char separator, int first_line = 1);
  ~CsvReader();

  /// Skips empty records, and comments that start with '#' or '%'. Absent at the end.
  std::optional<CsvRecord> next();

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::istream& text_;
  char separator_;
  int line_ = 0;
};

}  // namespace swsim
