#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

/// A wind that is n in all of record n.
struct CountingWind : Region {
  FileField& write(const Numbers& times, const std::string& units, const std::string& calendar = "standard") {
    SyntheticFile file = regional_file();
    file.axis("time", steps(0, 1, static_cast<int>(times.size())), units).texts["calendar"] = calendar;
    file.field("u", {"time", "lat", "lon"}, "m/s", [](auto& at) { return at[0]; });
    file.variables["time"].values = times;
    return file_of(settings.fields["forcing.wind_u"] = save(file));
  }

  double wind(double time_s) { return inputs()->field("forcing.wind_u", time_s)->front(); }
};

}  // namespace

TEST_CASE_METHOD(CountingWind, "Each calendar and form of units dates its records rightly") {
  // The first twelve dates are those of the cftime library. Julian day 2451545 is the epoch J2000.
  const auto [value, units, calendar, date] = GENERATE(table<double, std::string, std::string, std::string>({
      {17522904, "hours since 1-1-1 00:00:0.0", "standard", "2000-01-01"},
      {17522904, "hours since 1-1-1 00:00:0.0", "proleptic_gregorian", "2000-01-03"},
      {1, "days since 1582-10-04", "gregorian", "1582-10-15"},
      {789, "days since 1998-01-01", "NO_LEAP", "2000-03-01"},
      {789, "days since 1998-01-01", "365_DAYS", "2000-03-01"},
      {789, "days since 1998-01-01", "all_leap", "2000-02-27"},
      {795, "Days since 1998-1-1", "360_day", "2000-03-16"},
      {365, "days since 1900-01-01", "julian", "1900-12-31"},
      {-90, "minutes since 2000-01-01T00:00:00Z", "standard", "1999-12-31T22:30:00"},
      {0, "seconds since 2000-01-01 00:00:00 -6:00", "standard", "2000-01-01T06:00:00"},
      {0, "hrs since 2000-01-01T03:00+0130", "standard", "2000-01-01T01:30:00"},
      {14, "months since 1999-01-15 00:00 UTC", "standard", "2000-03-15"},
      {0, "hours since 2020-01-01 00:00:00 UTC", "standard", "2020-01-01"},
      {0, "hours since 2020-01-01 00:00:00 +0030", "standard", "2019-12-31T23:30:00"},
      {0, "hours since 2020-01-01 00:00:00.0 -530", "standard", "2020-01-01T05:30:00"},
      {0, "hours since 2020-01-01 12:00:00 UTC+1", "utc", "2020-01-01T11:00:00"},
      {0, "hours since 2020-01-01 12:00:00 0:00", "standard", "2020-01-01T12:00:00"},
      {0, "hours  since  2020-01-01 -06", "standard", "2020-01-01T06:00:00"},
      {0, "hours since 20200101T003000Z", "standard", "2020-01-01T00:30:00"},
      {0, "hours after 2020-01-01_06:00:00", "standard", "2020-01-01T06:00:00"},
      {2, "3 hours since 15-JAN-1901", "standard", "1901-01-15T06:00:00"},
      {2451545, "days since -4713-01-01 12:00", "standard", "2000-01-01T12:00:00"},
      {20200502.25, "day as %Y%m%d.%f", "standard", "2020-05-02T06:00:00"},
  }));
  CAPTURE(units, calendar);
  write({value - 1, value, value + 1}, units, calendar);
  settings.time.start = parse_date(date);
  settings.time.duration_s = 1;
  CHECK_THAT(wind(0), about(1));
}

TEST_CASE_METHOD(CountingWind, "Days that the real calendar lacks keep their order") {
  write(steps(57, 1, 4), "days since 2001-01-01", "360_day");  // 28, 29 and 30 February, and 1 March
  settings.time.start = parse_date("2001-02-28");
  CHECK_THAT(wind(12 * hour_s), about(1.5));
  CHECK_THAT(wind(day_s), about(3));
}

TEST_CASE_METHOD(CountingWind, "Forcing follows the file's dates, whatever was asked before") {
  write({-6, 0, 6, 18, 24}, "hours since 2000-01-01");
  const auto ocean = inputs();
  CHECK(ocean->varies(FieldUse::forcing));
  for (const auto& [hours, expected] :
       {std::pair{24.0, 4.0}, {3, 1.5}, {24.1, 4}, {9, 2.25}, {0, 1}, {9, 2.25}}) {
    CHECK_THAT(ocean->field("forcing.wind_u", hours * hour_s)->front(), about(expected));
    CHECK(ocean->field("forcing.wind_u", hours * hour_s)->front() == wind(hours * hour_s));
  }
  write({24, 12, 0}, "hours since 2000-01-01");
  CHECK_THAT(wind(6 * hour_s), about(1.5));
}

TEST_CASE_METHOD(CountingWind, "Dates that cannot serve are refused before the run") {
  write({0, 12, 23}, "hours since 2000-01-01");
  CHECK_THAT(refusal(), mentions("forcing.wind_u") && mentions("does not cover the period") &&
                            mentions("2000-01-01T23:00:00") && mentions("`time: cycle`"));
  write({0, 12, 12, 24}, "hours since 2000-01-01");
  CHECK_THAT(refusal(), mentions("two records are dated 2000-01-01T12:00:00"));
  write({0, 1}, "days since 2000-01-01", "martian");
  CHECK_THAT(refusal(), mentions("martian"));
  write({0, 1}, "hours since 190 9911111111111111111101");
  CHECK_THAT(refusal(), mentions("outside the years"));
  write({0, 1}, "days since yesterday");
  CHECK_THAT(refusal(), mentions("time units"));
  write({0, 1e15}, "days since 2000-01-01");
  CHECK_THAT(refusal(), mentions("outside the years"));
  write({0, 1}, "");
  CHECK_THAT(refusal(), mentions("no dates"));
}

TEST_CASE_METHOD(CountingWind, "Records that are missing during the run are warned of") {
  write({0, 6, 12, 18, 24, 96}, "hours since 2000-01-01");
  inputs();
  CHECK(reporter.warnings.empty());
  settings.time.duration_s = 2 * day_s;
  inputs();
  CHECK_THAT(reporter.warnings,
             mentions("every 6 h") && mentions("between 2000-01-02T00:00:00 and 2000-01-05"));
}

TEST_CASE_METHOD(CountingWind, "A lone record does not pass for another date") {
  FileField& file = write({0}, "days since 1990-01-01");
  CHECK_FALSE(inputs()->varies(FieldUse::forcing));
  CHECK_THAT(reporter.warnings, mentions("one record"));
  file.time = TimeChoice::date;
  file.date = parse_date("1990-01-01");
  CHECK_NOTHROW(inputs());
  file.date = parse_date("2000-01-01");
  CHECK_THAT(refusal(), mentions("does not cover the period"));
}

TEST_CASE_METHOD(Region, "A forecast applies at its valid time, not at the time of its making") {
  SyntheticFile file = regional_file();
  file.axis("time", {-6, 18}, "hours since 2000-01-01").texts["standard_name"] = "forecast_reference_time";
  file.field("valid_time", {"time"}, "hours since 2000-01-01", [](auto& at) { return at[0] + 6; });
  file.field("u", {"time", "lat", "lon"}, "m/s", [](auto& at) { return at[0] + 6; });
  settings.fields["forcing.wind_u"] = save(file);
  CHECK_THAT(inputs()->field("forcing.wind_u", 3 * hour_s)->front(), about(3));
}

TEST_CASE_METHOD(CountingWind, "One moment, or the mean, gives a steady field") {
  FileField& file = write({0, 1, 2, 3}, "days since 1990-01-01");
  file.date = parse_date("1990-01-03T06:00");
  for (const auto& [choice, expected] : {std::pair{TimeChoice::first, 0.0},
                                         {TimeChoice::last, 3},
                                         {TimeChoice::mean, 1.5},
                                         {TimeChoice::date, 2.25}}) {
    file.time = choice;
    CHECK_THAT(wind(day_s), about(expected));
    CHECK_FALSE(inputs()->varies(FieldUse::forcing));
  }
  file.date = parse_date("1990-01-05");
  CHECK_THAT(refusal(), mentions("does not cover the period"));

  file.time = TimeChoice::follow;
  std::swap(settings.fields["initial.u1"], settings.fields["forcing.wind_u"]);
  CHECK_THAT(refusal(), mentions("initial.u1") && mentions("4 records") && mentions("`time:`"));
}

TEST_CASE_METHOD(CountingWind, "A climatology comes back on the same dates every year") {
  write(steps(366, 730.485, 12), "hour since 0000-01-01 00:00:00").time = TimeChoice::cycle;
  settings.time.start = parse_date(GENERATE("1850-01-16T06:00", "2008-01-16T06:00"));
  CHECK_THAT(wind(0), about(0));
  CHECK_THAT(wind(730.485 * hour_s), about(1));
  const double december_to_january_s = (366 * 24 + 366 - 8401.335) * hour_s;  // year 0 is a leap year
  CHECK_THAT(wind(-december_to_january_s / 2), about(5.5));
}

TEST_CASE_METHOD(CountingWind, "Other cycles: numbered months, a repeated end, and a day") {
  write(steps(1, 1, 12), "").time = TimeChoice::cycle;
  CHECK_THAT(wind(0), about(5.5));
  CHECK_THAT(wind(15.5 * day_s), about(0));
  write({0, 6, 12}, "months since 1990-01-01").time = TimeChoice::cycle;
  CHECK_THAT(wind(91 * day_s), about(0.5));
  CHECK_THAT(wind(366 * day_s), about(0));
  write({0, 6, 12, 18}, "hours since 1990-01-01").time = TimeChoice::cycle;
  CHECK_THAT(wind(30 * hour_s), about(1));
  CHECK_THAT(wind(21 * hour_s), about(1.5));
}

TEST_CASE_METHOD(Region, "A calendar is found under other names") {
  SyntheticFile file = series_file("u", "m/s", steps(36499, 1, 4), {1, 2, 3, 4}, "days since 1900-01-01");
  if (GENERATE(true, false)) {
    file.variables["time"].texts["calendar_type"] = "NOLEAP";
  } else {
    file.variables["time"].numbers["month_lengths"] = {NC_INT,
                                                       {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}};
  }
  settings.fields["forcing.wind_u"] = save(file);
  CHECK_THAT(value("forcing.wind_u"), about(2));
}

TEST_CASE_METHOD(CountingWind, "Hours that single precision has rounded are hours again") {
  const auto [first, hour, units] = GENERATE(table<double, double, std::string>(
      {{36524, 1.0 / 24, "days since 1900-01-01"}, {946684800, 3600, "seconds since 1970-01-01"}}));
  Numbers times = steps(first, hour, 25);
  std::ranges::transform(times, times.begin(), [](double time) { return static_cast<float>(time); });
  write(times, units);
  CHECK_THAT(wind(hour_s), about(1));
  CHECK_THAT(wind(23 * hour_s), about(23));
}

TEST_CASE_METHOD(CountingWind, "A climatology in plain days has its months at their middles") {
  SyntheticFile file = series_file("u", "m/s", steps(15, 30, 12), steps(0, 1, 12), "days");
  if (GENERATE(true, false)) {
    file.variables["time"].numbers["cycle_length"] = {NC_DOUBLE, {360}};
  }
  file_of(settings.fields["forcing.wind_u"] = save(file)).time = TimeChoice::cycle;
  settings.time.start = parse_date("2020-02-15");
  CHECK_THAT(wind(0), about(1));
  settings.time.start = parse_date("2020-12-16T12:00");
  CHECK_THAT(wind(0), about(11));
}

TEST_CASE_METHOD(CountingWind, "Records that were never written are left out, or named") {
  write({0, 12, 24, GENERATE(NC_FILL_DOUBLE, 0.0)}, "hours since 2000-01-01").time = TimeChoice::last;
  CHECK_THAT(wind(0), about(2));
  CHECK_THAT(reporter.notes, mentions("never written"));

  SyntheticFile file = series_file("u", "m/s", {0, 12, 24}, {100, -32767, 100});
  file.variables["u"].type = NC_SHORT;
  file.variables["u"].numbers["scale_factor"] = {NC_DOUBLE, {0.001}};
  settings.fields["forcing.wind_u"] = save(file);
  CHECK_THROWS_WITH(wind(hour_s), mentions("input2.nc") && mentions("record 2 (2000-01-01T12:00:00)"));
}

}  // namespace swsim::test
