#include <nlohmann/json.hpp>

#include "sim/analysis/compare/skill.hpp"
#include "sim/analysis/station_choice.hpp"
#include "tests/analysis/channel.hpp"
#include "tests/support/catch.hpp"

namespace swsim {
namespace {

struct ComparedChannel : test::ChannelShell {
  nlohmann::json compare(const std::string& table, const std::string& arguments = "channel.nc") {
    folder.write("seen.csv", table);
    REQUIRE(run("swsim compare " + arguments + " seen.csv --json -o seen.png > seen.json") == 0);
    CHECK_THAT(test::contents_of(folder / "seen.png").substr(0, 4), mentions("PNG"));
    return nlohmann::json::parse(test::contents_of(folder / "seen.json"));
  }

  /// The east end by theory, between the run's own times, read by a gauge that is 1 cm low.
  static std::string east_series(double late_s) {
    std::string table = "station,time,water_level\nNowhere,2020-01-01 00:10:00,0\n";
    for (int time_s = 50; time_s < 7000; time_s += 50) {
      table += fmt::format("east,2020-01-01 {:02}:{:02}:{:02},{}\n", time_s / 3600, time_s / 60 % 60,
                           time_s % 60, surface_m(39500, time_s - late_s) - 0.01);
    }
    return table;
  }
};

auto near(const nlohmann::json& value, double tolerance) { return WithinAbs(value.get<double>(), tolerance); }

}  // namespace

TEST_CASE("skill is the bias, RMS error and correlation of the pairs") {
  const Skill skill = skill_of({{1, {2, 3, 0, 4}}, {2, {1, 3, 0, 1}}, {3, {6, 3, 3, 9}}});
  CHECK(skill.bias == 1);
  CHECK_THAT(skill.rms_error, WithinRel(std::sqrt(11.0 / 3)));
  CHECK_THAT(skill.unbiased_rms_error, WithinRel(std::sqrt(8.0 / 3)));
  CHECK_THAT(skill.correlation, WithinRel(4 / std::sqrt(2 * 14.0), 1e-12));
  CHECK((skill.spread == 3 && skill.share_in_range == 2.0 / 3));
}

TEST_CASE("a list of stations may hold names with commas") {
  const std::vector<std::string> names{"Key West", "Key West, FL", "FL", "Pier"};
  CHECK(choose_stations("a.nc", names, {"Pier, Key West, FL,FL", "Key West"}) ==
        std::vector<std::size_t>{3, 1, 2, 0});
  CHECK_THROWS_WITH(choose_stations("a.nc", names, {"Pier,Reef"}), mentions("no station 'Reef'"));
}

TEST_CASE_METHOD(ComparedChannel, "a run is scored against series, peaks and marks") {
  REQUIRE(run("swsim channel.yaml") == 0);
  auto scores = compare(east_series(0));
  CHECK_THAT(output, mentions("left out 1 gauge (Nowhere): no station"));
  CHECK(scores["count"] == 120);
  CHECK_THAT(0.01, near(scores["bias_m"], 1e-4));
  CHECK_THAT(0, near(scores["unbiased_rms_error_m"], 1e-4));
  CHECK_THAT(0, near(compare(east_series(0), "--offset -1cm channel.diag.nc")["rms_error_m"], 1e-4));
  CHECK(compare(east_series(0), "--from 1000s --until 2020-01-01T00:30 channel.nc")["count"] == 17);

  scores = compare(east_series(300))["gauges"][0];
  CHECK(scores["observed_peak_time"] == "2020-01-01T01:11:40Z");
  CHECK(scores["peak_time_error_s"] == -300);
  CHECK_THAT(0.01, near(scores["peak_error_m"], 1e-4));

  // In the water, on the shore, and off the grid.
  scores = compare("x (km),y (km),peak (cm)\n10.5,2,1\n40.7,1.5,3\n50,2,1");
  REQUIRE(scores["count"] == 2);
  CHECK_THAT(surface_m(10500, 0), near(scores["gauges"][0]["modelled_peak_m"], 1e-4));
  CHECK_THAT(-0.01, near(scores["gauges"][1]["peak_error_m"], 1e-3));
  CHECK_THAT(1200, near(scores["gauges"][1]["distance_m"], 1e-6));
  CHECK(scores["left_out"]["outside the grid"][0] == "line 4");
  CHECK(run("swsim compare channel.nc seen.csv --within 1km") == 0);
  CHECK_THAT(output, mentions("no water in the model within 1 km") && mentions("1 peaks: bias +0.003"));

  folder.write("seen.csv", "station,time,level\nEast,2021-01-01,0");
  CHECK(run("swsim compare channel.nc seen.csv") == 2);
  CHECK_THAT(output, mentions("no reading from 2020-01-01 00:00 UTC"));
}

TEST_CASE_METHOD(ComparedChannel, "an ensemble is scored by its mean, its spread and its range") {
  REQUIRE(
      run("swsim channel.yaml --set 'ensemble={members: 3, vary: {parameters.first: [0.01, 0.02, 0.03]}}'") ==
      0);
  CHECK_THAT(0.01, near(compare(east_series(0), "channel")["bias_m"], 1e-4));
  const auto scores = compare("name,x,y,peak\nEast,,,0.025\nMark,500,3500,0.04");
  CHECK(scores["members"] == 3);
  CHECK_THAT(-0.0125, near(scores["bias_m"], 5e-4));
  CHECK_THAT(0.01, near(scores["spread_m"], 5e-4));
  CHECK(scores["share_in_range"] == 0.5);
}

TEST_CASE_METHOD(ComparedChannel, "each member is scored at the stations, whatever the ensemble keeps") {
  REQUIRE(
      run("swsim channel.yaml --set 'ensemble={members: 3, vary: {parameters.first: [0.01, 0.02, 0.03]}}' "
          "--set ensemble.keep=" +
          GENERATE(as<std::string>{}, "members", "statistics")) == 0);
  auto members = compare(east_series(0), "--offset -1cm channel.nc")["by_member"];
  REQUIRE(members.size() == 3);
  CHECK(members[2]["count"] == 120);
  CHECK_THAT(0, near(members[1]["rms_error_m"], 1e-4));
  for (const int number : {0, 2}) {  // a standing wave of 1 cm is too much or too little
    CHECK_THAT(0.01 / std::sqrt(2), near(members[number]["rms_error_m"], 5e-4));
  }

  members = compare("name,x,y,peak\nEast,,,0.028\nMark,500,3500,0.04")["by_member"];
  for (const int number : {0, 1, 2}) {
    CHECK(members[number]["member"] == number);
    CHECK(members[number]["count"] == 1);
    CHECK_THAT(0.01 * (number + 1) - 0.028, near(members[number]["bias_m"], 5e-4));
  }
  REQUIRE(run("swsim compare channel.nc seen.csv") == 0);
  CHECK_THAT(output, mentions("m in member 2 to 0.01") && mentions("m in member 0\n"));
}

TEST_CASE_METHOD(ComparedChannel, "tidal constants are compared as vectors") {
  folder.write("a.cdl", R"(netcdf a { dimensions: time = 1; lat = 2; lon = 2; variables: :swsim_format = 1;
      double time(time); time:units = "seconds since 2020-01-01";
      double lat(lat); lat:units = "degrees_north"; double lon(lon); lon:units = "degrees_east";
      float eta1_M2_amplitude(lat, lon); float eta1_M2_phase(lat, lon);
      data: time = 0; lat = 0, 1; lon = 200, 201; eta1_M2_amplitude = 1, _, 2, 2; eta1_M2_phase = 350, _, 0, 0; })");
  REQUIRE(run("ncgen -o tide.harmonics.nc a.cdl") == 0);
  const auto scores = compare("lon,lat,m2_amplitude,m2_phase,K1_amplitude,K1_phase\n-159.4,0,1,50,1,0",
                              "tide.harmonics.nc")["constituents"];
  CHECK(scores.size() == 1);
  CHECK_THAT(-60, near(scores["M2"]["phase_bias_deg"], 1e-9));
  CHECK_THAT(1, near(scores["M2"]["rms_vector_difference_m"], 1e-9));
  CHECK_THAT(std::sqrt(0.5), near(scores["M2"]["rms_error_m"], 1e-9));
}

}  // namespace swsim
