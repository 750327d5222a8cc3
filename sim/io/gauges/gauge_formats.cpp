// NOAA CO-OPS, ERDDAP and Copernicus write plain headings, and need no entry here.
#include "sim/io/gauges/gauges.hpp"

namespace swsim {

const std::vector<TableFormat>& gauge_formats() {
  static const std::vector<TableFormat> formats{
      {.name = "GESLA",
       .mark = R"(^#\s*COLUMN 1\s+Date)",
       .headings = {"date", "time", "water_level (m)", "value_qc", "use_flag"},
       .statements = {{"station", R"(^#\s*SITE NAME\s+(.*\S))"},
                      {"lat", R"(^#\s*LATITUDE\s+(\S+))"},
                      {"lon", R"(^#\s*LONGITUDE\s+(\S+))"},
                      {"time_zone", R"(^#\s*TIME ZONE HOURS\s+(\S+))"},
                      {"missing_value", R"(^#\s*NULL VALUE\s+(\S+))"},
                      {"datum", R"(^#\s*DATUM INFORMATION\s+(.*\S))"}}},
      {.name = "DART",
       .mark = R"(^#?\s*Y+\s+MM\s+DD\s+hh\s+mm\s+ss\s+T\s+HEIGHT)",
       .headings = {"year", "month", "day", "hour", "minute", "second", "sampling", "water_level (m)"}},
      {.name = "BODC",
       .mark = R"(^Cycle\s+Date\s+Time\s+ASLV)",
       .headings = {"cycle", "date", "time", "water_level (m)"},
       .statements = {{"station", R"(^Site:\s+(.*\S))"},
                      {"lat", R"(^Latitude:\s+(\S+))"},
                      {"lon", R"(^Longitude:\s+(\S+))"},
                      {"datum", R"(^Datum information:\s+(?:The data refer to )?(.*\S))"}},
       .skipped = "^[a-z]{3}"},  // the next year's preamble, in files that were joined
      {.name = "UHSLC",
       .mark = R"(^"?(1[89]|20)\d\d([\s",;]+\d\d?){3}[\s",;]+-?\d+[\s",;]*$)",
       .headings = {"year", "month", "day", "hour", "water_level (mm)"}},
      {.name = "MEDS",
       .mark = R"(^"?SLEV=Observed)",
       .statements = {{"station", R"(^"?Station.Name[\s",;]+([^",;\t]+))"},
                      {"station_id", R"(^"?Station.Number\W+(\w+))"},
                      {"lat", R"(^"?Latitude.Decimal.Degrees\W+(\d+([.,]\d+)?))"},
                      {"lon", R"(^"?Longitude.Decimal.Degrees\W+(\d+([.,]\d+)?))", "$1 W"}}},
      {.name = "BoM",  // its last heading is the station's name
       .mark = R"(^\W*Date & UTC Time\W+Sea Level)",
       .statements = {{"station", R"(Date & UTC Time.*(?:Residuals|Speed)[",;\t]+([^",;\t]+)["\s]*$)"}}},
  };
  return formats;
}

}  // namespace swsim
