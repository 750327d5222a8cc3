#include "sim/checks/survey.hpp"

#include <cmath>

#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

/// A basin of 200 km that gives rise to no warning.
struct SoundBasin : Region {
  SoundBasin() { settings.grid = PlaneSettings{40, 40, 5000, 5000, 1e-4, 2e-11}; }

  OceanSurvey survey() { return survey_ocean({0, settings, inputs()}, Grid(settings), reporter); }

  std::string survey_warnings() {
    reporter.warnings.clear();
    survey();
    return reporter.warnings;
  }
};

}  // namespace

TEST_CASE_METHOD(SoundBasin, "The survey counts cells and gives the wave speeds") {
  settings.bathymetry.depth = formula("x < 10e3 ? 0 : x < 15e3 ? 2 : x < 30e3 ? 110 : 1000");
  std::get<PlaneSettings>(settings.grid).beta_per_m_s = 0;
  const OceanSurvey found = survey();
  CHECK(found.wet_cells == 38 * 40);
  CHECK(found.deepened_cells == 40);
  CHECK(found.two_layer_cells == 34 * 40);
  CHECK_THAT(found.surface_wave_speed_m_s, WithinRel(std::sqrt(9810.0), 1e-12));
  const double internal = std::sqrt(9.81 * 2 / 1027 * 100 * 900 / 1000);
  CHECK_THAT(found.internal_wave_speed_m_s, WithinRel(internal, 1e-12));
  CHECK_THAT(found.deformation_radius_m.value_or(0), WithinRel(internal / 1e-4, 1e-12));
  CHECK(reporter.warnings.empty());
  use_plane(40, 40, 5000);
  CHECK_FALSE(survey().deformation_radius_m);
}

TEST_CASE_METHOD(SoundBasin, "Set-ups that mislead are warned of, and their cures end the warning") {
  SECTION("a coarse grid") {
    settings.layers.upper_thickness_m = 20;
    CHECK_THAT(survey_warnings(), mentions("deformation radius"));
    settings.layers.upper_thickness_m = 200;
  }
  SECTION("a thin boundary layer") {
    settings.fields["forcing.tau_x"] = formula("0.1 * cos(pi*y/Ly)");
    CHECK_THAT(survey_warnings(), mentions("western boundary layer") && mentions("physics.viscosity to 2.8"));
    if (GENERATE(true, false)) {
      settings.physics.viscosity_m2_s = 2.8;
    } else {
      settings.fields["physics.linear_drag"] = FieldSpec{2.8, {}};
    }
  }
  SECTION("kilometres") {
    settings.bathymetry.depth = formula("4");
    CHECK_THAT(survey_warnings(), mentions("kilometres"));
    settings.bathymetry.depth = formula("4000");
  }
  SECTION("an interface through the surface") {
    settings.fields["initial.eta2"] = formula("x < 5e3 ? 95 : 0");
    CHECK_THAT(survey_warnings(), mentions("initial.eta2") && mentions("40 cells"));
    settings.fields["initial.eta1"] = formula("6");
  }
  SECTION("an open side with no tide") {
    TideSettings& tides = settings.tides.emplace();
    tides.constituents = {"M2"};
    tides.potential = true;
    settings.boundaries.west = Side::open;
    CHECK_THAT(survey_warnings(), mentions("the sea outside has no tide"));
    tides.boundary["M2"][tidal_height] = {formula("1"), formula("0")};
  }
  SECTION("wide sponges") {
    settings.boundaries.south = settings.boundaries.north = Side::open;
    CHECK_THAT(survey_warnings(), mentions("fill 80%"));
    settings.boundaries.sponge_width_cells = 8;
  }
  SECTION("a storm elsewhere") {
    auto& cyclone = settings.forcing.cyclone.emplace();
    cyclone.track = {{0, {-2000e3, 100e3}, 50, 95000, 30e3}, {day_s, {2000e3, 100e3}, 50, 95000, 30e3}};
    cyclone.delay_s = 2 * day_s;
    CHECK_THAT(survey_warnings(), mentions("no storm blows") && mentions("2 days to 3 days"));
    cyclone.delay_s = 0;
    cyclone.shift_y_m = 900e3;
    CHECK_THAT(survey_warnings(), mentions("never comes within 800 km"));
    cyclone.shift_y_m = 0;
  }
  SECTION("a large flag for land") {
    settings.bathymetry.depth = formula("x < 5e3 ? 99999 : 1000");
    CHECK_THAT(survey_warnings(), mentions("100 km deep"));
    settings.bathymetry.depth = formula("1000");
  }
  SECTION("densities as sigma") {
    settings.layers.density_kg_m3 = {25, 27};
    CHECK_THAT(survey_warnings(), mentions("not sigma"));
    settings.layers.density_kg_m3 = {1025, 1027};
  }
  SECTION("no slip without viscosity") {
    settings.boundaries.coast = Coast::no_slip;
    CHECK_THAT(survey_warnings(), mentions("no effect"));
    settings.physics.viscosity_m2_s = 1;
  }
  SECTION("a misspelt parameter") {
    settings.parameters = {{"h0", 1000}, {"h_0", 2000}};
    settings.bathymetry.depth = formula("h0");
    CHECK_THAT(survey_warnings(), mentions("no formula uses h_0."));
    settings.fields["initial.eta1"] = formula("1 / h_0");
  }
  CHECK(survey_warnings().empty());
}

}  // namespace swsim::test
