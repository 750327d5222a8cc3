#include "sim/core/table_times.hpp"

#include <cmath>
#include <regex>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

using ColumnNames = std::vector<std::string>;

ColumnNames with_prefixes(const ColumnNames& names) {
  ColumnNames all;
  for (const char* prefix : {"", "obs_", "observation_", "sample_", "reading_", "valid_", "peak_"}) {
    std::ranges::transform(names, std::back_inserter(all), [&](const auto& name) { return prefix + name; });
  }
  return all;
}

const ColumnNames time_names = with_prefixes({"time", "date_time", "timestamp", "date_and_time", "elapsed"});
const ColumnNames date_names = with_prefixes({"date"});

bool has_only_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

/// Without the words that only show how dates are written, such as "yyyy-mm-dd" or "ISO 8601". Those go to
/// `pattern`.
std::string without_pattern(const std::string& note, std::string& pattern) {
  static const std::regex part("(yy|mmm?|mon|mi|ddt?|hh|ssz?|iso|8601|24h?r?|am|pm)+");
  std::string rest;
  const std::string spaced = replace_all(note.substr(0, longest_matched_line), ",", " ");
  for (const std::string_view word : split(spaced, ' ')) {
    if (const std::string letters = heading_name(word); std::regex_match(letters, part)) {
      pattern += letters + ' ';
    } else {
      rest.append(word).push_back(' ');
    }
  }
  return std::string(trimmed(rest));
}

bool mentions_other_zone(const std::string& line) {
  const auto is_other = [&](std::string word) {
    const auto zone = TimeZone::named(word);
    const bool differs = is_zone_word(word) && (!zone || zone->fixed_offset() != std::chrono::seconds{});
    std::ranges::transform(word, word.begin(), [](char c) { return static_cast<char>(c - 'a' + 'A'); });
    return differs && word != "LOCAL" && holds_any(line, {word});
  };
  return holds_any(lower_case(line),
                   {"local time", "standard time", "daylight", "utc+", "utc-", "gmt+", "gmt-"}) ||
         std::ranges::any_of(words_in(line), is_other);
}

}  // namespace

std::vector<std::string> TimeColumns::headings() {
  ColumnNames all{"year", "month", "day", "hour", "minute"};
  all.insert(all.end(), time_names.begin(), time_names.end());
  all.insert(all.end(), date_names.begin(), date_names.end());
  return all;
}

TimeColumns::TimeColumns(const Table& table, const std::string& zone, std::string zone_option)
    : table_(table), given_zone_(TimeZone::named(zone)), zone_option_(std::move(zone_option)) {
  if (!zone.empty() && !given_zone_) {
    throw InputError("{}: {} is not a known time zone. Write it as UTC, -05:00, CDT or America/Chicago",
                     zone_option_, excerpt(zone));
  }
  find_columns();
  read_headings();
}

void TimeColumns::find_columns() {
  const auto time = table_.find(time_names);
  const auto date = table_.find(date_names);
  month_ = table_.find({"month", "mon", "mo"});
  day_ = table_.find({"day", "dd", "dy"});
  const auto year = month_ && day_ && !date ? table_.find({"year", "yyyy", "yr"}) : std::nullopt;
  main_ = date ? date : year;
  if (!year) {
    month_ = day_ = std::nullopt;
  }
  if (!main_ || (time && (time->name == "elapsed" || (date && time->index == date->index)))) {
    main_ = time;
    month_ = day_ = std::nullopt;
  } else if (clock_ = time ? time : table_.find({"hour", "hours", "hr", "hh", "hhmm"}); clock_ && !time) {
    minute_ = table_.find({"minute", "minutes", "min", "mn"});
    second_ = table_.find({"second", "seconds", "sec", "ss"});
  }
  find_zone_column();
  if (main_ && !clock_ && !time) {
    refuse_unread_clock();
  }
}

void TimeColumns::find_zone_column() {
  zone_ = table_.find({"zone", "time_zone", "tz", "tz_cd", "utc_offset", "gmt_offset", "tz_offset"});
  for (std::size_t n = 0; n < table_.headings().size() && !table_.is_chosen("zone"); ++n) {
    const Heading& heading = table_.heading(n);
    if (!zone_ && (holds_any(heading.name, {"timezone", "utcoffset", "offsetutc", "fromutc"}) ||
                   std::ranges::count(heading.words, "tz") > 0)) {
      zone_ = Table::Column{n, table_.headings()[n], ""};
    }
  }
}

/// Otherwise every reading would fall at the midnight of its date.
void TimeColumns::refuse_unread_clock() const {
  for (std::size_t n = 0; n < table_.headings().size() && !table_.is_chosen("time"); ++n) {
    const bool is_read = (main_ && n == main_->index) || (zone_ && n == zone_->index);
    if (!is_read && holds_any(table_.heading(n).name, {"time", "hour"})) {
      throw InputError("{}: cannot read the column {}. If it holds the time of day, head it `time`",
                       table_.file_name(), excerpt(table_.headings()[n]));
    }
  }
}

void TimeColumns::read_headings() {
  for (auto* column : {&main_, &clock_}) {
    if (!*column) {
      continue;
    }
    std::string& unit = (*column)->unit;
    std::string zone = table_.heading((*column)->index).zone;
    if (const auto since = unit.find(" since ");
        since != std::string::npos && scan_date(unit.substr(since + 7))) {
      epoch_ = parse_date(unit.substr(since + 7));
      unit.erase(since);
    }
    if (!unit_in_si(unit, Dimension::time)) {
      const std::string note = without_pattern(std::exchange(unit, ""), pattern_);
      zone = note.empty() ? zone : note;
    }
    heading_zone_ = zone.empty() ? heading_zone_ : zone;
  }
  // A title is no statement that can be obeyed, but it may show that the times are not in UTC.
  const auto remark = std::ranges::find_if(table_.remarks(), mentions_other_zone);
  if (heading_zone_.empty() && !zone_ && !table_.is_chosen("zone") && remark != table_.remarks().end()) {
    heading_zone_ = *remark;
  }
}

std::string TimeColumns::stated_zone(const CsvRecord& row) const {
  const std::string own = zone_ ? row.cell(zone_->index) : "";
  if (zone_ && zone_->name == "zone" && has_only_digits(own) && !table_.is_chosen("zone")) {
    return "zone " + own;  // which is as likely a map's
  }
  // A heading overrules a line above it, which may give the zone of the place.
  const bool is_stated_above = zone_ && zone_->index >= table_.headings().size();
  return own.empty() || (is_stated_above && TimeZone::named(heading_zone_)) ? heading_zone_ : own;
}

/// Puts the year first in 8/26/2020 or 26/08/2020, if the heading or the other rows show the order.
std::string TimeColumns::day_text(std::string cell) const {
  static const std::regex year_last(R"((\d\d?)[/-](\d\d?)[/-](\d{4}))");
  std::smatch match;
  if (cell.find_first_of("/-") > 2 ||
      !std::regex_search(cell, match, year_last, std::regex_constants::match_continuous)) {
    return cell;
  }
  const bool day_first = pattern_.starts_with("ddmm") || table_.habits().day_first;
  const bool month_first = pattern_.starts_with("mmdd") || table_.habits().month_first;
  return day_first == month_first ? cell : match.format(day_first ? "$3-$2-$1$'" : "$3-$1-$2$'");
}

std::string TimeColumns::clock_text(const CsvRecord& row) const {
  if (!clock_) {
    return "";
  }
  std::string cell = row.cell(clock_->index);
  if (minute_) {
    return fmt::format("{}:{}:{}", cell, row.cell(minute_->index), second_ ? row.cell(second_->index) : "0");
  }
  if (dimension_of(cell) != Dimension::none) {
    return cell;
  }
  if (!clock_->unit.empty() && unit_in_si(clock_->unit, Dimension::time) != 3600) {
    throw InputError("{} is in {}, and may count from midnight or from the start. Remove it or the dates",
                     clock_->name, clock_->unit);
  }
  // Spreadsheets drop the leading zeros of 0030.
  const bool is_short = cell.size() < 4 && has_only_digits(cell);
  return is_short && (cell.size() == 3 || holds_any(pattern_, {"hhmm"}) ||
                      table_.habits(clock_->index).clocks_without_colon)
             ? fmt::format("{:0>4}", cell)
             : cell;
}

/// Empty if a part is missing.
std::string TimeColumns::date_text(const CsvRecord& row) const {
  std::string clock = clock_text(row);
  if (clock.size() >= 10 && holds_any(clock.substr(0, 8), {"-", "/"}) &&
      !holds_any(clock.substr(0, 3), {":"})) {
    return day_text(clock);  // it has a date of its own
  }
  if (clock.size() >= 10 && has_only_digits(clock)) {
    return clock;
  }
  std::string day = day_text(row.cell(main_.value().index));
  if (day.empty() || (clock_ && clock.empty())) {
    return "";
  }
  if (month_ && day_) {
    day += fmt::format("-{}-{}", row.cell(month_->index), row.cell(day_->index));
  }
  return clock.empty() ? day : day + ' ' + clock;
}

Date TimeColumns::in_utc(Date clock, const std::string& stated) {
  const std::chrono::local_seconds local{clock.time_since_epoch()};
  auto known = zones_.find(stated);
  known = known != zones_.end() ? known : zones_.emplace(stated, TimeZone::named(stated)).first;
  if (const auto& zone = known->second) {
    const Date date = zone->to_utc(local, previous_);
    if (given_zone_ && given_zone_->to_utc(local, previous_) != date) {
      throw InputError("the table says {}, and {} says otherwise. Remove one of them", excerpt(stated),
                       zone_option_);
    }
    return date;
  }
  if (given_zone_) {
    const bool is_standard = lower_case(stated) == "lst" || holds_any(lower_case(stated), {"standard"});
    return (is_standard ? given_zone_->without_daylight_saving() : *given_zone_).to_utc(local, previous_);
  }
  if (!stated.empty()) {
    throw InputError(
        "{} does not tell the time zone. {}", excerpt(stated),
        zone_option_.empty()
            ? "Write the times in UTC or with an offset, or head the column as `time (UTC-5)`"
            : fmt::format("Give it, as with `{0} America/Chicago` or `{0} UTC-6`", zone_option_));
  }
  return clock;
}

RowTime TimeColumns::read(const CsvRecord& row) {
  if (!main_) {
    return {};
  }
  const bool is_day = month_ || clock_ || heading_name(main_->name).ends_with("date");
  const std::string cell = row.cell(main_->index);
  const bool is_compact = has_only_digits(cell) && cell.size() >= (is_day ? 8 : 10) && main_->unit.empty();
  const std::string span = is_compact || month_ || clock_ ? cell : table_.quantity_text(row, *main_);
  try {
    if (!is_compact && !month_ && !clock_ && (span.empty() || dimension_of(span))) {
      if (!epoch_ || span.empty()) {
        return {std::nullopt, span};
      }
      const double seconds = std::clamp(parse_quantity(span, Dimension::time), -3e11, 3e11);
      return {in_utc(*epoch_ + std::chrono::seconds{std::llround(seconds)}, stated_zone(row))};
    }
    const std::string text = date_text(row);
    if (text.empty()) {
      return {};
    }
    const Date date = parse_date(text);
    previous_ = scan_date(text).value().offset_s ? date : in_utc(date, stated_zone(row));
    return {previous_};
  } catch (const InputError& error) {
    throw InputError("{}, time: {}", table_.origin(row), error.what());
  }
}

}  // namespace swsim
