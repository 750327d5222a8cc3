// Forecasts, means and sums: records that are not simply the field at their date.
#include <cmath>

#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

constexpr auto stress_key = "forcing.tau_x";
constexpr auto hours_from_start = "hours since 2000-01-01";

/// Two forecasts, 12 hours apart, with a value for each start and lead in hours.
SyntheticFile forecasts(const Numbers& leads, const std::string& units, double (*value)(double, double),
                        double first_start = 0) {
  SyntheticFile file = regional_file();
  file.axis("time", {first_start, first_start + 12}, hours_from_start).texts["standard_name"] =
      "forecast_reference_time";
  file.axis("step", leads, "hours");
  file.field("tau", {"time", "step", "lat", "lon"}, units, [=](auto& at) { return value(at[0], at[1]); });
  return file;
}

/// Each record's bounds lie `before` and `after` hours from its date.
void add_bounds(SyntheticFile& file, const Numbers& dates, double before, double after) {
  file.axis("nv", {0, 1});
  file.variables["time"].texts["bounds"] = "edges";
  file.field("edges", {"time", "nv"}, "", [&](auto& at) {
    return dates.at(static_cast<std::size_t>(at[0])) + (at[1] == 0 ? -before : after);
  });
}

}  // namespace

TEST_CASE_METHOD(Region, "A forecast holds at its start plus its lead, and the latest is used") {
  SyntheticFile file =
      forecasts({0, 6, 12, 18}, "Pa", [](double start, double lead) { return start / 12 + lead / 100; });
  const bool has_valid_time = GENERATE(true, false);
  if (has_valid_time) {
    file.field("valid_time", {"time", "step"}, hours_from_start, [](auto& at) { return at[0] + at[1]; });
  }
  file_of(settings.fields[stress_key] = save(file)).time_axis = GENERATE("", "time", "step");
  CHECK_THAT(value(stress_key, 3 * hour_s), about(0.03));
  CHECK_THAT(value(stress_key, 18 * hour_s), about(1.06));
  CHECK_THAT(reporter.notes, mentions("the latest is used"));
}

TEST_CASE_METHOD(Region, "Either the start or the lead of a forecast may be a single number") {
  SyntheticFile file = series_file("tau", "Pa", {-12, 12}, {0, 2.4});
  file.variables["time"].texts["standard_name"] = "forecast_reference_time";
  file.field("step", {}, "hours", [](auto&) { return 12; });
  settings.fields[stress_key] = save(file);
  CHECK_THAT(value(stress_key, hour_s), about(0.1));

  file = regional_file();
  file.axis("lead", {360, 1800}, "minutes");
  file.field("reftime", {}, hours_from_start, [](auto&) { return -6; });
  file.field("tau", {"lead", "lat", "lon"}, "Pa", [](auto& at) { return (at[0] - 360) / 600; });
  settings.fields[stress_key] = save(file);
  CHECK_THAT(value(stress_key, hour_s), about(0.1));
}

TEST_CASE_METHOD(Region, "A mean lies at the middle of its bounds, wherever it is stamped, and covers them") {
  const double stamp = GENERATE(0.0, 6.0, 12.0);
  SyntheticFile file = series_file("tau", "Pa", {stamp, stamp + 12}, {1, 2});
  add_bounds(file, {stamp, stamp + 12}, stamp, 12 - stamp);
  file.variables["tau"].texts["cell_methods"] = "area: mean time: mean (interval: 1 hour)";
  settings.fields[stress_key] = save(file);
  for (const auto& [hours, expected] : {std::pair{0.0, 1.0}, {6, 1}, {12, 1.5}, {24, 2}}) {
    CHECK_THAT(value(stress_key, hours * hour_s), about(expected));
  }
  settings.time.duration_s += hour_s;
  CHECK_THAT(refusal(), mentions("does not cover the period"));
}

TEST_CASE_METHOD(Region, "Bounds do not move a value that holds at one moment, nor a running mean") {
  const auto [method, before] =
      GENERATE(table<std::string, double>({{"time: point", 12}, {"time: mean", 240}}));
  SyntheticFile file = series_file("tau", "Pa", {0, 12, 24}, {1, 2, 3});
  add_bounds(file, {0, 12, 24}, before, 0);
  file.variables["tau"].texts["cell_methods"] = method;
  settings.fields[stress_key] = save(file);
  CHECK_THAT(value(stress_key, 12 * hour_s), about(2));
}

TEST_CASE_METHOD(Region, "An accumulated stress is divided by its period, once") {
  settings.time.duration_s = 600;
  FileField& file =
      file_of(settings.fields[stress_key] = save(series_file("ewss", "N m**-2 s", {0, 1}, {360, 720})));
  CHECK_THAT(value(stress_key), about(0.15));  // between the middles of the two hours
  CHECK(reporter.warnings.empty());
  file.units = "N/m2";
  CHECK_THAT(value(stress_key), about(0.15));
  file.scale = 1.0 / 3600;
  CHECK_THAT(value(stress_key), about(0.1));

  FileField& sparse =
      file_of(settings.fields[stress_key] = save(series_file("ewss", "N m-2 s", {0, 6}, {360, 360})));
  CHECK_THAT(refusal(), mentions("`accumulation: 6 h`") && mentions("`accumulation: 1 h`"));
  sparse.accumulation_s = hour_s;
  CHECK_THAT(value(stress_key), about(0.1));
  sparse.time = TimeChoice::mean;
  CHECK_THAT(value(stress_key), about(0.1));

  SyntheticFile era5 = series_file("ewss", "N m-2 s", {0, 6}, {360, 360});
  era5.variables["ewss"].texts["GRIB_stepType"] = "accum";
  settings.fields[stress_key] = save(era5);
  CHECK_THAT(value(stress_key), about(0.1));
}

TEST_CASE_METHOD(Region, "Running totals are differenced, and ERA5's hourly sums are not") {
  settings.fields[stress_key] = save(forecasts({0, 3, 6, 12}, "N s m-2", [](double start, double lead) {
    return (std::pow(start + lead, 2) - start * start) / 200 * hour_s;  // the stress is hours / 100
  }));
  for (const double hours : {3.0, 12.0, 20.0}) {
    CHECK_THAT(value(stress_key, hours * hour_s), about(hours / 100));
  }
  settings.time.duration_s = 12 * hour_s;
  settings.fields[stress_key] = save(forecasts(
      steps(1, 1, 12), "N m**-2 s", [](double, double) { return 360.0; }, -6));
  CHECK_THAT(value(stress_key, 7 * hour_s), about(0.1));

  file_of(settings.fields[stress_key] = save(series_file("tau", "Pa s", {0, 6, 12}, {500, 2660, 4820})))
      .accumulation_s = HUGE_VAL;
  CHECK_THAT(value(stress_key), about(0.1));
}

}  // namespace swsim::test
