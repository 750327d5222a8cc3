// Tracers in the water that comes and goes: by rivers, rain, the ground, open sides and a parent run.
#include "tests/mixing/seas.hpp"

namespace swsim::test {

TEST_CASE("rivers and rain bring their own values, and water that leaves takes the sea's") {
  // Without infiltration nothing leaves but through the side, which the river's water does not reach.
  Ocean ocean(settings_of(estuary, {"physics.infiltration=0"}));
  ocean.driver.take_series_rows();
  ocean.advance_to_time(10'000);
  const SeriesRow row = ocean.driver.take_series_rows().front();
  CHECK_THAT(row.volumes.rivers_m3, WithinRel(40 * ocean.time_s(), 0.02));
  CHECK_THAT(row.tracer_totals[0], WithinRel(2 * row.volumes.rivers_m3, 1e-3));
  CHECK_THAT(content_of(ocean.field("h1"), ocean.field("river1"), ocean.grid),
             WithinRel(row.tracer_totals[0], 1e-3));

  Ocean soaking(settings_of(estuary, {"rivers.creek.tracers={river: 2, rainwater: 1}"}));
  for (const double time_s : {3000, 9000, 20'000}) {
    soaking.advance_to_time(time_s);
    CHECK(farthest_from(20, soaking.field("temperature1")) == 0);
    Field sum = soaking.field("salt1");
    std::ranges::transform(sum, soaking.field("rainwater1"), sum.begin(),
                           [](double salt, double fresh) { return salt / 35 + fresh; });
    CHECK(farthest_from(1, sum) < 1e-4);
    CHECK(largest_size(soaking.field("rainwater1")) > 0.99);
  }
}

TEST_CASE("rain dilutes a still sea by its depth") {
  Ocean ocean(settings_of(
      estuary, {"bathymetry.depth=2", "rivers.creek.discharge=0", "boundaries.outside.eta1=t/360000"}));
  ocean.advance_to_time(7200);
  const double rain_m = ocean.time_s() / 360'000;
  CHECK_THAT(ocean.field("salt1")[40], WithinRel(35 * 2 / (2 + rain_m), 1e-4));
}

TEST_CASE("the tide brings in the water outside") {
  Ocean ocean(
      settings_of(estuary, {"tracers.river={outside: 1}", "rivers.creek.discharge=0", "forcing.rain=0",
                            "physics.infiltration=0", "boundaries.outside.eta1=t/20000"}));
  const SeriesRow first = ocean.driver.take_series_rows().front();
  ocean.advance_to_time(20'000);
  const SeriesRow last = ocean.driver.take_series_rows().front();
  const double gained_m3 = last.diagnostics.volume_m3[0] - first.diagnostics.volume_m3[0];
  CHECK(gained_m3 > 5e7);
  // The zone also trades some water with the outside, as it damps the waves.
  CHECK(last.tracer_totals[0] > 0.999 * gained_m3);
  CHECK(last.tracer_totals[0] < 1.2 * gained_m3);
  CHECK(largest_size(ocean.field("river1")) <= 1);
  CHECK(farthest_from(35, ocean.field("salt1")) == 0);
}

TEST_CASE("a nest takes its parent's tracers, at first and through its sides") {
  BriefRun user;
  const std::string flooding =
      "--set boundaries.outside.eta1=t/8000 --set output.every=10min "
      "--set 'tracers.salt.initial=x/1000' --set 'tracers.salt.outside=0'";
  REQUIRE(user.launch(estuary, flooding, "parent") == 0);
  const std::string nest =
      "--set 'grid={nx: 32, ny: 8, dx: 500, origin: [8 km, 0]}' --set output.sections.mouth.0.0=12km "
      "--set output.sections.mouth.1.0=12km --set tracers.salt.initial= "
      "--set 'boundaries={west: open, sponge_width: 4, parent: parent.nc}'";
  const int status = user.launch(estuary, nest);
  CAPTURE(user.output);
  REQUIRE(status == 0);
  const Field outer = user.last("salt1", "parent.nc");
  const Field inner = user.last("salt1");
  CHECK(outer[4 * 48 + 22] < 7);  // which has come from beyond the nest
  for (const int i : {6, 12, 18}) {
    CHECK_THAT(inner[4 * 32 + i], WithinAbs(outer[4 * 48 + 16 + i], 0.5));  // the first change across a cell
  }

  REQUIRE(user.launch(estuary,
                      flooding + " --overwrite --set output.variables=[eta1,u1,v1] --set time.duration=1h",
                      "parent") == 0);
  CHECK(user.launch(estuary, nest + " --overwrite --set time.duration=1h") == 2);
  CHECK_THAT(user.output, mentions("the parent's snapshots have no river1"));
}

}  // namespace swsim::test
