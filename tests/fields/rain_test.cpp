// Rain from reanalyses and forecasts, as rates and as depths that add up.
#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

constexpr auto rain_key = "forcing.rain";
constexpr double mm_an_hour_m_s = 1e-3 / hour_s;

}  // namespace

TEST_CASE_METHOD(Region, "Rain is read as a rate, or as ERA5's depths of each hour") {
  settings.time.duration_s = 600;
  const auto [units, first, second] = GENERATE(table<std::string, double, double>({
      {"m", 0.002, 0.004},
      {"kg m**-2", 2, 4},
      {"mm", 2, 4},
      {"mm/hr", 3, 3},
      {"mm day-1", 72, 72},
      {"kg m-2 s-1", 3 / hour_s, 3 / hour_s},
  }));
  CAPTURE(units);
  settings.fields[rain_key] = save(series_file("tp", units, {0, 1}, {first, second}));
  CHECK_THAT(value(rain_key) / mm_an_hour_m_s, about(3));
  CHECK(reporter.warnings.empty());
}

TEST_CASE_METHOD(Region, "Daily depths of rain need their period") {
  FileField& file =
      file_of(settings.fields[rain_key] = save(series_file("precip", "mm", {0, 24, 48}, {48, 48, 48})));
  CHECK_THAT(refusal(), mentions("`accumulation: 1 d"));
  file.accumulation_s = day_s;
  CHECK_THAT(value(rain_key) / mm_an_hour_m_s, about(2));
}

}  // namespace swsim::test
