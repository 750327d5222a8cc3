// The reader of each format, and what they share. Each throws InputError. `name` is the file's, for messages.
#pragma once

#include "sim/core/table.hpp"
#include "sim/storms/tracks/track_file.hpp"

namespace swsim::tracks {

bool is_atcf_record(const CsvRecord& record);
std::vector<TrackRow> atcf_rows(CsvReader& records, const std::string& name, const TrackRequest& request);
std::vector<std::string> atcf_techniques(CsvReader& records, const std::string& name,
                                         const std::string& wildcard, std::optional<Date> issued);

bool is_advisory_title(const CsvRecord& record);
std::vector<TrackRow> advisory_rows(std::istream& text, const std::string& name, const TrackRequest& request);

bool is_hurdat_record(const CsvRecord& record);
std::vector<TrackRow> hurdat_rows(CsvReader& records, const std::string& name, const TrackRequest& request);

std::vector<TrackRow> ibtracs_csv_rows(Table& table, const std::string& name, const TrackRequest& request);
std::vector<TrackRow> ibtracs_netcdf_rows(const std::filesystem::path& file, const TrackRequest& request);

std::vector<std::string> plain_csv_headings(bool spherical);
std::vector<TrackRow> plain_csv_rows(Table& table, const std::string& name, const TrackRequest& request);

/// A cell of wind, pressure or radius, with the unit of the agencies (kt, hPa or nmi) if it is a bare number.
std::string with_agency_unit(const std::string& cell, std::size_t column);

/// parse_date, with `origin` leading any message.
Date date_at(const std::string& text, const std::string& origin);

/// The first and the last of the times that are dates. A typo matters only if its storm is chosen.
std::pair<Date, Date> life_of_storm(const std::vector<std::string>& times);

inline bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace swsim::tracks
