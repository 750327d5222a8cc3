// Several files as one FIELD, the members within a file, and files that change during a run.
#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

struct WindSeries : Region {
  WindSeries() { settings.fields[key] = from("wind_*.nc"); }

  /// The wind is the hours since the start, plus `offset`.
  void write(int number, const Numbers& hours, double offset = 0) const {
    Numbers winds = hours;
    std::ranges::for_each(winds, [&](double& wind) { wind += offset; });
    series_file("u10", "m/s", hours, winds).write(folder / fmt::format("wind_{}.nc", number));
  }

  const std::string key = "forcing.wind_u";
};

}  // namespace

TEST_CASE_METHOD(WindSeries, "Each file of a series has its own packing, units, time origin and axes") {
  write(2, {0, 6});
  SyntheticFile later =
      series_file("u10", "cm/s", {0, 360, 720}, {100, 400, 700}, "minutes since 2000-01-01 12:00");
  later.variables["u10"].type = NC_SHORT;
  later.variables["u10"].numbers = {{"scale_factor", {NC_DOUBLE, {2}}}, {"add_offset", {NC_DOUBLE, {1000}}}};
  later.variables["lat"].values = steps(29, -2, 7);
  later.write(folder / "wind_1.nc");
  if (GENERATE(true, false)) {
    file_of(settings.fields[key]).paths = {folder / "wind_2.nc", folder / "wind_1.nc"};
  }
  const auto ocean = inputs();
  for (const double hours : {0.0, 9.0, 15.0, 24.0, 3.0}) {
    CHECK_THAT(ocean->field(key, hours * hour_s)->front(), about(hours));
  }
  CHECK(reporter.warnings.empty());
  for (const auto& [choice, expected] :
       {std::pair{TimeChoice::first, 0}, {TimeChoice::last, 24}, {TimeChoice::mean, 12}}) {
    file_of(settings.fields[key]).time = choice;
    CHECK_THAT(value(key), about(expected));
  }
}

TEST_CASE_METHOD(WindSeries, "A series may have a file for each moment, dated by a single number") {
  for (const int hours : {0, 12, 24}) {
    SyntheticFile file = regional_file();
    file.field("time", {}, "hours since 2000-01-01", [=](auto&) { return hours; });
    file.field("u10", {"lat", "lon"}, "m/s", [=](auto&) { return hours; });
    file.write(folder / fmt::format("wind_{}.nc", hours));
  }
  CHECK_THAT(value(key, 15 * hour_s), about(15));
  CHECK(reporter.warnings.empty());
}

TEST_CASE_METHOD(WindSeries, "Gaps and overlaps between files are named") {
  CHECK_THAT(refusal(), mentions("wind_*.nc") && mentions("No such file"));
  write(1, {0, 4, 8});
  write(3, {16, 20, 24});
  CHECK_THAT(warnings(), mentions("none between 2000-01-01T08:00:00 in") && mentions("wind_1.nc") &&
                             mentions("wind_3.nc"));
  write(2, {4, 8, 12}, 50);
  CHECK_THAT(warnings(), mentions("wind_2.nc overlap from 2000-01-01T04:00:00 to 2000-01-01T08:00:00"));
  CHECK_THAT(value(key, 4 * hour_s), about(54));
  write(2, {0, 4, 8});
  CHECK_THAT(refusal(), mentions("overlap wholly") && mentions("ensemble.vary"));
  series_file("u10", "K", {12}, {1}).write(folder / "wind_2.nc");
  CHECK_THAT(refusal(), mentions("wind_2.nc: the units"));
}

TEST_CASE_METHOD(WindSeries, "`member` picks one index along an ensemble axis") {
  const std::string axis = GENERATE("number", "realization");
  SyntheticFile file = series_file("u10", "m/s", {0, 24}, {0, 0});
  file.axis(axis, {1, 2, 3});
  file.field("u10", {"time", axis, "lat", "lon"}, "m/s", [](auto& at) { return 10 * at[1] + at[0]; });
  FileField& spec = file_of(settings.fields[key] = save(file));
  CHECK_THAT(refusal(), mentions("3 ensemble members") && mentions("`member:`"));
  spec.member = 2;
  CHECK_THAT(value(key, 12 * hour_s), about(30.5));
  spec.member = 3;
  CHECK_THAT(refusal(), mentions("from 0 to 2"));
}

TEST_CASE_METHOD(WindSeries,
                 "`scale` multiplies, and `fill` stands where the file has nothing or does not reach") {
  SyntheticFile file = regional_file();
  file.field("u10", {"lat", "lon"}, "m/s", [](auto& at) { return at[0] > 23 ? NAN : 4; });
  FileField& spec = file_of(settings.fields[key] = save(file));
  spec.scale = -2;
  spec.fill = 1;
  settings.grid = SphereSettings{{-50, -32}, {20, 25}, 1};
  CHECK(error(inputs()->field(key), [](double lon, double lat) { return lon < -45 || lat > 23 ? 1 : -8; }) <
        1e-12);
}

TEST_CASE_METHOD(WindSeries, "A file that is cut, replaced or removed during the run is an error") {
  write(1, {0, 4, 8});
  write(2, {12, 16, 20, 24});
  const auto ocean = inputs();
  const auto [change, words] =
      GENERATE(table<std::string, std::string>({{"truncate -s 900 $f", "was cut"},
                                                {"cp $f new && mv new $f", "was replaced"},
                                                {"echo >> $f", "was written to"},
                                                {"rm $f", "was removed"}}));
  const auto [name, hours] = GENERATE(table<std::string, double>({{"wind_1.nc", 6}, {"wind_2.nc", 10}}));
  run("f=" + name + "; " + change);
  CHECK_THROWS_WITH(ocean->field(key, hours * hour_s), mentions(key) && mentions(name + ' ' + words));
}

TEST_CASE_METHOD(WindSeries,
                 "A later member does not read a file that changed after an earlier one read it") {
  write(1, {0, 24});
  InputLibrary shared = library();
  file_of(settings.fields[key]).time = TimeChoice::first;
  shared.inputs_for(settings);
  write(1, {0, 12, 24});
  file_of(settings.fields[key]).scale = 2;
  CHECK_THROWS_WITH(shared.inputs_for(settings), mentions("wind_1.nc was") && mentions("during the run"));
}

}  // namespace swsim::test
