// What a column's heading says, however it was typed.
#pragma once

#include <string>
#include <vector>

namespace swsim {

struct Heading {
  std::string name{};                ///< as heading_name gives it
  std::string stem{};                ///< the same without its unit, datum or zone
  std::vector<std::string> words{};  ///< outside any bracket, in lower case
  std::string unit{};                ///< or whatever else stands in its brackets
  std::string datum{};
  std::string zone{};  ///< of a heading for times, as in "time_cdt" or "Local time"
};

/// The letters before any bracket, in lower case, so that "Max Wind (kt)" matches max_wind. "Longitude" and
/// "latitude" become lon and lat.
std::string heading_name(std::string_view text);

/// Reads "Water Level (ft NAVD88)", "peak_m_navd88" or "Date & UTC Time". `below` is the cell in a row of
/// units, if the table has one.
Heading read_heading(const std::string& text, const std::string& below = "");

struct UnitAndDatum {
  std::string unit;  ///< all of the text, if it is not understood
  std::string datum{};
};

/// Parts "ft NAVD88", "metres above chart datum" or "MLLW, ft".
UnitAndDatum split_unit_and_datum(std::string_view text);

/// The runs of letters and digits, in lower case.
std::vector<std::string> words_in(std::string_view text);

/// Whether a word in lower case names a time zone, or local time.
bool is_zone_word(const std::string& word);

}  // namespace swsim
