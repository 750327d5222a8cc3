#include "sim/core/table_times.hpp"

#include <sstream>

#include "tests/support/catch.hpp"

using namespace swsim;

namespace {

/// Of each row, in UTC, or its span.
std::vector<std::string> times_in(const std::string& file, const std::string& zone = "") {
  std::istringstream text(file);
  std::vector<std::string> known = TimeColumns::headings();
  known.emplace_back("level");
  Table table(text, "t.csv", known);
  TimeColumns columns(table, zone, "--zone");
  std::vector<std::string> times;
  while (const auto row = table.next_row()) {
    const auto [date, span] = columns.read(*row);
    times.push_back(date ? format_date(*date) : span);
  }
  return times;
}

}  // namespace

TEST_CASE("times are read from one column or several, in any stated zone") {
  const std::string file = GENERATE(
      "time,level\n2020-08-26 01:30,1", "date,time,level\n20200826,0130,1",
      "date,time,level\n2020-08-26,130,1", "Date;Time (hhmm);level\n26.08.2020;130;1",
      "year,month,day,hour,minute,level\n2020,8,26,1,30,1",
      "year,month,day,time,level\n2020,Aug,26,1:30 AM,1", "date,time,level\n8/26/2020,01:30,1",
      "date,time,level\n2020-08-26,2020-08-26 01:30,1", " Date & UTC Time,level\n26-Aug-2020 01:30,1",
      "obs_time,level\n26/08/2020 01:30,1", "time (CDT),level\n2020-08-25 20:30,1",
      "time_utc+2,level\n2020-08-26 03:30,1", "time_aest,level\n2020-08-26 11:30,1",
      "datetime,tz_cd,level\n2020-08-25 20:30,CDT,1", "time,UTC offset,level\n2020-08-26 07:00,5.5,1",
      "time,timezone,level\n2020-08-25 20:30,America/Chicago,1",
      "# Time zone: UTC-5\ntime,level\n2020-08-25 20:30,1", "time (local),level\n2020-08-25 20:30-05:00,1",
      "time (yyyy-mm-dd hh:mm EST),level\n2020-08-25 20:30,1", "time (hours since 2020-08-26),level\n1.5,1",
      "# time level\n2020-08-26 01:30 1");
  CAPTURE(file);
  CHECK(times_in(file) == std::vector<std::string>{"2020-08-26T01:30:00"});
}

TEST_CASE("other rows settle a date's order and a short clock") {
  CHECK(times_in("time,level\n9/1/2020,1\n8/31/2020,1").front() == "2020-09-01T00:00:00");
  CHECK(times_in("time,level\n9/1/2020,1\n31/8/2020,1").front() == "2020-01-09T00:00:00");
  CHECK(times_in("date,time,level\n2020-01-01,6,1\n2020-01-01,106,1").front() == "2020-01-01T00:06:00");
  CHECK(times_in("date,time,level\n2020-01-01,6,1\n2020-01-01,7,1").front() == "2020-01-01T06:00:00");
  CHECK(times_in("time_min,level\n90,1").front() == "90 min");
}

TEST_CASE("local time follows the zone's rules, through the hour that comes twice") {
  const std::string rows =
      ",level\n2020-11-01 00:00,1\n2020-11-01 01:00,1\n2020-11-01 01:00,1\n2020-11-01 02:00,1";
  CHECK(times_in("Time (LST/LDT)" + rows, "America/Chicago") ==
        std::vector<std::string>{"2020-11-01T05:00:00", "2020-11-01T06:00:00", "2020-11-01T07:00:00",
                                 "2020-11-01T08:00:00"});
  CHECK(times_in("Time (LST)" + rows, "America/Chicago").front() == "2020-11-01T06:00:00");
}

TEST_CASE("a time that may be in another zone or order is refused") {
  const auto [file, zone, cause] = GENERATE(table<std::string, std::string, std::string>(
      {{"time (LST/LDT),level\n2020-01-01,1", "", "--zone America/Chicago"},
       {"time (MEZ),level\n2020-01-01,1", "", "'MEZ' does not tell"},
       {"local_time,level\n2020-01-01,1", "", "'local' does not tell"},
       {"time,tz,level\n2020-01-01,IST,1", "", "'IST' does not tell"},
       {"All times are in EDT\ntime,level\n2020-01-01,1", "", "'All times are in EDT'"},
       {"time (GMT),level\n2020-01-01,1", "CST", "says otherwise"},
       {"time,level\n2020-01-01,1", "Mars/Olympus", "not a known time zone"},
       {"time,level\n9/1/2020,1", "", "which part is the month"},
       {"date,time of day,level\n2020-01-01,06:00,1", "", "'time of day'"}}));
  CHECK_THROWS_WITH(times_in(file, zone), mentions(cause));
}
