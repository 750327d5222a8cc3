#include <algorithm>
#include <cmath>

#include "tests/fields/region.hpp"

namespace swsim::test {

TEST_CASE_METHOD(Region, "Formulas are evaluated at cell centres, along whichever axes they use") {
  use_plane(GENERATE(7, 501), 203, 1000);  // the larger is shared between threads
  settings.parameters = {{"a", 3}};
  settings.fields["forcing.tau_x"] = formula("x/1e3");
  settings.fields["forcing.tau_y"] = formula("a*y/Ly");
  settings.fields["forcing.wind_u"] = formula("x*y + t");
  settings.fields["forcing.wind_v"] = formula("t");
  const auto ocean = inputs();
  CHECK(error(ocean->field("forcing.tau_x", 60), [](double x, double /*y*/) { return x / 1e3; }) < 1e-12);
  CHECK(error(ocean->field("forcing.tau_y", 60), [](double /*x*/, double y) { return 3 * y / 203e3; }) <
        1e-12);
  CHECK(error(ocean->field("forcing.wind_u", 60), [](double x, double y) { return x * y + 60; }) == 0);
  CHECK(error(ocean->field("forcing.wind_v", 60), [](double, double) { return 60; }) == 0);
  CHECK(ocean->field("forcing.pressure", 60) == nullptr);
}

TEST_CASE_METHOD(Region, "A formula must be finite over water, and need not be over land") {
  settings.fields["initial.eta1"] = formula("sqrt(lon + 38)");
  CHECK_THAT(refusal(), mentions("initial.eta1") && mentions("39.5°W 20.5°N"));
  settings.bathymetry.depth = formula("100 * (lon + 38)");
  CHECK(error(inputs()->flow(input::initial).eta1,
              [](double lon, double /*lat*/) { return std::sqrt(std::max(lon + 38, 0.5)); }) < 1e-12);
  settings.fields["forcing.tau_x"] = formula("sqrt(3600 - t)");
  CHECK_THAT(refusal(), mentions("forcing.tau_x") && mentions("t = "));
  settings.time.duration_s = 3500;
  CHECK_NOTHROW(inputs());
  settings.forcing.interval_s = 1000;
  CHECK_THAT(refusal(), mentions("multiples of forcing.interval"));
  settings.fields["initial.eta1"] = formula("t");
  CHECK_THAT(refusal(), mentions("initial.eta1") && mentions("unknown"));
}

TEST_CASE_METHOD(Region, "Pressure is absolute or an anomaly, once and for all") {
  OptionalField& pressure = settings.fields["forcing.pressure"];
  pressure = formula("101000 - t");
  CHECK(inputs()->field("forcing.pressure", 80000)->front() == 21000 - 101325);
  pressure = formula("-500 + t");
  CHECK(inputs()->field("forcing.pressure", 80000)->front() == 79500);

  SyntheticFile file = regional_file();
  file.field("SLP", {"lat", "lon"}, "MB", [](auto&) { return 1000; });
  pressure = save(file);
  CHECK_THAT(inputs()->field("forcing.pressure", 0)->front(), WithinAbs(-1325, 1e-9));
  CHECK(reporter.warnings.empty());
  file.variables["SLP"].texts.clear();
  pressure = save(file);
  inputs();
  CHECK_THAT(reporter.warnings, mentions("`units: hPa`"));
  pressure = formula("1013 - lat");
  inputs();
  CHECK_THAT(reporter.warnings, mentions("multiply them by 100"));
}

TEST_CASE_METHOD(Region, "Each frame of a field with smooth: goes through the smoother") {
  settings.bathymetry.depth = FieldSpec{4.0, SmoothSpec{}};
  settings.fields["forcing.tau_x"] = FieldSpec{FormulaField{"t"}, SmoothSpec{}};
  CHECK(inputs()->field("forcing.tau_x", 21)->back() == 42);
  CHECK(inputs()->bed()->depth_m.back() == 10);  // the minimum depth applies afterwards
}

TEST_CASE_METHOD(Region, "Outside values are evaluated beside open sides alone") {
  use_plane(10, 8, 1);
  settings.boundaries.east = settings.boundaries.south = Side::open;
  settings.boundaries.sponge_width_cells = 2;
  settings.fields["boundaries.outside.eta1"] = formula("x + t");
  CHECK(inputs()->varies(FieldUse::outside));
  CHECK(error(inputs()->field("boundaries.outside.eta1", 5),
              [](double x, double y) { return x > 7 || y < 3 ? x + 5 : 0; }) == 0);
}

TEST_CASE_METHOD(Region, "Shallow water is deepened, and lakes are drained on request") {
  use_plane(10, 3, 1);
  settings.bathymetry.depth = formula("x < 2 || x > 7 ? 4 : (x > 3 && x < 7 && x != 6.5 ? 50 : -1)");
  const auto first_row = [&] {
    const Field depths_m = inputs()->bed()->rest_depths_m();
    return Numbers(depths_m.begin(), depths_m.begin() + 10);
  };
  CHECK(first_row() == Numbers{10, 10, 0, 50, 50, 50, 0, 10, 10, 10});
  CHECK(inputs()->bed()->deepened_cells == 15);
  settings.bathymetry.keep_lakes = settings.bathymetry.keep_edge_seas = false;
  CHECK(first_row() == Numbers{0, 0, 0, 50, 50, 50, 0, 0, 0, 0});
  settings.boundaries.west = settings.boundaries.east = Side::periodic;
  CHECK(first_row() == Numbers{10, 10, 0, 0, 0, 0, 0, 10, 10, 10});
  CHECK_THAT(reporter.notes, mentions("9 cells"));
  settings.bathymetry.depth = FieldSpec{-4000.0, {}};
  CHECK_THAT(refusal(), mentions("no water") && mentions("bathymetry.elevation"));
}

TEST_CASE_METHOD(Region, "Depths are measured from still water, and formulas may use them") {
  settings.bathymetry.depth.reset();
  settings.bathymetry.elevation = formula("-100 * (lon + 38)");
  settings.bathymetry.sea_level_m = 70;
  settings.fields["forcing.tau_x"] = formula("depth + t");
  const auto depth_m = [](double lon, double /*lat*/) { return 70 + 100 * (lon + 38); };
  CHECK(error(depth(), [&](double lon, double lat) { return std::max(depth_m(lon, lat), 0.0); }) == 0);
  CHECK(error(inputs()->field("forcing.tau_x", 5),
              [&](double lon, double lat) { return depth_m(lon, lat) + 5; }) == 0);
  settings.parameters = {{"depth", 3}};
  CHECK(error(inputs()->field("forcing.tau_x", 5), [](double, double) { return 8; }) == 0);
  settings.parameters.clear();
  settings.bathymetry.elevation = formula("depth");
  CHECK_THAT(refusal(), mentions("bathymetry.elevation") && mentions("unknown"));
}

TEST_CASE_METHOD(Region, "A plane's origin places files and formulas, and leaves f0 at its middle") {
  settings.grid = PlaneSettings{4, 3, 100, 100, 1e-4, 2e-11, {5e5, 32e5}};
  SyntheticFile file;
  file.axis("x", steps(499e3, 1e3, 3), "m");
  file.axis("y", steps(3199e3, 1e3, 3), "m");
  const auto slope = [](double x, double y) { return x / 100 + y / 1000; };
  file.field("depth", {"y", "x"}, "m", [&](auto& at) { return slope(at[1], at[0]); });
  settings.bathymetry.depth = save(file);
  settings.fields["initial.eta1"] = formula("x + y");
  CHECK(error(depth(), slope) < 1e-9);
  CHECK(inputs()->field("initial.eta1")->front() == 500'050 + 3'200'050);
  CHECK(Grid(settings).coriolis_per_s(1) == 1e-4);
}

TEST_CASE_METHOD(Region, "Ground with no values is too high to flood, whatever the sea level") {
  SyntheticFile file = regional_file();
  file.field("depth", {"lat", "lon"}, "m", [](auto& at) { return at[1] < -37 ? NAN : 80; });
  settings.bathymetry.depth = save(file);
  settings.bathymetry.sea_level_m = 2;
  CHECK_THAT(inputs()->bed()->depth_m.back(), WithinRel(82.0, 1e-12));
  CHECK(inputs()->bed()->depth_m.front() == -10'000);
  settings.bathymetry.depth->smooth = SmoothSpec{};
  CHECK(inputs()->bed()->depth_m.front() == -10'000);
}

TEST_CASE_METHOD(Region, "Geostrophic balance needs rotation of one sign over the water") {
  settings.initial.balance = Balance::geostrophic;
  settings.grid = SphereSettings{{0, 4}, {-3, 3}, 1};
  CHECK_THAT(refusal(), mentions("initial.balance") && mentions("changes sign"));
  settings.bathymetry.depth = formula("100 * lat");
  CHECK_NOTHROW(inputs());
  use_plane(4, 4, 1000);
  settings.bathymetry.depth = formula("100");
  CHECK_THAT(refusal(), mentions("f is 0") && mentions("grid.f0"));
}

TEST_CASE_METHOD(Region, "Members share what is equal, and free what is their own") {
  SyntheticFile file = regional_file();
  file.axis("time", {0, 1}, "days since 2000-01-01");
  file.field("u", {"time", "lat", "lon"}, "", [](auto& at) { return at[0]; });
  settings.fields["forcing.tau_x"] = formula("a * lat");
  settings.fields["forcing.tau_y"] = formula("b * lat");
  settings.fields["forcing.wind_u"] = save(file);
  InputLibrary shared = library();
  const auto member = [&](double b) {
    settings.parameters = {{"a", 1}, {"b", b}};
    return shared.inputs_for(settings);
  };
  auto first = member(1);
  const auto second = member(2);
  CHECK(first->bed() == second->bed());
  CHECK(first->field("forcing.tau_x", 0) == second->field("forcing.tau_x", 600));
  CHECK(first->field("forcing.wind_u", 600) == second->field("forcing.wind_u", 600));
  CHECK(second->field("forcing.tau_y", 0)->front() == 2 * first->field("forcing.tau_y", 0)->front());
  const std::weak_ptr<const Field> own = first->field("forcing.tau_y", 0);
  first.reset();
  CHECK(own.expired());

  settings.layers.upper_thickness_m = settings.bathymetry.min_depth_m = 20;
  settings.fields["forcing.wind_u"] = FieldSpec{file_of(settings.fields["forcing.wind_u"]), SmoothSpec{}};
  // Blanking the file behind its stamp's back shows that it is not read again.
  const auto path = file_of(settings.fields["forcing.wind_u"]).paths.front();
  second->field("forcing.wind_u", day_s);
  const auto written = last_write_time(path);
  folder.write(path.filename(), std::string(file_size(path), '\0'));
  last_write_time(path, written);
  CHECK_THAT(member(3)->field("forcing.wind_u", day_s)->front(), WithinRel(2.0, 1e-12));
  CHECK(std::ranges::count(reporter.notes, '\n') == 1);
}

}  // namespace swsim::test
