#include "sim/core/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <limits>
#include <new>
#include <regex>
#include <utility>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// A row may also begin with a spreadsheet's error, such as #N/A, or with a name such as "#1 Pier".
bool is_comment(const std::vector<std::string>& cells) {
  static const std::regex value("#(N/A|[A-Z/0]{3,6}[!?]|#{3,}|[0-9]+ [A-Z][a-z].*)");
  return cells.front().starts_with('#') &&
         !(cells.size() > 1 && !cells[1].empty() && std::regex_match(cells.front().substr(0, 16), value));
}

/// Drops the empty cells of a run of spaces, and keeps a bracket with the heading before it.
void join_spaced_cells(std::vector<std::string>& cells) {
  std::vector<std::string> joined;
  bool in_bracket = false;
  std::erase(cells, "");
  for (std::string& cell : cells) {
    const bool continues = !joined.empty() && (in_bracket || cell.find_first_of("([") == 0);
    const std::size_t last = cell.find_last_of("([])");
    in_bracket = last == std::string::npos ? in_bracket : cell[last] == '(' || cell[last] == '[';
    if (continues) {
      joined.back() += ' ' + cell;
    } else {
      joined.push_back(std::move(cell));
    }
  }
  cells = std::move(joined);
}

}  // namespace

struct CsvReader::Parser {
  csv_parser state{};
  std::vector<std::string> cells;
  bool record_ended = false;

  void parse(std::string_view text) {
    const auto on_cell = [](void* cell, std::size_t size, void* self) {
      static_cast<Parser*>(self)->cells.push_back(plain_symbols({static_cast<char*>(cell), size}));
    };
    const auto on_record = [](int, void* self) { static_cast<Parser*>(self)->record_ended = true; };
    if (csv_parse(&state, text.data(), text.size(), on_cell, on_record, this) != text.size()) {
      throw std::bad_alloc();
    }
  }
};

CsvReader::CsvReader(std::istream& text, char separator, int first_line)
    : parser_(std::make_unique<Parser>()), text_(text), separator_(separator) {
  for (; line_ + 1 < first_line; ++line_) {
    text_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  csv_init(&parser_->state, CSV_REPALL_NL);
  csv_set_delim(&parser_->state, separator);
  csv_set_term_func(&parser_->state, [](unsigned char c) { return c == '\n' ? 1 : 0; });
}

CsvReader::~CsvReader() { csv_free(&parser_->state); }

std::optional<CsvRecord> CsvReader::next() {
  int first_line = line_ + 1;
  std::vector<std::string> comments;
  for (std::string line; std::getline(text_, line);) {
    // A plain comment is not parsed, since it may hold a lone quote.
    const std::string_view start = trimmed(line);
    if (++line_ == first_line && (start.starts_with('%') || start.starts_with("# "))) {
      comments.push_back(line);
      ++first_line;
      continue;
    }
    if (separator_ == ' ') {
      line = replace_all(plain_symbols(line), "\t", " ");
    }
    parser_->parse(line + '\n');
    if (!std::exchange(parser_->record_ended, false)) {
      continue;
    }
    auto cells = std::exchange(parser_->cells, {});
    if (separator_ == ' ') {
      join_spaced_cells(cells);
    }
    if (!std::ranges::all_of(cells, &std::string::empty)) {
      if (!is_comment(cells)) {
        return CsvRecord{first_line, std::move(cells), false, std::move(comments)};
      }
      comments.push_back(line);
    }
    first_line = line_ + 1;
  }
  return first_line <= line_ ? std::optional(CsvRecord{first_line, {}, true}) : std::nullopt;
}

}  // namespace swsim
