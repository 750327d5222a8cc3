#include "sim/core/time_zone.hpp"

#include <unicode/basictz.h>

#include <cmath>
#include <map>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Where an abbreviation has several meanings, it has the North American one, and BST the British.
std::optional<double> abbreviation_hours(const std::string& name) {
  static const std::map<std::string, double> hours{
      {"z", 0},      {"ut", 0},     {"utc", 0},  {"gmt", 0},  {"zulu", 0},   {"utc/gmt", 0}, {"gmt/utc", 0},
      {"nst", -3.5}, {"ndt", -2.5}, {"ast", -4}, {"adt", -3}, {"est", -5},   {"edt", -4},    {"cst", -6},
      {"cdt", -5},   {"mst", -7},   {"mdt", -6}, {"pst", -8}, {"pdt", -7},   {"akst", -9},   {"akdt", -8},
      {"hst", -10},  {"wet", 0},    {"bst", 1},  {"cet", 1},  {"cest", 2},   {"eet", 2},     {"eest", 3},
      {"hkt", 8},    {"jst", 9},    {"kst", 9},  {"awst", 8}, {"acst", 9.5}, {"acdt", 10.5}, {"aest", 10},
      {"aedt", 11},  {"nzst", 12},  {"nzdt", 13}};
  const auto found = hours.find(name);
  return found == hours.end() ? std::nullopt : std::optional(found->second);
}

/// Of "-5", "+0530", "utc+5:30" or "9.5".
std::optional<double> offset_hours(std::string_view text) {
  text.remove_prefix(text.starts_with("utc") || text.starts_with("gmt") ? 3 : 0);
  const double sign = text.starts_with('-') ? -1 : 1;
  text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (text.empty() || text.find_first_not_of("0123456789:.") != std::string_view::npos) {
    return std::nullopt;
  }
  const bool compact = text.size() > 2 && std::ranges::all_of(text, is_digit);
  double hours = take_number(text).value_or(NAN);
  double minutes = compact ? std::fmod(hours, 100) : 0;
  hours = compact ? std::floor(hours / 100) : hours;
  if (text.starts_with(':')) {
    text.remove_prefix(1);
    minutes = take_number(text).value_or(NAN);
  }
  return text.empty() && hours < 15 && minutes < 60 ? std::optional(sign * (hours + minutes / 60))
                                                    : std::nullopt;
}

}  // namespace

struct TimeZone::Region {
  std::unique_ptr<icu::TimeZone> rules;
};

std::optional<TimeZone> TimeZone::named(std::string_view name) {
  const std::string plain = plain_symbols(name);
  const std::string key = replace_all(lower_case(plain), " ", "");
  TimeZone zone;
  const auto abbreviated = abbreviation_hours(key);
  if (const auto hours = abbreviated ? abbreviated : offset_hours(key)) {
    zone.offset_ = std::chrono::seconds{std::lround(3600 * *hours)};
    return zone;
  }
  if (!holds_any(plain, {"/"})) {
    return std::nullopt;
  }
  zone.region_ = std::make_shared<Region>(Region{
      std::unique_ptr<icu::TimeZone>(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(plain)))});
  return *zone.region_->rules == icu::TimeZone::getUnknown() ? std::nullopt : std::optional(zone);
}

std::optional<std::chrono::seconds> TimeZone::fixed_offset() const {
  return region_ ? std::nullopt : std::optional(offset_);
}

TimeZone TimeZone::without_daylight_saving() const {
  TimeZone standard = *this;
  standard.saves_daylight_ = false;
  return standard;
}

std::chrono::sys_seconds TimeZone::to_utc(std::chrono::local_seconds clock,
                                          std::optional<std::chrono::sys_seconds> previous) const {
  const std::chrono::sys_seconds as_utc{clock.time_since_epoch()};
  if (!region_) {
    return as_utc - offset_;
  }
  const auto instant = [&](UTimeZoneLocalOption which) {
    std::int32_t standard_ms = 0;
    std::int32_t daylight_ms = 0;
    UErrorCode status = U_ZERO_ERROR;
    dynamic_cast<const icu::BasicTimeZone&>(*region_->rules)
        .getOffsetFromLocal(1e3 * static_cast<double>(clock.time_since_epoch().count()), UCAL_TZ_LOCAL_FORMER,
                            which, standard_ms, daylight_ms, status);
    return as_utc - std::chrono::seconds{(standard_ms + (saves_daylight_ ? daylight_ms : 0)) / 1000};
  };
  const auto first = instant(UCAL_TZ_LOCAL_FORMER);
  const auto second = instant(UCAL_TZ_LOCAL_LATTER);
  const bool is_second = previous && second != previous &&
                         (first == previous || abs(second - *previous) <= abs(first - *previous));
  return is_second ? second : first;
}

}  // namespace swsim
