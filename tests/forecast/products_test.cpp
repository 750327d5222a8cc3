// What a forecast writes for its users.
#include "tests/forecast/shelf.hpp"

namespace swsim::test {

TEST_CASE("a forecast's products agree with its members' own floods") {
  constexpr int members = 20;
  Shelf shelf;
  shelf.folder.write("gauges.csv",
                     "station,x,y,time,water_level\nPier,150000,44000,2020-01-01 02:00,0.1\n"
                     "Pier,150000,44000,2020-01-01 05:00,0.2\n");
  shelf.must("--set 'ensemble={members: 20, forecast: {}}' --set 'output.stations={file: gauges.csv}'");
  for (const char* const file : {"chance_over_1m.tif", "chance_over_1m.png", "depth_10_percent.png",
                                 "earliest_arrival.tif", "tracks.png", "stations.png", "gauges.png"}) {
    CHECK(exists(shelf.folder / "shelf.products" / file));
  }
  // A pixel 0.35 m high, in the middle row.
  const auto at_pixel = [&](const std::string& product, const char* variable) {
    return OutputReader(shelf.folder / "shelf.products" / product).read(variable, {21}).at(83);
  };
  constexpr double ground_m = 0.35;
  Field depths_m;
  Field dry_hours;
  for (int member = 0; member < members; ++member) {
    const OutputReader file(shelf.folder /
                            ("shelf/member_00" + std::to_string(100 + member).substr(1) + ".nc"));
    dry_hours.push_back(0);
    double depth_m = 0;
    for (std::size_t record = 3; record < file.record_count(); ++record) {
      depth_m = std::fmax(file.read("eta1_max", {record})[Shelf::cell_at(164)] - ground_m, 0);
      dry_hours.back() = depth_m > 0.01 ? dry_hours.back() : 2.0 * static_cast<double>(record - 3);
    }
    depths_m.push_back(depth_m);
  }
  std::ranges::sort(depths_m);
  std::ranges::sort(dry_hours);
  const auto deeper = std::ranges::count_if(depths_m, [](double depth_m) { return depth_m > 0.3; });
  REQUIRE((deeper > 2 && deeper < members - 1));
  CHECK_THAT(members * at_pixel("chance_over_0.3m.nc", "flood_depth_max_exceedance"), WithinAbs(deeper, 1.5));
  CHECK_THAT(at_pixel("depth_10_percent.nc", "flood_depth_max_quantile"),
             WithinAbs(std::lerp(depths_m[17], depths_m[18], 0.1), 1e-3));
  const double arrival_h = at_pixel("earliest_arrival.nc", "flood_arrival");
  CHECK((arrival_h >= dry_hours[1] && arrival_h <= dry_hours[2]));

  shelf.folder.write("shelf.products/notes.txt", "mine");
  for (const std::string mistake : {"--relief none.nc", "--observed none.csv"}) {
    CHECK(shelf.run("swsim products shelf.nc " + mistake) == 2);
    CHECK(exists(shelf.folder / "shelf.products/chance_over_1m.nc"));
  }
  const double chance = at_pixel("chance_over_0.3m.nc", "flood_depth_max_exceedance");
  REQUIRE(shelf.run("swsim stats shelf --set 'ensemble.quantiles=[]'") == 0);
  CHECK(at_pixel("chance_over_0.3m.nc", "flood_depth_max_exceedance") == chance);
  REQUIRE(shelf.run("swsim stats shelf --set 'ensemble.thresholds={flood_depth_max: [0.5]}'") == 0);
  CHECK(exists(shelf.folder / "shelf.products/gauges.png"));
  CHECK(exists(shelf.folder / "shelf.products/chance_over_0.5m.nc"));
  CHECK(exists(shelf.folder / "shelf.products/notes.txt"));
  CHECK_FALSE(exists(shelf.folder / "shelf.products/chance_over_1m.nc"));

  shelf.must(three_members + "--overwrite --members 0");
  CHECK_FALSE(exists(shelf.folder / "shelf.products/tracks.png"));
}

TEST_CASE("a station that dries counts at its own pixel's height") {
  Shelf shelf;
  shelf.must(calm + three_members + "--set 'output.stations={Beach: [159 km, 44 km]}'");
  CHECK_THAT(OutputReader(shelf.folder / "shelf.nc").read("station_elevation").at(0),
             WithinAbs(-1.125, 1e-3));
}

TEST_CASE("the film that rain leaves is no chance of flooding") {
  Shelf shelf;
  shelf.must(calm + "--set forcing.rain=1mm/h --set ensemble.members=2");
  REQUIRE(shelf.last("shelf.nc", "flood_depth_max_max")[Shelf::cell_at(210)] > 0.01);
  CHECK(shelf.last("shelf.nc", "flood_probability")[Shelf::cell_at(210)] == 0);
}

}  // namespace swsim::test
