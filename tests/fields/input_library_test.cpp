#include <algorithm>
#include <cmath>

#include "tests/fields/region.hpp"

namespace swsim::test {

TEST_CASE_METHOD(Region, "Formulas are evaluated at cell centres, along whichever axes they use") {
  use_plane(GENERATE(7, 501), 203, 1000);  // the larger is shared between threads
  settings.parameters = {{"a", 3}};
  settings.forcing.weather = {formula("x/1e3"), formula("a*y/Ly"), formula("x*y + t"), formula("t"), {}};
  const auto weather = inputs()->weather(60);
  CHECK(error(weather.tau_x, [](double x, double /*y*/) { return x / 1e3; }) < 1e-12);
  CHECK(error(weather.tau_y, [](double /*x*/, double y) { return 3 * y / 203e3; }) < 1e-12);
  CHECK(error(weather.wind_u, [](double x, double y) { return x * y + 60; }) == 0);
  CHECK(error(weather.wind_v, [](double, double) { return 60; }) == 0);
  CHECK(weather.pressure == nullptr);
}

TEST_CASE_METHOD(Region, "A formula must be finite over water, and need not be over land") {
  settings.initial.flow.eta1 = formula("sqrt(lon + 38)");
  CHECK_THAT(refusal(), mentions("initial.eta1") && mentions("39.5°W 20.5°N"));
  settings.bathymetry.depth = formula("100 * (lon + 38)");
  CHECK(error(inputs()->initial().eta1,
              [](double lon, double /*lat*/) { return std::sqrt(std::max(lon + 38, 0.5)); }) < 1e-12);
  settings.forcing.weather.tau_x = formula("sqrt(3600 - t)");
  CHECK_THAT(refusal(), mentions("forcing.tau_x") && mentions("t = "));
  settings.time.duration_s = 3500;
  CHECK_NOTHROW(inputs());
  settings.forcing.interval_s = 1000;
  CHECK_THAT(refusal(), mentions("multiples of forcing.interval"));
  settings.initial.flow.eta1 = formula("t");
  CHECK_THAT(refusal(), mentions("initial.eta1") && mentions("unknown"));
}

TEST_CASE_METHOD(Region, "Pressure is absolute or an anomaly, once and for all") {
  OptionalField& pressure = settings.forcing.weather.pressure;
  pressure = formula("101000 - t");
  CHECK(inputs()->weather(80000).pressure->front() == 21000 - 101325);
  pressure = formula("-500 + t");
  CHECK(inputs()->weather(80000).pressure->front() == 79500);

  SyntheticFile file = regional_file();
  file.field("SLP", {"lat", "lon"}, "MB", [](auto&) { return 1000; });
  pressure = save(file);
  CHECK_THAT(inputs()->weather(0).pressure->front(), WithinAbs(-1325, 1e-9));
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
  settings.forcing.weather.tau_x = FieldSpec{FormulaField{"t"}, SmoothSpec{}};
  CHECK(inputs()->weather(21).tau_x->back() == 42);
  CHECK(inputs()->depth()->back() == 10);  // the minimum depth applies afterwards
}

TEST_CASE_METHOD(Region, "Outside values are evaluated beside open sides alone") {
  use_plane(10, 8, 1);
  settings.boundaries.east = settings.boundaries.south = Side::open;
  settings.boundaries.sponge_width_cells = 2;
  settings.boundaries.outside.eta1 = formula("x + t");
  CHECK(inputs()->outside_varies());
  CHECK(error(inputs()->outside(5).eta1, [](double x, double y) { return x > 7 || y < 3 ? x + 5 : 0; }) == 0);
}

TEST_CASE_METHOD(Region, "Shallow water is deepened, and lakes are drained on request") {
  use_plane(10, 3, 1);
  settings.bathymetry.depth = formula("x < 2 || x > 7 ? 4 : (x > 3 && x < 7 && x != 6.5 ? 50 : -1)");
  const auto first_row = [&] {
    const SharedField depth = inputs()->depth();
    return Numbers(depth->begin(), depth->begin() + 10);
  };
  CHECK(first_row() == Numbers{10, 10, 0, 50, 50, 50, 0, 10, 10, 10});
  CHECK(inputs()->deepened_cells() == 15);
  settings.bathymetry.keep_lakes = false;
  CHECK(first_row() == Numbers{0, 0, 0, 50, 50, 50, 0, 0, 0, 0});
  settings.boundaries.west = settings.boundaries.east = Side::periodic;
  CHECK(first_row() == Numbers{10, 10, 0, 0, 0, 0, 0, 10, 10, 10});
  CHECK_THAT(reporter.notes, mentions("9 cells"));
  settings.bathymetry.depth = FieldSpec{-4000.0, {}};
  CHECK_THAT(refusal(), mentions("no water") && mentions("bathymetry.elevation"));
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
  settings.forcing.weather = {formula("a * lat"), formula("b * lat"), save(file), {}, {}};
  InputLibrary shared = library();
  const auto member = [&](double b) {
    settings.parameters = {{"a", 1}, {"b", b}};
    return shared.inputs_for(settings);
  };
  auto first = member(1);
  const auto second = member(2);
  CHECK(first->depth() == second->depth());
  CHECK(first->weather(0).tau_x == second->weather(600).tau_x);
  CHECK(first->weather(600).wind_u == second->weather(600).wind_u);
  CHECK(second->weather(0).tau_y->front() == 2 * first->weather(0).tau_y->front());
  const std::weak_ptr<const Field> own = first->weather(0).tau_y;
  first.reset();
  CHECK(own.expired());

  settings.layers.upper_thickness_m = settings.bathymetry.min_depth_m = 20;
  settings.forcing.weather.wind_u = FieldSpec{file_of(settings.forcing.weather.wind_u), SmoothSpec{}};
  remove(file_of(settings.forcing.weather.wind_u).path);  // opening it again would fail
  CHECK_THAT(member(3)->weather(day_s).wind_u->front(), WithinRel(2.0, 1e-12));
  CHECK(std::ranges::count(reporter.notes, '\n') == 1);
}

}  // namespace swsim::test
