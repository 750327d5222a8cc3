#include "sim/core/table.hpp"

#include <sstream>

#include "sim/core/typed_text.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;

namespace {

const std::vector<std::string> gauge_headings{"station", "time", "water_level"};

}  // namespace

TEST_CASE("a table gives its cells by heading, with their units and lines") {
  std::istringstream text(
      "Gauges of the bay\n\nWater Level [cm];Station;Time (UTC-5)\n"
      "12,5;\"Pier 21;\n\"\"east\"\"\";2008-09-10 01:00\n;;\n# a comment\nNA;Eagle Point;\n");
  Table table(text, "gauges.csv", gauge_headings);
  const auto level = table.require({"height", "water_level"});
  const CsvRecord first = table.next_row().value();
  CHECK(first.line == 4);
  CHECK(first.cell(table.require({"station"}).index) == "Pier 21;\n\"east\"");
  CHECK(table.quantity(first, level, Dimension::length) == 0.125);
  CHECK(table.date(first, table.require({"time"})) == parse_date("2008-09-10 06:00"));
  const CsvRecord second = table.next_row().value();
  CHECK(table.origin(second) == "gauges.csv:8");
  CHECK_FALSE(table.quantity(second, level, Dimension::length));
  CHECK_FALSE(table.next_row());
}

TEST_CASE("a unit may be a word of the heading") {
  std::istringstream text("lon_deg_east,lat_deg_south,water_level_cm_msl,speed_m_s\n-90,20,150,3\n");
  Table table(text, "gauges.csv", {"lon", "water_level"});
  const auto row = table.next_row().value();
  CHECK(table.quantity(row, table.require({"lon"}), Dimension::angle) == -90);
  CHECK(table.quantity(row, table.require({"water_level"}), Dimension::length) == 1.5);
  CHECK(table.quantity(row, table.require({"water_level_cm_msl"}), Dimension::length) == 1.5);
  CHECK(table.quantity(row, table.require({"speed"}), Dimension::speed) == 3);
  CHECK_THROWS_WITH(table.quantity(row, table.require({"lat"}), Dimension::angle), mentions("unknown unit"));
}

TEST_CASE("a comment is skipped, but not a row that merely begins with its sign") {
  std::istringstream text("station,water_level\n#Bay,1\n#N/A,2\n# note, with a comma\n#1 Pier,3\n######\n");
  Table table(text, "gauges.csv", gauge_headings);
  CHECK(table.next_row().value().cell(0) == "#N/A");
  CHECK(table.next_row().value().cell(0) == "#1 Pier");
  CHECK_FALSE(table.next_row().has_value());
}

TEST_CASE("a table's faults name the line") {
  std::istringstream text("station,water_level\n,ft\na,high\nb,1,5\n\"c,2\n");
  Table table(text, "gauges.csv", gauge_headings);
  const auto level = table.require({"water_level"});
  CHECK(level.unit == "ft");
  CHECK_THROWS_WITH(table.require({"time"}), mentions("gauges.csv:1: no column is headed time"));
  CHECK_THROWS_WITH(table.quantity(table.next_row().value(), level, Dimension::length),
                    mentions("gauges.csv:3, water_level: 'high'"));
  CHECK_THROWS_WITH(table.next_row(), mentions("gauges.csv:4: more cells"));
  CHECK_THROWS_WITH(table.next_row(), mentions("gauges.csv:5: a quote is not closed"));
}

TEST_CASE("control characters are spelt out, and other text is kept") {
  CHECK(printable("\x9b"
                  "31m") == "\\x9b31m");
  CHECK(printable("a\x1b[31m\r\x7f\u009b\nß 5°") == "a\\x1b[31m\\x0d\\x7f\\x9b\nß 5°");
}
