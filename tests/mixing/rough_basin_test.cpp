// What must hold for any tracer, where land floods and layers outcrop.
#include "tests/mixing/seas.hpp"

namespace swsim::test {
namespace {

const std::array<std::string, 4> basin_tracers{"even", "speckle", "shore", "dense"};

double shown_total(const Ocean& ocean, const std::string& tracer, int first_row = 0) {
  return content_of(ocean.field("h1"), ocean.field(tracer + "1"), ocean.grid, first_row) +
         content_of(ocean.field("h2"), ocean.field(tracer + "2"), ocean.grid, first_row);
}

int cells_come_or_gone(const Field& before, const Field& after) {
  return std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus{},
                            [](double a, double b) { return std::isnan(a) != std::isnan(b); });
}

void check_tracers(const Ocean& ocean, const Field& first_totals) {
  const Field totals = ocean.driver.take_series_rows().front().tracer_totals;
  for (std::size_t n = 0; n < basin_tracers.size(); ++n) {
    const std::string& name = basin_tracers.at(n);
    CAPTURE(name, ocean.time_s());
    CHECK_THAT(totals[n], WithinRel(first_totals[n], 1e-5));
    CHECK_THAT(shown_total(ocean, name), WithinRel(totals[n], 1e-3));
    for (const char layer : {'1', '2'}) {
      const Field values = ocean.field(name + layer);
      CHECK((name == "even" ? farthest_from(0.7F, values) == 0 : farthest_from(0.5, values) <= 0.5));
    }
  }
}

void check_same_bits(const LeapfrogDriver& a, const LeapfrogDriver& b, std::size_t slot_of_b = 0) {
  for (const char* variable : {"eta1", "h2", "hu1", "hv2", "speckle1", "shore2", "dense1", "entrainment"}) {
    CAPTURE(variable);
    CHECK((a.snapshot(variable).front() == b.snapshot(variable).at(slot_of_b)));
  }
}

}  // namespace

TEST_CASE("tracers keep their totals and their bounds") {
  const auto scheme = GENERATE(as<std::string>{}, "split", "leapfrog");
  const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
  CAPTURE(scheme, seed);
  Ocean ocean(settings_of(rough_basin(seed), {"time.scheme=" + scheme}));
  const Field first_totals = ocean.driver.take_series_rows().front().tracer_totals;
  int floods = 0;
  int outcrops = 0;
  for (int look = 1; look <= 20; ++look) {
    const Field surface = ocean.field("eta1");
    const Field lower = ocean.field("even2");
    ocean.advance_to_time(2111.0 * look);  // anywhere between two steps of mixing
    REQUIRE_FALSE(ocean.driver.failures().front());
    check_tracers(ocean, first_totals);
    floods += cells_come_or_gone(surface, ocean.field("eta1"));
    outcrops += cells_come_or_gone(lower, ocean.field("even2"));
  }
  CHECK(floods > 0);
  CHECK(outcrops > 0);
}

// Halving moves the older level by water that is known only from its ends, so this alone is not exact.
TEST_CASE("tracers come through a step that is halved") {
  Ocean ocean(settings_of(rough_basin(1), {"time.max_speed=0.1", "initial=", "forcing.tau_x=8"}));
  const Field first_totals = ocean.driver.take_series_rows().front().tracer_totals;
  ocean.advance_to_time(40'000);
  REQUIRE(ocean.driver.halvings().front() > 0);
  REQUIRE_FALSE(ocean.driver.failures().front());
  CHECK(farthest_from(0.7F, ocean.field("even1")) == 0);
  CHECK(farthest_from(0.5, ocean.field("shore1")) <= 0.5);
  CHECK_THAT(shown_total(ocean, "speckle"), WithinRel(first_totals[1], 1e-3));
}

TEST_CASE("what crosses a section is what the far side gains") {
  Ocean ocean(settings_of(rough_basin(2)));
  const double first = shown_total(ocean, "speckle", 8);
  ocean.driver.take_series_rows();
  double crossed = 0;
  for (const double time_s : {5000, 12'345, 20'000}) {
    const double then_s = ocean.time_s();
    ocean.advance_to_time(time_s);
    const auto loads = ocean.driver.take_series_rows().front().section_loads;
    crossed += (loads.at(2).front() + loads.at(3).front()) * (ocean.time_s() - then_s);
  }
  CHECK(std::abs(crossed) > 1e-3 * first);
  CHECK_THAT(shown_total(ocean, "speckle", 8) - first, WithinAbs(crossed, 1e-4 * first));
}

TEST_CASE("mixing has the same bits whatever the output, the resumes, the batch and the kernel") {
  constexpr Step end = 61;
  const std::vector<std::string> fixed{"time.step=100", "mixing.every=400"};
  Ocean straight(settings_of(rough_basin(3), fixed));
  straight.driver.advance_to(end);

  Ocean watched(straight.settings);
  for (const Step step : {1, 4, 7, 30}) {
    watched.driver.advance_to(step);
    watched.driver.take_series_rows();
    LeapfrogDriver resumed(shared_device(), watched.discretisation(), {watched.member});
    resumed.restore(step, [&](std::size_t) { return watched.driver.save(0); });
    resumed.advance_to(end);
    check_same_bits(straight.driver, resumed);
  }
  watched.driver.advance_to(end);
  check_same_bits(straight.driver, watched.driver);

  Member other = straight.member;
  other.settings.mixing.richardson = 0.3;
  other.settings.tracers[2].diffusivity_m2_s = 0;
  LeapfrogDriver pair(shared_device(), straight.discretisation(), {other, straight.member});
  pair.start();
  pair.advance_to(end);
  check_same_bits(straight.driver, pair, 1);
  CHECK((pair.snapshot("shore1").front() != pair.snapshot("shore1").back()));

  Settings in_one_kernel = straight.settings;
  in_one_kernel.compute.kernel = KernelChoice::fused;
  Ocean fused(in_one_kernel);
  fused.driver.advance_to(end);
  check_same_bits(straight.driver, fused.driver);
}

TEST_CASE("sources, decay, surface exchange, diffusion and restoring follow their formulas") {
  constexpr double end_s = 86400;
  const std::vector<std::string> still{
      "bathymetry.depth=100", "layers.upper_thickness=20",    "initial=", "forcing={tau_x: 0}", "smoothing=",
      "time.step=300",        "mixing={bottom_richardson: 1}"};
  auto reacting = still;
  reacting.emplace_back(R"yaml(tracers={age: {source: 1, buoyancy: 1}, fading: {initial: 1, decay: 2/86400},
      gas: {surface_flux: 3e-4, piston: 1e-4}, ripple: {initial: cos(pi*(lon - 0.025)/0.4), diffusivity: 1000}})yaml");
  Ocean ocean(settings_of(rough_basin(1), reacting));
  ocean.advance_to_time(end_s);
  CHECK(farthest_from(end_s, ocean.field("age2")) < 1e-5 * end_s);
  CHECK(farthest_from(std::exp(-2), ocean.field("fading1")) < 1e-5);
  CHECK(farthest_from(-3 * std::expm1(-1e-4 * end_s / 20), ocean.field("gas1")) < 1e-5);
  CHECK(largest_size(ocean.field("gas2")) == 0);
  const double wavenumber_per_m = 2 * pi / (16 * ocean.grid.dx_m(8));
  CHECK_THAT(std::log(ocean.field("ripple1")[ocean.grid.index(0, 8)]),
             WithinRel(-1000 * wavenumber_per_m * wavenumber_per_m * end_s, 0.02));

  // The target is a height like eta2, even where the bed lies above the interface's rest.
  const double depth_m = GENERATE(100, 15);
  auto restored = still;
  restored.insert(restored.end(), {"mixing.restoring_time=1 day", "mixing.target=9",
                                   fmt::format("bathymetry.depth={}", depth_m)});
  Ocean lifted(settings_of(rough_basin(1), restored));
  lifted.advance_to_time(end_s);
  CHECK(farthest_from(std::lerp(9, std::max(20 - depth_m, 0.0), std::exp(-1)), lifted.field("eta2")) < 1e-3);
}

TEST_CASE("tracers reach stations, means, statistics and plots") {
  BriefRun user;
  const int status = user.launch(rough_basin(2) + R"(
ensemble:
  vary: {mixing.stirring: [0, 5], tracers.even.initial.upper: [0.2, 0.4]}
  thresholds: {shore1: [0.5]}
)",
                                 "--set time.duration=2h --set output.every=1h --set output.means.every=1h "
                                 "--set output.stations.buoy=[0.4,20.4]");
  CAPTURE(user.output);
  REQUIRE(status == 0);
  CHECK(farthest_from(0.3, OutputReader(user.folder / "run.nc").read("even1_mean", {0})) < 1e-6);
  CHECK(user.highest("shore1_exceedance") == 1);
  const std::string member = "run/member_0001";
  CHECK(OutputReader(user.folder / (member + ".nc")).variable("shore2").attributes.at("units") ==
        AttributeValue("kg m-3"));
  const double mean = user.highest("even1", member + ".mean.nc");
  CHECK((mean > 0.4 && mean <= 0.7));
  CHECK(OutputReader(user.folder / (member + ".diag.nc")).read("station_even1").front() == 0.4F);
  CHECK(user.last("entrained_volume", member + ".diag.nc") >
        user.last("entrained_volume", "run/member_0000.diag.nc"));
  for (const std::string& figure :
       {std::string("run.nc --var shore1_mean"), member + ".nc --var dense2 --arrows",
        member + ".diag.nc --var station_even1,shore_total,section_shore1"}) {
    CAPTURE(figure);
    CHECK(user.run("swsim plot " + figure + " --scale 0.5 -o figure.png") == 0);
  }
}

}  // namespace swsim::test
