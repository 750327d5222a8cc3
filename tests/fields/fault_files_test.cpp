// Published slip models, and tables of faults as people type them.
#include "sim/config/config.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/grid.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::test {
namespace {

EarthquakeSettings earthquake_from(const std::string& text) {
  const ScratchFolder folder;
  folder.write("model", text);
  return parse_config(
             "grid: {lon: [0, 9], lat: [-4, 4], resolution: 1}\nbathymetry: {depth: 4000}\ntime: {duration: "
             "1}\n"
             "earthquake: {faults: {file: model}}",
             folder / "a.yaml")
      .earthquake.value();
}

const std::vector<Fault> two_segments{{{4, 1}, 20e3, 10, 15, 90, 2, 30e3, 20e3},
                                      {{5, 2}, 25e3, 40, 25, 90, 0.5, 10e3, 5e3}};

}  // namespace

TEST_CASE("a USGS model gives centres, slips in centimetres, and sizes for each segment") {
  const std::string headings =
      "#Lon.  Lat.  Depth\n 3.9 0.9 17\n 4.1 1.1 23\n#Lat. Lon. depth slip rake strike dip t_rup t_ris t_fal "
      "mo\n";
  const EarthquakeSettings earthquake = earthquake_from(
      "#Total number of fault_segments= 2\n#Fault_segment = 1 nx(Along-strike)= 1 Dx= 30.00km ny(downdip)= 1 "
      "Dy= 20.00km\n" +
      headings +
      " 1 4 20 200 90 10 15 3.5 4 4 1e27\n #Fault_segment = 2 nx(Along-strike)= 1 Dx = 10km ny(downdip)= 1 "
      "Dy = 5km\n" +
      headings + " 2 5 25 50 90 40 25 9 4 4 1e26\n");
  CHECK(earthquake.faults == two_segments);
  CHECK((earthquake.point == FaultPoint::centroid && earthquake.had_rupture_times));
}

TEST_CASE("a SRCMOD model gives the point that it says, and angles for each segment") {
  const std::string headings = "%\tLAT\tLON\tX==EW\tY==NS\tZ\tSLIP\n% -----\n";
  const std::string text =
      "% Mech : STRK = 20  DIP = 18  RAKE = 90  Htop = 20 km\n% Invs : Dx = 30.0 km  Dz = 20.0 km\n"
      "% Coordinates are given for top-center of each subfault\n% SEGMENT # 1: STRIKE = 10.0 deg DIP = 15.0 "
      "deg\n" +
      headings + "1 4 0 0 20 2\n% SEGMENT # 2: STRIKE = 40 deg DIP = 25 deg\n% Dx = 10 km Dz = 5 km\n" +
      headings + "2\t5\t111\t111\t25\t0.5\n";
  const EarthquakeSettings earthquake = earthquake_from(text);
  CHECK(earthquake.faults == two_segments);
  CHECK((earthquake.point == FaultPoint::top_centre && !earthquake.had_rupture_times));
  CHECK(earthquake_from(replace_all(text, "top-center", "center")).point == FaultPoint::centroid);
}

TEST_CASE("a SIFT source is moved from its lower edge to its upper") {
  const EarthquakeSettings earthquake = earthquake_from(
      std::string(GENERATE("# ", "")) +
      "Name, Filename/URL, Long(deg), Lat(deg), Slip(m), Strike(deg), Dip(deg), Depth(km), Length(km), "
      "Width(km), Rake(deg)\n"
      "a1, a.nc, 4, 0, 1, 0, 60, 5, 100, 50, 90\nb1, b.nc, 4, 0, 1, 90, 60, 5, 100, 50, 90\n");
  constexpr double across_deg = 25e3 / earth_radius_m / radians_per_degree;
  CHECK((earthquake.point == FaultPoint::top_centre && earthquake.faults.at(0).depth_m == 5e3));
  CHECK_THAT(earthquake.faults.at(0).position.x, WithinAbs(4 - across_deg, 1e-9));
  CHECK_THAT(earthquake.faults.at(1).position.y, WithinAbs(across_deg, 1e-9));
}

TEST_CASE("a fault's unit may stand in a column, and one that is in doubt is refused") {
  const std::string start = "lon,lat,strike,dip,rake,";
  const auto with = [&](const std::string& headings, const std::string& cells) {
    return earthquake_from(start + headings + "\n4,1,10,15,90," + cells).faults.at(0);
  };
  CHECK(with("depth_km,length_km,width_km,slip,slip_unit", "20,30,20,200,cm") == two_segments[0]);
  CHECK(with("depth_km,length,width,slip", "20,30000,20000,2") == two_segments[0]);
  CHECK_THROWS_WITH(with("depth_km,length_km,width_km,slip", "20,30,20,200"), mentions("`slip (cm)`"));
  CHECK_THROWS_WITH(with("depth,length_km,width_km,slip", "20,30,20,2"), mentions("`depth (km)`"));
  CHECK_THROWS_WITH(with("depth_km,length,width,slip", "20,30,20,2"), mentions("`length (km)`"));
  CHECK_THROWS_WITH(with("depth,length,width,slip,units", "20,30,20,2,km"),
                    mentions("'units' may or may not"));
}

}  // namespace swsim::test
