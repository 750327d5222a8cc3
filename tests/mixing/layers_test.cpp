// The defaults and refusals of mixing, reduced gravity, and layers from a profile.
#include "tests/fields/synthetic_file.hpp"
#include "tests/mixing/seas.hpp"

namespace swsim::test {
namespace {

const std::string pond = R"(
grid: {nx: 16, ny: 16, dx: 10 km}
bathymetry: {depth: 1000}
layers: {upper_thickness: 50, density: [1020, 1025]}
time: {duration: 1 h}
)";

const std::string storm =
    "forcing: {cyclone: {track: [[0 h, 0, 0, 40, 960 hPa, 30 km], [9 h, 99 km, 0, 40, 960 hPa, 30 km]]}}\n";

const std::string profiled = R"(
grid: {lon: [-32, -28], lat: [8, 12], resolution: 1}
bathymetry: {depth: 1000}
layers: {profile: {file: ts.csv}}
time: {start: 2001-03-05, duration: 1 h}
)";

/// The salinity rises evenly, by `rise` in 1,000 m, and the potential temperature is 10 °C.
double even_wave_speed_m_s(double rise) {
  const double contraction = 7.585e-4;  // at 500 m
  return std::sqrt(9.81 * contraction * rise / 1000) * 1000 / pi;
}

double wave_speed_m_s(const LayerSettings& layers) {
  const double upper_m = layers.upper_thickness_m;
  return std::sqrt(9.81 * (1 - layers.density_kg_m3[0] / layers.density_kg_m3[1]) * upper_m *
                   (1 - upper_m / 1000));
}

/// As the World Ocean Atlas lays them out, with a column of land in the west. A value is `top` plus `rise`
/// for each month and 1,000 m.
void write_atlas(const std::filesystem::path& path, const std::string& letter,
                 const std::string& standard_name, double top, double rise) {
  constexpr double fill = 9.96921e36;
  SyntheticFile file;
  file.axis("time", steps(0.5, 1, 12), "months since 1955-01-01 00:00:00");
  file.axis("depth", {0, 500, 1000, 1500}, "meters");
  file.axis("lat", {9.5, 10.5}, "degrees_north");
  file.axis("lon", {-34.5, -29.5}, "degrees_east");
  for (const std::string kind : {"_an", "_ma"}) {  // the analysis, and its departure from the year's
    auto& variable = file.field(letter + kind, {"time", "depth", "lat", "lon"}, "", [&](const Numbers& at) {
      return at[3] < -30 || at[1] > 1000 ? fill
             : kind == "_an"             ? top + rise * (at[0] + 0.5) * at[1] / 1000
                                         : 0;
    });
    variable.numbers["_FillValue"] = {NC_DOUBLE, {fill}};
    variable.texts["standard_name"] = standard_name;
  }
  file.write(path);
}

}  // namespace

TEST_CASE("a storm's shear entrains, unless the config says otherwise") {
  BriefRun user;
  const Settings chosen = user.resolved(pond + storm);
  CHECK(chosen.mixing.richardson == 0.8);
  CHECK(chosen.physics.wet_dry);
  for (const std::string other : {"physics.interface_drag=1e-3", "mixing.richardson=0",
                                  "physics.wet_dry=false", "layers=", "forcing={tau_x: 1}"}) {
    CAPTURE(other);
    const Settings immiscible = user.resolved(pond + storm, "--set '" + other + "'");
    CHECK(immiscible.mixing.richardson == 0);
    CHECK_FALSE(immiscible.physics.wet_dry);
  }
}

TEST_CASE("mixing that cannot work is refused") {
  const auto [setting, advice] = GENERATE(table<std::string, std::string>({
      {"layers= --set mixing.stirring=1", "only between two layers"},
      {"layers= --set tracers.heat.lapse=0.1", "act at the interface"},
      {"mixing.bottom_richardson=0.25", "a tracer with `buoyancy`"},
      {"mixing.stirring=1 --set 'tracers.heat={initial: 20, buoyancy: 0.003}'", "does not get denser"},
      {"mixing.target=5", "without mixing.restoring_time"},
      {"mixing.restoring_time=-x", "cannot be negative"},
      {"tracers.dye.decay=-1", "cannot be negative"},
      {"tracers.speed.initial=1", "a variable speed1 already"},
      {"tracers.dye.initial=1 --set physics.wet_dry=false", "needs `physics.wet_dry: true`"},
      {"layers.reduced_gravity=true --set forcing.pressure=100", "layers.reduced_gravity leaves out"},
      {"layers.reduced_gravity=true --set tides.constituents=[M2] --set tides.boundary.M2.amplitude=1 --set "
       "tides.boundary.M2.phase=0 --set boundaries.west=open",
       "layers.reduced_gravity leaves out"},
      {"layers.reduced_gravity=true --set physics.interface_drag=1e-3", "physics.linear_drag"},
  }));
  BriefRun user;
  CHECK(user.launch(pond, "--dry-run --set " + setting) == 2);
  CHECK_THAT(user.output, mentions(advice));
}

TEST_CASE("with reduced gravity, either height sets the other, and waves have the internal speed") {
  const std::string basin = R"(
grid: {nx: 64, ny: 4, dx: 5 km}
layers: {reduced_gravity: true, upper_thickness: 100, density: [1020, 1025]}
physics: {viscosity: 1}
forcing: {tau_x: 0}
time: {duration: 1 h}
output: {variables: [eta1, eta2, h1]}
)";
  const double share = 1 - 1020.0 / 1025;
  const double half_period_s = 320e3 / std::sqrt(9.81 * share * 100);
  BriefRun user;
  for (const std::string& start :
       {std::string("initial.eta2=-cos(pi*x/Lx)"), fmt::format("initial.eta1={}*cos(pi*x/Lx)", share)}) {
    REQUIRE(user.launch(basin, fmt::format("--overwrite --set '{}' --set time.duration={}", start,
                                           half_period_s)) == 0);
    CHECK_THAT(user.last("eta2").front(), WithinRel(1, 0.01));
    CHECK_THAT(user.last("eta1").front(), WithinRel(-share, 0.01));
    CHECK_THAT(user.last("h1").front(), WithinAbs(99, 0.01));
  }
  for (const std::string height : {"eta1", "eta2"}) {
    REQUIRE(user.launch(
                basin + fmt::format(
                            "ensemble: {{members: 2, perturb: {{{}: {{amplitude: 0.02, length: 40 km}}}}}}",
                            height),
                "", height) == 0);
    CHECK_THAT(rms_of(OutputReader(user.folder / height / "member_0001.nc").read(height, {0})),
               WithinRel(0.02, 1e-3));
  }
}

// Its first mode has the speed ND/π, and a velocity whose square at the surface is twice its mean.
TEST_CASE("layers are fitted to an evenly stratified sea, from a table or an atlas") {
  BriefRun user;
  user.folder.write("ts.csv", "Depth (m),theta,Salinity\n0,10,34\n500,10,35\n750,,\n1000,10,36\n");
  const LayerSettings fitted = user.resolved(profiled).layers;
  CHECK_THAT(fitted.upper_thickness_m, WithinRel(1000.0 / 3, 0.01));
  CHECK_THAT(wave_speed_m_s(fitted), WithinRel(even_wave_speed_m_s(2), 0.002));
  CHECK_THAT(contents_of(user.folder / "resolved.yaml") + user.output,
             mentions("the profile's wave of 1.23 m/s"));

  const LayerSettings thin = user.resolved(profiled, "--set layers.upper_thickness=100").layers;
  CHECK(thin.upper_thickness_m == 100);
  CHECK_THAT(wave_speed_m_s(thin), WithinRel(wave_speed_m_s(fitted), 1e-6));

  write_atlas(user.folder / "woa_t.nc", "t", "sea_water_potential_temperature", 10, 0);
  write_atlas(user.folder / "woa_s.nc", "s", "sea_water_salinity", 34, 0.5);
  const std::string atlas = "--set 'layers.profile.file=woa_*.nc'";
  CHECK_THAT(wave_speed_m_s(user.resolved(profiled, atlas).layers),
             WithinRel(even_wave_speed_m_s(1.5), 0.002));

  const auto refusal = [&](const std::string& options) {
    CHECK(user.launch(profiled, "--dry-run " + options) == 2);
    return user.output;
  };
  CHECK_THAT(refusal(atlas + " --set layers.profile.at=[-34,10]"), mentions("out to sea"));
  CHECK_THAT(refusal("--set layers.profile.file=woa_t.nc"), mentions("has no salinity"));
  CHECK_THAT(refusal("--set layers.density=[1020,1025]"), mentions("layers.profile sets it"));
  CHECK_THAT(refusal("--set ensemble.vary.layers.upper_thickness=[50,99]"), mentions("give the thickness"));
  user.folder.write("ts.csv", "depth,theta,salinity\n0,10,36\n1000,10,34\n");
  CHECK_THAT(refusal(""), mentions("does not get denser"));
  user.folder.write("ts.csv", "depth,theta,salinity\n0,10,34\n100,10,36\n");
  CHECK_THAT(refusal(""), mentions("it ends at 100 m"));
  user.folder.write("ts.csv", "pressure (kPa),theta,salinity\n0,10,34\n10000,10,36\n");
  CHECK_THAT(refusal(""), mentions("decibars"));
  user.folder.write("ts.csv", "lon,lat,depth,theta,salinity\n0,0,0,10,34\n9,0,1000,10,36\n");
  CHECK_THAT(refusal(""), mentions("no profile within"));
}

}  // namespace swsim::test
