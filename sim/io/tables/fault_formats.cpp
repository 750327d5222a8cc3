#include "sim/io/tables/fault_formats.hpp"

namespace swsim {

const std::vector<TableFormat>& fault_formats() {
  static const std::vector<TableFormat> formats{
      {.name = "USGS",
       .mark = R"(^#\s*Lat\.?\s+Lon\.?\s+depth\s+slip\s+rake\s+strike\s+dip)",
       .headings = {"lat", "lon", "depth (km)", "slip (cm)"},
       .statements = {{"length (km)", R"(Dx\s*=\s*([\d.]+))"}, {"width (km)", R"(Dy\s*=\s*([\d.]+))"}},
       .skipped = R"(^\S+ \S+ \S+$)"},  // the corners of a segment
      {.name = "SRCMOD",                // in which 999 is unknown
       .mark = R"(^%\s*LAT\s+LON\s+X\S*\s+Y\S*\s+Z\s+SLIP)",
       .headings = {"lat", "lon", "east", "north", "depth (km)", "slip (m)"},
       .statements = {{"stated_point", R"(given for (?:the )?(top|cent))"},
                      {"length (km)", R"(\bDx\s*=\s*(?!999)([\d.]+))"},
                      {"width (km)", R"(\bDz\s*=\s*(?!999)([\d.]+))"},
                      {"strike", R"(\bSTRI?KE?\s*=\s*(\S+))"},
                      {"dip", R"(\bDIP\s*=\s*(\S+))"},
                      {"rake", R"(\bRAKE\s*=\s*(\S+))"}}},
      {.name = "SIFT",
       .mark = R"(Filename/URL|Long\(deg\).*Lat\(deg\).*Slip\(m\).*Strike\(deg\).*Dip\(deg\).*Depth\(km\))"},
  };
  return formats;
}

}  // namespace swsim
