#include "sim/core/table.hpp"

#include <sstream>

#include "sim/core/table_times.hpp"
#include "sim/core/text_file.hpp"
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
  CHECK(TimeColumns(table).read(first).date == parse_date("2008-09-10 06:00"));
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

TEST_CASE("a unit may have a datum beside it, or a column of its own") {
  const std::string file =
      GENERATE("station,Water Level (ft NAVD88)\na,10", "station,water_level [feet above chart datum]\na,10",
               "station,\"Water level (MLLW, ft)\"\na,10", "station,water_level_navd88_ft\na,10",
               "station,Water level in feet\na,10", "station,water_level (NAVD88) (ft)\na,10",
               "station,water_level (centimetres)\na,304.8", "station,water_level,unit_of_measure\na,10,ft",
               "station,wind,wind_unit,water_level,water_level_unit\na,3,kt,120,inches",
               "# Units: feet\nstation,water_level\na,10", "station   water_level (ft MSL)\n a \t 10");
  CAPTURE(file);
  std::istringstream text(file);
  Table table(text, "gauges.csv", gauge_headings);
  const auto level = table.with_unit_column(table.require({"water_level"}), true);
  CHECK_THAT(table.quantity(table.next_row().value(), level, Dimension::length).value(),
             WithinAbs(3.048, 1e-12));
}

TEST_CASE("other cells tell a decimal mark from a separator of thousands") {
  const auto first_level = [](const std::string& rows) {
    std::istringstream text(rows);
    Table table(text, "gauges.csv", gauge_headings);
    return table.quantity(table.next_row().value(), table.require({"water_level"}), Dimension::length);
  };
  CHECK(first_level("station;water_level\na;2.000\nb;0.5") == 2);
  CHECK(first_level("station\twater_level\na\t2,000\nb\t0,5") == 2);
  for (const std::string number : {"1,200.5", "1.200,5", "1 200,5"}) {
    CHECK(first_level("station;water_level\na;" + number) == 1200.5);
  }
  CHECK_THROWS_WITH(first_level("station;water_level\na;2.000\nb;0,5"), mentions("may separate thousands"));
  CHECK_THROWS_WITH(first_level("station;water_level\na;2,000\nb;0.5"), mentions("may separate thousands"));
}

TEST_CASE("one accent does not make UTF-8 another encoding, nor the reverse") {
  const std::string prose =
      "# the level of the sea at the station in the bay, and of the tide that is in it: ";
  CHECK(decode_text(prose + "è", "a") == prose + "è\n");
  CHECK(decode_text("1,2,\xe8\x80", "a") == "1,2,è€\n");
  CHECK(decode_text("", "a") == "\n");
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
