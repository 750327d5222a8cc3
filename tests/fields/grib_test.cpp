// Edition 1 is written here octet by octet, and edition 2 by GDAL's and CDO's tools.
#include "tests/fields/lambert.hpp"

namespace swsim::test {
namespace {

/// Big-endian, with the sign in the first bit.
std::string octets(int count, double value) {
  std::string bytes;
  for (int n = count - 1; n >= 0; --n) {
    bytes +=
        static_cast<char>(std::llround(std::abs(value)) >> 8 * n | (value < 0 && n == count - 1 ? 0x80 : 0));
  }
  return bytes;
}

std::string with_length(const std::string& body) { return octets(3, body.size() + 3) + body; }

/// A field of ECMWF's from 1 January 2000, on Lambert's map. Its values must lie from -64 to 64.
struct Grib1 {
  std::string bytes(double (*value)(Position)) const {
    const Position first = lambert::lon_lat(lambert::first_m.x, lambert::first_m.y);
    std::string product;
    for (const int octet : {128, 98, 1,        255,      128,        parameter, 1, 0, 0,  100, 1, 1, 0,
                            0,   1,  hours[0], hours[1], time_range, 0,         0, 0, 20, 0,   0, 0}) {
      product += octets(1, octet);
    }
    product += octets(6, 0) + octets(6, 0) + octets(1, 1) + octets(8, 0) + octets(1, member) + octets(2, 0);
    const std::string grid = octets(3, 0x00ff03) + octets(2, lambert::columns) + octets(2, lambert::rows) +
                             octets(3, first.y * 1e3) + octets(3, first.x * 1e3) +
                             octets(1, along_grid ? 0x88 : 0x80) + octets(3, -86e3) +
                             octets(3, lambert::spacing_m) + octets(3, lambert::spacing_m) + octets(2, 0x40) +
                             octets(3, 30e3) + octets(3, 30e3) + octets(8, 0);
    // The least value is -64, which is C2400000 in IBM's floating point, and the step is 2^-9.
    std::string data =
        octets(1, 8) + octets(2, -9) + octets(4, 0xc2400000) + octets(1, value != nullptr ? 16 : 0);
    for (int n = 0; value != nullptr && n < lambert::columns * lambert::rows; ++n) {
      const auto [row, column] = std::div(n, lambert::columns);
      data += octets(2, 512 * (64 + value(lambert::lon_lat(lambert::first_m.x + column * lambert::spacing_m,
                                                           lambert::first_m.y + row * lambert::spacing_m))));
    }
    const std::string body = with_length(product) + with_length(grid) + with_length(data + '\0') + "7777";
    return "GRIB" + octets(3, body.size() + 8) + '\1' + body;
  }

  int parameter = 165;  ///< 165 and 166 are the wind, and 180 is the accumulated eastward stress
  std::array<int, 2> hours{};
  int time_range = 0;  ///< 3 is a mean and 4 a sum, between the two hours
  int member = 0;
  bool along_grid = false;
};

double map_u(Position place) { return lambert::east_wind(place).x; }
double map_v(Position place) { return lambert::east_wind(place).y; }

template <int Value>
double uniform(Position /*place*/) {
  return Value;
}

}  // namespace

TEST_CASE_METHOD(Region, "GRIB winds on Lambert's map are turned if their flag says so") {
  const bool along_grid = GENERATE(true, false);
  std::string file = "a bulletin's heading\n";
  for (const int hour : {24, 0}) {
    file += Grib1{165, {hour}, 0, 0, along_grid}.bytes(along_grid ? map_u : uniform<10>);
    file += Grib1{166, {hour}, 0, 0, along_grid}.bytes(along_grid ? map_v : uniform<0>);
  }
  folder.write("w.grb", file);
  settings.fields["forcing.wind_u"] = from("w.grb");
  CHECK_THAT(refusal(), mentions("`variable:` to one of: 10u:0-SFC, 10v:0-SFC"));
  settings.fields["forcing.wind_u"] = from("w.grb", "u10");
  settings.fields["forcing.wind_v"] = from("w.grb", "10V");
  CHECK(lambert::east_wind_error(*this) < 0.003);
  CHECK(reporter.warnings.empty());
  folder.write("w.grb", file.substr(0, file.size() - 100));
  CHECK_THAT(refusal(), mentions("w.grb") && mentions("truncated"));
}

TEST_CASE_METHOD(Region, "GRIB: members, a constant field, and periods that count from one start") {
  settings.time.duration_s = 6 * hour_s;
  folder.write("e.grb", Grib1{165, {}, 0, 7}.bytes(nullptr) + Grib1{165, {}, 0, 3}.bytes(uniform<5>));
  FileField& wind = file_of(settings.fields["forcing.wind_u"] = from("e.grb"));
  CHECK_THAT(refusal(), mentions("2 ensemble members"));
  wind.member = 0;
  CHECK_THAT(value("forcing.wind_u"), about(5));
  wind.member = 1;
  CHECK_THAT(value("forcing.wind_u"), about(-64));

  folder.write("mean.grb", Grib1{165, {0, 3}, 3}.bytes(uniform<2>) + Grib1{165, {0, 6}, 3}.bytes(uniform<5>));
  settings.fields["forcing.wind_u"] = from("mean.grb");
  CHECK_THAT(value("forcing.wind_u", 4.5 * hour_s), about(8));
  folder.write("sum_3.grb", Grib1{180, {0, 3}, 4}.bytes(uniform<27>));
  folder.write("sum_6.grb", Grib1{180, {0, 6}, 4}.bytes(uniform<54>));
  settings.fields["forcing.tau_x"] = from("sum_?.grb");
  CHECK_THAT(value("forcing.tau_x", 4.5 * hour_s), about(0.0025));
}

TEST_CASE_METHOD(Region, "GRIB 2 on Lambert's map, in JPEG 2000, with its own flag for vectors") {
  for (const int component : {2, 3}) {
    folder.write("one.grb", Grib1{}.bytes(component == 2 ? map_u : map_v));
    run(fmt::format(
        "gdal_translate -of GRIB -co DATA_ENCODING=JPEG2000 -co NBITS=16 -co DISCIPLINE=0 -co PDS_PDTN=0 "
        "-co 'PDS_TEMPLATE_ASSEMBLED_VALUES=2 {0} 2 0 96 0 0 1 0 103 0 10 255 0 0' one.grb {0}.grb2",
        component));
  }
  std::string file;
  for (const char* name : {"2.grb2", "3.grb2"}) {
    std::string message = contents_of(folder / name);
    const std::size_t grid_section = message.find(octets(4, 81) + '\3');
    message.at(grid_section + 46) |= 8;
    file += message;
  }
  folder.write("w.grb2", file);
  settings.fields["forcing.wind_u"] = from("w.grb2", "UGRD");
  settings.fields["forcing.wind_v"] = from("w.grb2", "v10");
  CHECK(lambert::east_wind_error(*this) < 0.01);
}

TEST_CASE_METHOD(Region, "The rows of a Gaussian GRIB grid lie at their latitudes") {
  run("cdo -f " + GENERATE(as<std::string>(), "grb -setparam,165.128", "grb2 -setparam,2.2.0") +
      " -settaxis,2000-01-01,00:00:00 -expr,'u=clat(const)' -const,0,n32 g.grb");
  settings.fields["forcing.wind_u"] = from("g.grb");
  CHECK(error(inputs()->field("forcing.wind_u"), [](double, double lat) { return lat; }) < 0.03);
}

}  // namespace swsim::test
