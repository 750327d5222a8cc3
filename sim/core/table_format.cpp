#include "sim/core/table_format.hpp"

#include <map>
#include <regex>
#include <sstream>
#include <unordered_set>

#include "sim/core/heading.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

constexpr std::size_t last_header_line = 1000;

bool starts_like_row(std::string_view line) {
  line = trimmed(line);
  line.remove_prefix(line.starts_with('"') ? 1 : 0);
  return take_number(line).has_value();
}

/// A spreadsheet may have put the sign inside a quote.
std::string without_comment_sign(std::string line) {
  const std::size_t start = line.starts_with('"') ? 1 : 0;
  return line.erase(start, line.find_first_not_of("#% \t", start) - start);
}

std::vector<std::string> cells_of_line(const std::string& line, char separator) {
  std::istringstream text(without_comment_sign(line));
  return CsvReader(text, separator).next().value_or(CsvRecord{}).cells;
}

/// Where no heading shows the separator, the first row does.
char separator_of_row(std::string_view row) {
  const auto mark = row.find(';') != std::string::npos ? row.find(';') : row.find_first_of(",|");
  return mark == std::string::npos ? ' ' : row[mark];
}

class LayoutSearch {
 public:
  LayoutSearch(std::istream& text, const std::vector<std::string>& known_headings) {
    for (std::string line; lines_.size() < last_header_line && std::getline(text, line);) {
      lines_.push_back(std::move(line));
    }
    std::ranges::transform(known_headings, std::inserter(known_, known_.end()), heading_name);
    known_.erase("");
  }

  void try_format(const TableFormat& format) {
    const auto marked = std::ranges::find_if(lines_, [&](const std::string& line) {
      // A row marks a format only if nothing stands above it.
      return (&line == lines_.data() || !starts_like_row(line)) && search_line(line, format.mark);
    });
    if (layout.format != nullptr || marked == lines_.end()) {
      return;
    }
    layout.format = &format;
    if (!format.headings.empty()) {
      const auto row = std::find_if(marked, lines_.end(), starts_like_row);
      layout.separator = row == lines_.end() ? ' ' : separator_of_row(*row);
      layout.header = {number_of(marked), cells_of_line(*marked, layout.separator)};
      layout.header.cells.resize(std::max(layout.header.cells.size(), format.headings.size()));
      std::ranges::copy(format.headings, layout.header.cells.begin());
      layout.first_row_line = number_of(row);
    }
  }

  void try_headings(std::string_view separators, bool in_comments) {
    constexpr int patience_lines = 50;  // below the best header so far
    std::ptrdiff_t most_known = 1;
    for (const char separator : found() ? "" : separators) {
      std::string text;
      for (const std::string& line : lines_) {
        text.append(in_comments ? without_comment_sign(line) : line).push_back('\n');
      }
      std::istringstream stream(text);
      CsvReader reader(stream, separator);
      for (auto record = reader.next();
           record && (!found() || record->line < layout.header.line + patience_lines);
           record = reader.next()) {
        const auto count = known_among(record->cells);
        // A line such as "Station,Pier" may stand above a header that has no more known words.
        const bool ties = found() && count == most_known && separator == layout.separator &&
                          record->cells != layout.header.cells &&
                          std::ranges::none_of(record->cells, starts_like_row);
        if (count > most_known || ties) {
          most_known = count;
          layout.separator = separator;
          layout.first_row_line = record->line + 1;
          layout.header = std::move(*record);
        }
      }
    }
  }

  void number_columns() {
    const auto row = std::ranges::find_if(lines_, [](const std::string& line) {
      return trimmed(line).find_first_of("#%") != 0 &&
             std::ranges::any_of(cells_of_line(line, separator_of_row(line)), starts_like_row);
    });
    if (found() || row == lines_.end()) {
      return;
    }
    layout.separator = holds_any(*row, {"\t"}) ? '\t' : separator_of_row(*row);
    layout.first_row_line = layout.header.line = number_of(row);
    const std::size_t columns = cells_of_line(*row, layout.separator).size();
    while (layout.header.cells.size() < columns) {
      layout.header.cells.push_back(std::to_string(layout.header.cells.size() + 1));
    }
  }

  void keep_preamble() {
    lines_.resize(std::max(layout.first_row_line - 1, 0));
    layout.preamble = std::move(lines_);
  }

  TableLayout layout;

 private:
  bool found() const { return !layout.header.cells.empty(); }

  int number_of(std::vector<std::string>::const_iterator line) const {
    return static_cast<int>(line - lines_.begin()) + 1;
  }

  std::ptrdiff_t known_among(const std::vector<std::string>& cells) const {
    return std::ranges::count_if(cells, [&](const std::string& cell) {
      return cell.size() < longest_matched_line &&
             (known_.contains(heading_name(cell)) ||
              (!starts_like_row(cell) && known_.contains(read_heading(cell).stem)));
    });
  }

  std::vector<std::string> lines_;
  std::unordered_set<std::string> known_;
};

}  // namespace

std::optional<std::string> search_line(const std::string& line, const std::string& pattern,
                                       const std::string& value) {
  thread_local std::map<std::string, std::regex> compiled;
  const std::string start = plain_symbols(line.substr(0, longest_matched_line));
  std::smatch match;
  return std::regex_search(start, match,
                           compiled.try_emplace(pattern, pattern, std::regex::icase).first->second)
             ? std::optional(match.format(value))
             : std::nullopt;
}

TableLayout find_table_layout(std::istream& text, const std::vector<std::string>& known_headings,
                              const std::vector<TableFormat>& formats, bool by_number) {
  LayoutSearch search(text, known_headings);
  for (const TableFormat& format : formats) {
    search.try_format(format);
  }
  for (const char* separators : {",;\t|", " "}) {
    search.try_headings(separators, false);
    search.try_headings(separators, true);
    if (by_number) {
      search.number_columns();
    }
  }
  search.keep_preamble();
  return std::move(search.layout);
}

}  // namespace swsim
