#include "sim/core/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

bool starts_with_number(std::string_view cell) { return take_number(cell).has_value(); }

bool is_whole_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

/// "flag2" gives "flag".
std::string without_digits(const std::string& word) {
  return word.substr(0, word.find_first_of("0123456789"));
}

/// Whether the mark could as well separate thousands, as in 20.000, but not in 0.500 or 20.00.
bool may_part_thousands(std::string_view number, char mark) {
  number.remove_prefix(number.starts_with('-') ? 1 : 0);
  const std::size_t at = number.find(mark);
  return at <= 3 && number.size() == at + 4 && number[0] != '0' && is_whole_number(number.substr(0, at)) &&
         is_whole_number(number.substr(at + 1));
}

void note_habits(const std::string& cell, Table::Habits& habits) {
  const bool is_number = dimension_of(replace_all(cell, ",", ".")) == Dimension::none;
  habits.decimal_comma |= is_number && holds_any(cell, {","}) && !may_part_thousands(cell, ',');
  habits.comma_in_number |= is_number && holds_any(cell, {","});
  habits.decimal_point |= is_number && holds_any(cell, {"."}) && !may_part_thousands(cell, '.');
  if (const std::size_t mark = cell.find_first_of("/-");
      mark <= 2 && cell.find(cell[mark], mark + 1) <= mark + 3) {
    std::string_view first = cell;
    std::string_view second = first.substr(mark + 1);
    habits.day_first |= take_number(first) > 12;
    habits.month_first |= take_number(second) > 12;
  }
}

/// What any table may say above its header, as in "# Time zone: CST" or "Units,feet".
const std::vector<TableFormat::Statement>& common_statements() {
  const auto of = [](const char* heading, const char* key) {
    return TableFormat::Statement{
        heading, fmt::format(R"re(^[#%"\s]*(?:{})"?\s*[:=,;\t][\s",;]*([^",;\t]*[^",;\s])[\s",;]*$)re", key)};
  };
  static const std::vector statements{of("time_zone", "time.?zone|tz"), of("units", "units?"),
                                      of("datum", "(?:vertical.)?datum"),
                                      of("missing_value", "(?:missing|null|no.?data|fill)(?:.?values?)?")};
  return statements;
}

}  // namespace

Table::Table(std::istream& text, std::string file_name, const std::vector<std::string>& known_headings,
             const std::vector<TableFormat>& formats, Choices choices)
    : text_(text), file_name_(std::move(file_name)), choices_(std::move(choices)) {
  std::vector<std::string> known = known_headings;
  bool by_number = false;
  for (const auto& [name, choice] : choices_) {
    by_number = by_number || is_whole_number(choice);
    known.push_back(is_whole_number(choice) ? "" : choice);
  }
  text.clear();
  layout_ = find_table_layout(text.seekg(0), known, formats, by_number);
  read_preamble();
  if (has_header()) {
    text.clear();
    reader_.emplace(text.seekg(0), layout_.separator, layout_.header.line);
    for (upcoming_ = reader_->next(); upcoming_ && upcoming_->line < layout_.first_row_line;) {
      upcoming_ = reader_->next();
    }
    read_headings(known);
  }
}

/// Keeps the statements that the lines above the first row make.
void Table::read_preamble() {
  for (const auto* forms :
       {layout_.format != nullptr ? &layout_.format->statements : nullptr, &common_statements()}) {
    for (std::size_t n = 0; forms != nullptr && n < forms->size(); ++n) {
      statements_.emplace_back(&(*forms)[n], "");
    }
  }
  for (const std::string& line :
       layout_.format != nullptr ? std::span<const std::string>(layout_.preamble) : remarks()) {
    read_statements(line);
  }
  std::erase_if(statements_, [](const auto& statement) { return statement.second.empty(); });
}

void Table::read_statements(const std::string& line) {
  for (auto& [form, value] : statements_) {
    value = plain_symbols(search_line(line, form->pattern, form->value).value_or(value));
  }
}

/// Reads the comments above a record, and the record itself if its format says that it is no row.
bool Table::is_row(const CsvRecord& record) {
  std::ranges::for_each(record.comments, [&](const std::string& comment) { read_statements(comment); });
  if (layout_.format != nullptr && !layout_.format->skipped.empty()) {
    if (const std::string line = fmt::to_string(fmt::join(record.cells, " "));
        search_line(line, layout_.format->skipped)) {
      read_statements(line);
      return false;
    }
  }
  return record.cells != units_.cells && (record.cells != headings() || record.line == layout_.header.line);
}

void Table::read_headings(const std::vector<std::string>& known_headings) {
  std::set<std::string> known;
  std::ranges::transform(known_headings, std::inserter(known, known.end()), heading_name);
  // Archives such as IBTrACS and ERDDAP give the units in a row below the header.
  bool is_units = upcoming_ && !upcoming_->has_open_quote && upcoming_->cells != headings() &&
                  upcoming_->line > layout_.header.line && !is_whole_number(headings().front());
  for (std::size_t n = 0; is_units && n < headings().size(); ++n) {
    const Heading heading = read_heading(headings()[n]);
    const std::string below = upcoming_->cell(n);
    is_units = !(starts_with_number(below) || scan_date(below)) ||
               !(known.contains(heading.name) || known.contains(heading.stem));
  }
  if (is_units) {
    units_ = *std::exchange(upcoming_, reader_->next());
  }
  for (const std::string& text : headings()) {
    columns_.push_back(read_heading(text, units_.cell(columns_.size())));
  }
  for (const auto& statement : statements_) {
    columns_.push_back(read_heading(statement.first->heading));
  }
  for (std::size_t n = 0; n < columns_.size(); ++n) {
    by_name_.emplace(columns_[n].name, n);
    by_stem_.emplace(columns_[n].stem, n);
    for (const std::string& word : columns_[n].words) {
      by_word_.emplace(without_digits(word), n);
    }
  }
}

Table::Column Table::column_at(std::size_t index, const std::string& name) const {
  return {index, name, columns_[index].unit};
}

std::optional<Table::Column> Table::find_heading(const std::string& name, bool stated) const {
  const std::string wanted = heading_name(name);
  for (const auto* index : {&by_name_, &by_stem_}) {
    std::vector<std::size_t> found;
    for (auto [entry, end] = index->equal_range(wanted); entry != end && !wanted.empty(); ++entry) {
      if ((entry->second >= headings().size()) == stated) {
        found.push_back(entry->second);
      }
    }
    if (found.size() > 1 && !stated) {  // the whole heading may tell "level (m)" from "level (ft)"
      std::erase_if(found, [&](std::size_t n) { return lower_case(headings()[n]) != lower_case(name); });
      if (found.size() != 1) {
        throw InputError("{}: two columns are headed {}; keep one", origin(layout_.header), name);
      }
    }
    if (!found.empty()) {
      return column_at(found.front(), name);
    }
  }
  return std::nullopt;
}

std::optional<Table::Column> Table::find(const std::vector<std::string>& names) const {
  if (const auto choice = names.empty() ? choices_.end() : choices_.find(names.front());
      choice != choices_.end()) {
    auto column = find_heading(choice->second, false);
    std::string_view digits = choice->second;
    if (const double number = is_whole_number(digits) ? take_number(digits).value_or(0) : 0;
        !column && number >= 1 && number <= static_cast<double>(headings().size())) {
      column = column_at(static_cast<std::size_t>(number) - 1, "");
    }
    if (!column && !choice->second.empty()) {
      throw InputError("{}: no column is headed {}", file_name_, excerpt(choice->second));
    }
    return column ? std::optional(column_at(column->index, names.front())) : std::nullopt;
  }
  for (const bool stated : {false, true}) {
    for (const std::string& name : names) {
      if (auto column = find_heading(name, stated)) {
        return column;
      }
    }
  }
  return std::nullopt;
}

Table::Column Table::require(const std::vector<std::string>& names) const {
  if (const auto column = find(names)) {
    return *column;
  }
  throw InputError("{}: no column is headed {}", has_header() ? origin(layout_.header) : file_name_,
                   fmt::join(names, " or "));
}

/// `topic` is what is left of the heading at `index` without its keywords.
bool Table::is_about(const std::string& topic, const Column& subject, std::size_t index) const {
  const Heading& own = columns_[subject.index];
  if (topic.empty() || topic == own.name || topic == own.stem) {
    return true;
  }
  if (by_stem_.contains(topic)) {
    return false;
  }
  const auto next = by_stem_.lower_bound(topic);
  return holds_any(own.name, {topic}) || std::all_of(next, by_stem_.lower_bound(topic + '\x7f'),
                                                     [&](auto& other) { return other.second == index; });
}

std::vector<Table::Column> Table::qualifiers(const Column& subject,
                                             std::initializer_list<std::string_view> keywords) const {
  std::set<std::size_t> candidates;
  for (const std::string_view keyword : keywords) {
    for (auto [entry, end] = by_word_.equal_range(keyword); entry != end; ++entry) {
      candidates.insert(entry->second);
    }
  }
  candidates.erase(subject.index);
  std::vector<Column> found;
  for (const std::size_t n : candidates) {
    std::string topic;
    for (const std::string& word : columns_[n].words) {
      topic += is_one_of(without_digits(word), keywords) ? "" : word;
    }
    if (is_about(heading_name(topic), subject, n)) {
      found.push_back(column_at(n, n < headings().size() ? headings()[n] : columns_[n].name));
    }
  }
  return found;
}

Table::Column Table::with_unit_column(Column column, bool is_only_quantity) const {
  auto candidates = qualifiers(column, {"unit", "units", "uom", "unitcode", "unitname"});
  if (is_chosen("units")) {
    candidates.clear();
    if (const auto chosen = find({"units"})) {
      candidates.push_back(*chosen);
    }
  }
  for (const Column& candidate : candidates) {
    const bool is_its_own = columns_[candidate.index].name.starts_with(columns_[column.index].stem);
    if (is_its_own || (is_only_quantity && !column.unit_index)) {
      column.unit_index = candidate.index;
    } else if (column.unit.empty() && !column.unit_index) {
      throw InputError("{}: {} may or may not be the unit of {}. Give the unit in the heading of {}",
                       file_name_, excerpt(candidate.name), column.name, column.name);
    }
  }
  return column;
}

std::span<const std::string> Table::remarks() const {
  return std::span(layout_.preamble)
      .first(layout_.format == nullptr ? std::max(layout_.header.line - 1, 0) : 0);
}

void Table::fit_to_headings(CsvRecord& row) const {
  auto& cells = row.cells;
  const std::size_t count = headings().size();
  if (layout_.separator == ' ' && layout_.format == nullptr && cells.size() > count) {
    const auto clock = std::find_if(cells.begin() + 1, cells.end(),
                                    [](const std::string& cell) { return holds_any(cell, {":"}); });
    if (clock != cells.end()) {  // the space in "2020-08-26 06:00" parts no columns
      clock[-1] += ' ' + *clock;
      cells.erase(clock);
    }
  }
  const bool is_short = layout_.separator == ' ' && layout_.format == nullptr && cells.size() < count;
  cells.resize(std::max(cells.size(), count));
  if (is_short) {
    throw InputError("{}: fewer cells than headings; write NaN in a gap, or part the cells by commas",
                     origin(row));
  }
  const bool is_described = layout_.format != nullptr && !layout_.format->headings.empty();
  if (!is_described &&
      !std::all_of(cells.begin() + std::ssize(headings()), cells.end(), std::mem_fn(&std::string::empty))) {
    throw InputError("{}: more cells than headings; write decimals with a point", origin(row));
  }
  cells.resize(count);
}

std::optional<CsvRecord> Table::next_row(const std::function<bool(const CsvRecord&)>& is_wanted) {
  while (upcoming_) {
    CsvRecord row = *std::exchange(upcoming_, reader_->next());
    if (row.has_open_quote) {
      throw InputError("{}: a quote is not closed", origin(row));
    }
    if (!is_row(row) || (is_wanted && !is_wanted(row))) {
      continue;
    }
    fit_to_headings(row);
    for (const auto& statement : statements_) {
      row.cells.push_back(statement.second);
    }
    return row;
  }
  return std::nullopt;
}

std::string Table::origin(const CsvRecord& row) const { return fmt::format("{}:{}", file_name_, row.line); }

const Table::Habits& Table::habits(std::optional<std::size_t> clock_index) const {
  const auto [entry, is_new] = habits_.try_emplace(clock_index);
  if (is_new) {
    const auto state = text_.rdstate();
    text_.clear();
    const auto position = text_.tellg();
    CsvReader reader(text_.seekg(0), layout_.separator, layout_.first_row_line);
    while (const auto record = reader.next()) {
      std::ranges::for_each(record->cells,
                            [&found = entry->second](auto& cell) { note_habits(cell, found); });
      const std::string clock = clock_index ? record->cell(*clock_index) : "";
      entry->second.clocks_without_colon |= clock.size() > 2 && is_whole_number(clock);
    }
    text_.clear();
    text_.seekg(position).setstate(state);
  }
  return entry->second;
}

std::string Table::with_decimal_point(const CsvRecord& row, const Column& column) const {
  const std::string& cell = row.cells.at(column.index);
  const char mark = holds_any(cell, {","}) ? ',' : '.';
  if (mark == ',' && holds_any(cell, {".", " "})) {  // 1,200.5 and 1.200,5 leave no doubt
    if (const auto whole = search_line(cell, R"(^(-?\d{1,3}([., ])\d{3}(?:\2\d{3})*)(?!\2)[.,]\d+$)", "$1")) {
      return replace_all(*whole, cell.substr(whole->size() - 4, 1), "") + '.' +
             cell.substr(whole->size() + 1);
    }
  }
  if (may_part_thousands(cell, mark) && layout_.format == nullptr &&
      (mark == ',' || layout_.separator != ',')) {
    const Habits& usual = habits();
    const bool is_decimal = mark == '.'
                                ? !usual.decimal_comma && (usual.decimal_point || !usual.comma_in_number)
                                : !usual.decimal_point && (usual.decimal_comma || layout_.separator == ';');
    if (!is_decimal) {
      throw InputError(
          "{}, {}: the {} in {} may separate thousands. Write thousands with no separator, and all decimals "
          "with a point",
          origin(row), column.name, mark == ',' ? "comma" : "point", excerpt(cell));
    }
  }
  const std::string pointed = mark == ',' ? replace_all(cell, ",", ".") : "";
  return mark == ',' && dimension_of(pointed) ? pointed : cell;
}

std::string Table::unit_in(const CsvRecord& row, const Column& column) const {
  std::string own = column.unit_index ? split_unit_and_datum(row.cells.at(*column.unit_index)).unit : "";
  if (own.empty() || column.unit.empty()) {
    return own.empty() ? column.unit : own;
  }
  const auto dimension = dimension_of("1 " + column.unit);
  if (dimension && unit_in_si(own, *dimension) != unit_in_si(column.unit, *dimension)) {
    throw InputError("{}: {} is given both in {} and in {}; keep one unit", origin(row), column.name,
                     excerpt(column.unit), excerpt(own));
  }
  return own;
}

std::string Table::quantity_text(const CsvRecord& row, const Column& column) const {
  if (is_one_of(lower_case(row.cell(column.index)), {"", "na", "n/a", "#n/a", "nan", "null", "none"})) {
    return "";
  }
  const std::string cell = with_decimal_point(row, column);
  const std::string unit = unit_in(row, column);
  return !unit.empty() && dimension_of(cell) == Dimension::none ? cell + ' ' + unit : cell;
}

std::optional<double> Table::quantity(const CsvRecord& row, const Column& column, Dimension dimension) const {
  const std::string text = quantity_text(row, column);
  try {
    return text.empty() ? std::nullopt : std::optional(parse_quantity(text, dimension));
  } catch (const InputError& error) {
    throw InputError("{}, {}: {}", origin(row), column.name, error.what());
  }
}

}  // namespace swsim
