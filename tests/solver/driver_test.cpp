// What the driver promises of batches, pauses, memory and modest devices.
#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/device/queue.hpp"
#include "tests/solver/stirred.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

TEST_CASE("how steps are split over calls, or over a save and a restore, changes no bit") {
  const Settings settings = settings_of(
      stirred_ocean, sides_of("open", "periodic") + GENERATE(Overrides{}, flooding, flooding + split_steps));
  Ocean whole(settings);
  whole.driver.advance_to(60);

  Ocean split(settings);
  for (const Step step : {1, 2, 5, 17, 23, 30}) {
    split.driver.advance_to(step);
    split.field("tau_x");
  }
  CHECK_FALSE(differences(whole.driver.save(0), split.driver.save(0)).empty());
  LeapfrogDriver restored(shared_device(), split.discretisation(), {split.member});
  restored.restore(30, [&](std::size_t slot) { return split.driver.save(slot); });
  restored.advance_to(60);
  CHECK(differences(whole.driver.save(0), restored.save(0)).empty());
}

TEST_CASE("a member has the same bits in a batch as alone, even beside one that fails") {
  Ocean first(settings_of(stirred_ocean));
  const Ocean unstable(settings_of(stirred_ocean, {"physics.viscosity=1e7"}));
  Ocean last(settings_of(stirred_ocean, {"layers.upper_thickness=70", "forcing.cyclone.shift_x=30 km"}));
  LeapfrogDriver batch(shared_device(), first.discretisation(), {first.member, unstable.member, last.member});
  batch.start();
  for (LeapfrogDriver* const driver : {&batch, &first.driver, &last.driver}) {
    driver->advance_to(50);
  }
  CHECK(differences(batch.save(0), first.driver.save(0)).empty());
  CHECK(differences(batch.save(2), last.driver.save(0)).empty());
  CHECK(batch.diagnostics()[2].kinetic_energy_j == last.diagnostics().kinetic_energy_j);
  CHECK(batch.failures()[1]);
  CHECK_FALSE(batch.failures()[0]);
  CHECK_FALSE(batch.failures()[2]);
}

TEST_CASE("a member that floods in split steps has the same bits in a batch as alone") {
  const auto common = flooding + split_steps + sides_of("open", "periodic");
  Ocean first(settings_of(stirred_ocean, common));
  Ocean last(settings_of(stirred_ocean,
                         common + Overrides{"layers.upper_thickness=70", "boundaries.outside.eta1=1"}));
  LeapfrogDriver batch(shared_device(), first.discretisation(), {first.member, last.member});
  batch.start();
  for (LeapfrogDriver* const driver : {&batch, &first.driver, &last.driver}) {
    driver->advance_to(20);
  }
  CHECK(differences(batch.save(0), first.driver.save(0)).empty());
  CHECK(differences(batch.save(1), last.driver.save(0)).empty());
}

TEST_CASE("members of a batch each get their own outside") {
  const auto tide = [](const std::string& formula) {
    return settings_of(stirred_ocean,
                       sides_of("open", "open") + Overrides{"boundaries.outside.u1=" + formula});
  };
  Ocean first(tide("0.1"));
  Ocean last(tide("0.2 * sin(t / 100)"));
  LeapfrogDriver batch(shared_device(), first.discretisation(), {first.member, first.member, last.member});
  batch.start();
  for (LeapfrogDriver* const driver : {&batch, &first.driver, &last.driver}) {
    driver->advance_to(40);
  }
  CHECK(differences(batch.save(1), first.driver.save(0)).empty());
  CHECK(differences(batch.save(2), last.driver.save(0)).empty());
  CHECK_FALSE(differences(batch.save(1), batch.save(2)).empty());
}

TEST_CASE("the device blends a file's records as the host does, and a restore changes no bit of that") {
  UserShell shell;
  shell.folder.write("parent.yaml", stirred_ocean);
  REQUIRE(shell.run("swsim parent.yaml --set 'output={every: 10 min, variables: [pressure, tau_y]}'") == 0);
  const std::string file = "{file: " + (shell.folder / "parent.nc").string() + ", variable: ";
  const Settings settings =
      settings_of(stirred_ocean, {"forcing={interval: 200, tau_x: 0.1 * sin(t / 500), tau_y: " + file +
                                  "tau_y}, pressure: " + file + "pressure, smooth: {kernel: shapiro}}}"});
  Ocean ocean(settings);
  LeapfrogDriver restored(shared_device(), ocean.discretisation(), {ocean.member});
  for (Step step = 20; step <= 200; step += 20) {
    CAPTURE(step);
    ocean.driver.advance_to(step);

    for (const auto& [variable, bound] : {std::tuple{"tau_y", 1e-5}, {"pressure", 1e-2}}) {
      const auto agree = [bound = bound](double got, double wanted) {
        return std::isnan(got) || std::abs(got - wanted) < bound;
      };
      CHECK(std::ranges::equal(
          ocean.field(variable),
          *ocean.member.inputs->field(std::string("forcing.") + variable, ocean.time_s()), agree));
    }
    if (step == 80) {
      restored.restore(step, [&](std::size_t slot) { return ocean.driver.save(slot); });
    }
  }
  restored.advance_to(200);
  CHECK(differences(ocean.driver.save(0), restored.save(0)).empty());
}

TEST_CASE("forcing is not asked for beyond the end of a run") {
  Ocean ocean(settings_of(stirred_ocean, {"forcing.tau_x=0.1 * sqrt(1 - t / 340)", "time.duration=340"}));
  ocean.advance_to_time(340);
  CHECK_NOTHROW(ocean.field("tau_x"));
}

TEST_CASE("the footprint is what a driver allocates") {
  const Settings settings =
      settings_of(stirred_ocean, grid_of(600, 400) + sides_of("open", "periodic") +
                                     GENERATE(Overrides{}, flooding + split_steps, one_layer));
  const std::size_t before = shared_device().queue().allocated_bytes();
  const Ocean ocean(settings);
  const auto taken = static_cast<double>(shared_device().queue().allocated_bytes() - before);
  CHECK_THAT(
      taken,
      WithinRel(static_cast<double>(device_footprint(shared_device(), settings, ocean.grid).bytes_per_member),
                0.01));
}

TEST_CASE("a device without float64 refuses it, and still sums far beyond float32's digits") {
  DeviceInfo info = shared_device().info();
  info.has_float64 = false;
  Device modest(info);
  CHECK_THROWS_WITH(Ocean(settings_of(stirred_ocean, {"compute.precision=float64"}), {}, modest),
                    mentions("has no float64"));

  const Settings settings = settings_of(stirred_ocean, grid_of(400, 300));
  Ocean compensated(settings, {}, modest);
  Ocean in_double(settings);
  // Each term is rounded once, and those errors average out over 100,000 cells.
  CHECK_THAT(compensated.diagnostics().mass_kg, WithinRel(in_double.diagnostics().mass_kg, 1e-8));
  CHECK_THAT(compensated.diagnostics().potential_energy_j,
             WithinRel(in_double.diagnostics().potential_energy_j, 1e-8));
  compensated.driver.advance_to(20);
  in_double.driver.advance_to(20);
  CHECK_THAT(compensated.diagnostics().entrained_volume_m3,
             WithinRel(in_double.diagnostics().entrained_volume_m3, 1e-5));
}

TEST_CASE("bench prints one JSON object, and refuses what cannot fit") {
  UserShell shell;
  REQUIRE(shell.run("swsim bench --size 40 --members 2 --json") == 0);
  CHECK(shell.output.starts_with("{\"device\": \""));
  CHECK(shell.output.ends_with("}]}\n"));
  for (const auto* const key : {"\"cell_steps_per_second\": ", "\"copy_bytes_per_second\": ", "\"tiled\"",
                                "\"fused\"", "\"split\"", "\"model_seconds_per_second\": "}) {
    CHECK_THAT(shell.output, mentions(key));
  }
  CHECK(shell.run("swsim bench --size 20000 --members 1000") == 2);
  CHECK_THAT(shell.output, mentions("up to --size"));
}

}  // namespace swsim::test
