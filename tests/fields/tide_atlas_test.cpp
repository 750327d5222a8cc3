// Tide atlases in each of their layouts, and the drag of a rough bed.
#include <complex>
#include <numbers>

#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

using Constant = std::complex<double>;
using AtlasPart = std::function<double(Constant)>;

/// Its amphidrome lies beside the region's west side, along which the phase passes through 0.
Constant amphidromic_m(double lon, double lat) {
  return {0.1 * (std::remainder(lon, 360.0) + 39.9), 0.05 * (lat - 22.3)};
}

double lag_deg(Constant constant) { return std::fmod(360 - std::arg(constant) / radians_per_degree, 360); }
AtlasPart size_in(double unit) {
  return [unit](Constant constant) { return std::abs(constant) / unit; };
}

/// A world of 2 degrees from 0°E, with land between 50°W and the meridian `coast`.
struct AtlasFile : SyntheticFile {
  AtlasFile(const std::string& x, const std::string& y) : axes{y, x} {
    axis(x, steps(0, 2, 180), "degrees_east");
    axis(y, steps(-90, 2, 91), "degrees_north");
  }

  void add(const std::string& name, const std::string& units, const AtlasPart& part, double land,
           bool declared = true) {
    SyntheticVariable& variable = field(name, axes, units, [&](const Numbers& at) {
      const double lon = at[x_first ? 0 : 1];
      return lon > 310 && lon < coast ? land : part(amphidromic_m(lon, at[x_first ? 1 : 0]));
    });
    if (declared) {
      variable.numbers["_FillValue"] = {NC_DOUBLE, {land}};
    }
  }

  void add_polar(const std::string& amplitude, const std::string& phase, double land) {
    add(amplitude, "cm", size_in(0.01), land);
    add(phase, "degrees", lag_deg, land);
  }

  std::vector<std::string> axes;
  bool x_first = false;
  double coast = 317;
};

/// As TPXO has it: x first, whole numbers, 0 on land, and coordinates that are not named after their
/// dimensions.
AtlasFile tpxo_file(const std::string& points, const std::string& quantity, const std::string& units,
                    double unit) {
  AtlasFile file("nx", "ny");
  file.axes = {"nx", "ny"};
  file.x_first = true;
  file.add(
      quantity + "Re", units, [&](Constant constant) { return std::round(constant.real() / unit); }, 0,
      false);
  file.add(
      quantity + "Im", units, [&](Constant constant) { return std::round(constant.imag() / unit); }, 0,
      false);
  file.variables[quantity + "Re"].type = file.variables[quantity + "Im"].type = NC_INT;
  for (const auto& [dimension, name] : {std::pair{"nx", "lon_"}, std::pair{"ny", "lat_"}}) {
    file.variables[name + points] = file.variables.at(dimension);
    file.variables.erase(dimension);
  }
  return file;
}

struct TidalRegion : Region {
  TidalRegion() {
    settings.boundaries.west = Side::level;
    settings.tides = {.constituents = {"N2"}, .atlas = {folder / "*.nc"}, .boundary = {}};
  }

  /// The largest departure along the west side, of one variable from `scale` times the constants at `lon`.
  double departure(Field Flow<Field>::*variable, double scale = 1, double lon = -39.5,
                   double south_of_centre = 0) {
    const SharedTide tide = inputs()->boundary_tide();
    double largest = 0;
    for (std::size_t j = 1; j < 5; ++j) {
      const Constant found((tide->parts.at(0).*variable).at(j), (tide->parts.at(1).*variable).at(j));
      largest = std::max(largest, std::abs(found / scale - amphidromic_m(lon, 20.5 + j - south_of_centre)));
    }
    return largest;
  }
};

}  // namespace

TEST_CASE_METHOD(TidalRegion, "an atlas may list its constituents, or name 2N2 as HAMTIDE does") {
  settings.tides->constituents = {"2N2"};
  const bool listed = GENERATE(true, false);
  folder.write(
      "a.cdl",
      fmt::format(
          R"(netcdf a {{ dimensions: nc = 2; nct = 4; lon = 2; lat = 2; variables:
      float lon(lon); float lat(lat); {} data: lon = -50, -20; lat = 10, 30; {} }})",
          listed ? "char con(nc, nct); float hRe(nc, lon, lat); float hIm(nc, lon, lat);"
                 : "float hRe(lon, lat); float hIm(lon, lat);",
          listed
              ? R"(con = "m2  ", "2n2 "; hRe = 9, 9, 9, 9, 300, 300, 300, 300; hIm = 9, 9, 9, 9, 1, 1, 1, 1;)"
              : "hRe = 300, 300, 300, 300; hIm = 1, 1, 1, 1;"));
  run(listed ? "ncgen -o h_tpxo.nc a.cdl" : "ncgen -o 2n.hamtide11a.nc a.cdl");
  CHECK_THAT(inputs()->boundary_tide()->parts.at(0).eta1.at(1), about(0.3, 1e-6));
}

TEST_CASE_METHOD(TidalRegion, "a load tide is never taken for the ocean's") {
  AtlasFile file("lon", "lat");
  file.add_polar("amplitude", "phase", 0);
  AtlasFile load = file;
  const bool by_name = GENERATE(true, false);
  load.variables["amplitude"].texts["long_name"] = by_name ? "" : "Load tide amplitude";
  load.write(folder / (by_name ? "N2_load_eot20.nc" : "n2.nc"));
  CHECK_THAT(refusal(), mentions("hold the load tide"));
  file.write(folder / "N2_ocean_eot20.nc");
  CHECK_NOTHROW(inputs());
}

TEST_CASE("every layout of atlas gives the same tide, interpolated through an amphidrome") {
  TidalRegion region;
  AtlasFile file("lon", "lat");
  std::string name = "n2.nc";
  SECTION("FES") { file.add_polar("amplitude", "phase", 1.844674e19); }
  SECTION("EOT") {
    file.add_polar("amplitude", "phase", 0);
    name = "N2_ocean_eot20.nc";
  }
  SECTION("HAMTIDE") {
    file = AtlasFile("LON", "LAT");
    file.add_polar("AMPL", "PHAS", -999);
    name = "n2.hamtide11a.nc";
  }
  SECTION("TPXO") {
    file = tpxo_file("z", "h", "millimeter", 1e-3);
    file.variables["hRe"].texts["option_0"] = file.variables["hIm"].texts["option_0"] = "land";
    name = "h_n2_tpxo9_atlas_30_v5.nc";
  }
  SECTION("FES2012") { file.add_polar("Ha", "Hg", 1.844674e19); }
  SECTION("all in one file") {
    file.add_polar("N2_amplitude", "N2_phase", -999);
    file.add("N2_load_amplitude", "m", size_in(10), -999);
    name = "atlas.nc";
  }
  SECTION("named by hand") {
    file.add_polar("a", "g", -999);
    HarmonicSpec& height = region.settings.tides.value().boundary["N2"][tidal_height];
    height = {region.save(file), region.save(file)};
    file_of(height.amplitude).variable = "a";
    file_of(height.phase).variable = "g";
  }
  file.write(region.folder / name);
  AtlasFile other("lon", "lat");
  other.add("amplitude", "m", size_in(3), -999);
  other.add("phase", "degrees", lag_deg, -999);
  other.write(region.folder / "2n2.nc");
  CHECK(region.departure(&Flow<Field>::eta1) < 1e-3);
  CHECK(region.departure(&Flow<Field>::eta2, 0.9) < 1e-3);
  CHECK_FALSE(region.inputs()->boundary_tide()->has_currents);
}

TEST_CASE("an atlas's currents, or its transports, move both layers") {
  TidalRegion region;
  AtlasFile heights("lon", "lat");
  heights.add_polar("amplitude", "phase", -999);
  heights.write(region.folder / "n2.nc");
  AtlasFile currents("lon", "lat");
  SECTION("currents") {
    currents.add("Va", "cm/s", size_in(0.01), -999);
    currents.add("Vg", "degrees", lag_deg, -999);
  }
  SECTION("transports") { currents = tpxo_file("v", "v", "centimeter^2/sec", 1e-4 / 1000); }
  currents.write(region.folder / "u_n2.nc");
  CHECK(region.departure(&Flow<Field>::v1, 1, -39.5, 0.5) < 1e-6);
  CHECK(region.departure(&Flow<Field>::v2, 1, -39.5, 0.5) < 1e-6);
  CHECK(region.inputs()->boundary_tide()->has_currents);
}

TEST_CASE("where an atlas has land, its nearest sea gives the tide") {
  TidalRegion region;
  AtlasFile file("lon", "lat");
  file.coast = 321;
  file.add_polar("amplitude", "phase", 0);
  file.write(region.folder / "n2.nc");
  CHECK(region.departure(&Flow<Field>::eta1, 1, -38) < 1e-9);
}

TEST_CASE("an atlas that cannot give the tide is refused") {
  TidalRegion region;
  CHECK_THAT(region.refusal(), mentions("tides.atlas") && mentions("*.nc"));
  AtlasFile file("lon", "lat");
  file.coast = 340;
  file.add_polar("amplitude", "phase", 0);
  file.write(region.folder / "m2.nc");
  CHECK_THAT(region.refusal(), mentions("no heights of N2"));
  file.write(region.folder / "n2.nc");
  CHECK_THAT(region.refusal(), mentions("no sea near the side"));
  file.write(region.folder / "n2_v2.nc");
  CHECK_THAT(region.refusal(), mentions("is in both"));
}

TEST_CASE("the drag of a rough bed follows the variance of the depth within each cell") {
  Region region;
  region.use_plane(8, 5, 10e3);
  // Ridges of 100 m have a variance of half that squared, and leave each cell's mean as it is.
  region.settings.bathymetry.depth = formula("3000 + (x > 40e3) * 100 * cos(2*pi * y / 10e3)");
  region.settings.fields["physics.roughness_drag"] =
      GENERATE(FieldSpec{2e-3, {}}, formula("2e-3 * (depth > 1000)"));
  const auto expected_m_s = [](double x, double) {
    return x > 40e3 ? std::numbers::pi * 2e-3 * 5000 / 10e3 : 0;
  };
  CHECK(region.error(region.inputs()->field("physics.roughness_drag"), expected_m_s) < 1e-9);
}

}  // namespace swsim::test
