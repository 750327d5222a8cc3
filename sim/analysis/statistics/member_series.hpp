// The part of a statistics file that lists the members one by one: their values and their time series.
#pragma once

#include "sim/analysis/statistics/member_update.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

/// The series have times of their own.
inline constexpr const char* series_time_name = "series_time";
/// Each member's highest water at each station.
inline constexpr const char* station_peaks_name = "station_eta1_max";

/// Adds `member`, and each varied key as a coordinate along it. Returns the names of those, between spaces.
/// `update` may be null, here and below.
std::string add_member_axis(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout);
/// Writes the varied keys that hold file names. The numbers went with the layout.
void write_member_labels(const MemberInventory& inventory, OutputWriter& file);
/// Reads both kinds back, for each member of the file.
std::vector<FileAttributes> read_varied_values(const OutputReader& file, const EnsembleSettings& ensemble);

/// Turns the layout of one member's series into that of all members', which has their peaks too. `varied` is
/// what add_member_axis() returned.
FileLayout series_by_member(FileLayout series, const std::string& varied, const Field& times_s);

/// With the member axis.
void add_member_series_layout(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout);
/// Fills the variables that it added.
void write_member_series(const MemberInventory& inventory, MemberUpdate* update, const FileLayout& layout,
                         OutputWriter& file);

/// A row for each member, with NaN in gaps, at the times that all members have.
Matrix read_member_series(const MemberInventory& inventory, const std::string& name);

std::filesystem::path series_file_of(const MemberInventory& inventory, int number);

}  // namespace swsim
