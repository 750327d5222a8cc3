#include "sim/core/dates.hpp"

#include "tests/support/catch.hpp"

using namespace swsim;

TEST_CASE("every spelling of a date gives the same instant") {
  const std::string text =
      GENERATE("2008-09-10T18:00:00", "2008-09-10 18:00", "2008-9-10t18z", "2008091018", "20080910T180000Z",
               "2008/09/10 18:00:00.000 UTC", "2008-09-10T13:00-05:00", "2008-09-11 00:30 +0630",
               "10 Sep 2008 18:00", "10-SEP-2008 18:00", "September 10, 2008 6:00 PM", "10.09.2008 18:00",
               "10. Sept. 2008, 6pm", "2008-09-10 13:00 CDT", "10SEP2008 18:00", "2008 09 10 18");
  CAPTURE(text);
  CHECK(parse_date(text).time_since_epoch().count() == 1221069600);
}

TEST_CASE("dates are written in one form, over the whole calendar") {
  const std::string text = GENERATE("0001-01-01T00:00:00", "1969-12-31T23:59:59", "2000-02-29T12:00:01");
  CHECK(format_date(parse_date(text)) == text);
}

TEST_CASE("what is not a date is refused") {
  const std::string text =
      GENERATE("", "2008", "2008-09", "1900-02-29", "2008-13-01", "2008-09-10 25:00", "2008-09-10 06:61",
               "2008-09-10 06:00:00.5", "2008-09-10 06:00 XDT", "2008-09-10-06", "10 Sep 08", "2008111",
               "2008-09-10 06:30.5", "2008-09-10 123", "9999-12-31 24:00");
  CAPTURE(text);
  CHECK_THROWS_WITH(parse_date(text), mentions("is not a date"));
}

TEST_CASE("a date that could be read two ways is refused") {
  CHECK_THROWS_WITH(parse_date("9/10/2008"), mentions("which part is the month"));
}
