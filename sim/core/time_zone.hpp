#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

namespace swsim {

/// The rule that turns a local clock into UTC.
class TimeZone {
 public:
  /// From "UTC", "-05:00", "UTC+9", a usual abbreviation such as "CDT", or a region such as
  /// "America/Chicago". Absent for anything else, "local" included.
  static std::optional<TimeZone> named(std::string_view name);

  /// Absent for a region, whose offset depends on the date.
  std::optional<std::chrono::seconds> fixed_offset() const;

  /// The same zone with its clocks on standard time all year.
  TimeZone without_daylight_saving() const;

  /// Where clocks go back, an hour comes twice. The one nearer to `previous`, but not equal to it, is taken.
  std::chrono::sys_seconds to_utc(std::chrono::local_seconds clock,
                                  std::optional<std::chrono::sys_seconds> previous = {}) const;

 private:
  struct Region;
  std::chrono::seconds offset_{};  ///< ahead of UTC
  std::shared_ptr<const Region> region_;
  bool saves_daylight_ = true;
};

}  // namespace swsim
