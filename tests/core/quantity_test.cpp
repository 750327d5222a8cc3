#include "sim/core/quantity.hpp"

#include <bit>
#include <cmath>
#include <random>

#include "tests/support/catch.hpp"

using namespace swsim;

TEST_CASE("numbers are read as people type them") {
  const auto [text, value] = GENERATE(table<std::string, double>({{"1d-4", 1e-4},
                                                                  {"1D+2", 100},
                                                                  {"1_000", 1000},
                                                                  {"−2.5e−3", -2.5e-3},
                                                                  {"010", 10},
                                                                  {"+.5", 0.5},
                                                                  {"5.", 5},
                                                                  {" 7\u00a0", 7},
                                                                  {"1/8", 0.125}}));
  CHECK(parse_quantity(text, Dimension::none) == value);
}

TEST_CASE("units convert to SI, in any case and spacing") {
  CHECK(parse_quantity("10km", Dimension::length) == 1e4);
  CHECK(parse_quantity("10 KM", Dimension::length) == 1e4);
  CHECK(parse_quantity("50\u202fnmi", Dimension::length) == 92600);
  CHECK(parse_quantity("4d", Dimension::time) == 345600);
  CHECK(parse_quantity("1 year", Dimension::time) == 31536000);
  CHECK(parse_quantity("951 MB", Dimension::pressure) == 95100);
  CHECK(parse_quantity("3 m s**-1", Dimension::speed) == 3);
  CHECK_THAT(parse_quantity("90 kt", Dimension::speed), WithinRel(46.3, 1e-15));
  CHECK_THAT(parse_quantity("6 arcmin", Dimension::angle), WithinRel(0.1, 1e-15));
}

TEST_CASE("a bad quantity is refused with its cure") {
  const auto [text, cure] = GENERATE(table<std::string, std::string>({{"2,5 km", "with a point"},
                                                                      {"1,000", "no separator"},
                                                                      {"1 000", "unknown unit"},
                                                                      {"3 h", "is a time; give a length"},
                                                                      {"3 furlongs", "m, km"},
                                                                      {".nan", "not a finite"},
                                                                      {"inf", "not a finite"},
                                                                      {"1e999", "not a finite"},
                                                                      {"", "not a finite"},
                                                                      {"0x10", "unknown unit"},
                                                                      {"1e308 km", "too large"},
                                                                      {"1/0", "too large"}}));
  CHECK_THROWS_WITH(parse_quantity(text, Dimension::length), mentions(cure));
}

TEST_CASE("exact quantities are short, and read back to the same bits") {
  CHECK(exact_quantity(21600, Dimension::time) == "6 h");
  CHECK(exact_quantity(0.1, Dimension::length) == "0.1 m");
  CHECK(exact_quantity(parse_quantity("95 kt", Dimension::speed), Dimension::speed) == "95 kt");
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto dimension = static_cast<Dimension>(trial % 6);
    const auto value = std::bit_cast<double>(random());
    if (std::isfinite(value)) {
      REQUIRE(parse_quantity(exact_quantity(value, dimension), dimension) == value);
    }
  }
}

TEST_CASE("quantities are shown in a unit that suits their size") {
  CHECK(format_quantity(11.84, Dimension::time) == "11.8 s");
  CHECK(format_quantity(102 * 3600, Dimension::time) == "4.25 days");
  CHECK(format_quantity(-35e3, Dimension::length) == "-35 km");
  CHECK(format_quantity(101325, Dimension::pressure) == "1013 hPa");
  CHECK(format_bytes(1.25e9) == "1.25 GB");
  CHECK(format_bytes(999'999) == "1 MB");
}
