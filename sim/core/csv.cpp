#include "sim/core/csv.hpp"

#include <csv.h>

#include <algorithm>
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

CsvReader::CsvReader(std::istream& text, char separator) : parser_(std::make_unique<Parser>()), text_(text) {
  csv_init(&parser_->state, CSV_REPALL_NL);
  csv_set_delim(&parser_->state, separator);
  csv_set_term_func(&parser_->state, [](unsigned char c) { return c == '\n' ? 1 : 0; });
}

CsvReader::~CsvReader() { csv_free(&parser_->state); }

std::optional<CsvRecord> CsvReader::next() {
  int first_line = line_ + 1;
  for (std::string line; std::getline(text_, line);) {
    ++line_;
    parser_->parse(line += '\n');
    if (std::exchange(parser_->record_ended, false)) {
      auto cells = std::exchange(parser_->cells, {});
      if (!std::ranges::all_of(cells, &std::string::empty) && !is_comment(cells)) {
        return CsvRecord{first_line, std::move(cells)};
      }
      first_line = line_ + 1;
    }
  }
  return first_line <= line_ ? std::optional(CsvRecord{first_line, {}, true}) : std::nullopt;
}

}  // namespace swsim
