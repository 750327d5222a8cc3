// The part of a statistics file that lists the members one by one: their values and their time series.
#pragma once

#include "sim/analysis/statistics/member_update.hpp"
#include "sim/io/output/slice_writer.hpp"

namespace swsim {

/// Adds `member`, and each varied key as a coordinate along it. Returns the names of those, between spaces.
/// `update` may be null, here and below.
std::string add_member_axis(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout);
/// Writes the varied keys that hold file names. The numbers went with the layout.
void write_member_labels(const MemberInventory& inventory, SliceWriter& file);

/// With the member axis.
void add_member_series_layout(const MemberInventory& inventory, MemberUpdate* update, FileLayout& layout);
/// Copies the series into the staged version of `statistics_file`.
void write_member_series(const MemberInventory& inventory, MemberUpdate* update,
                         const std::filesystem::path& statistics_file);

/// A row for each member, with NaN in gaps, at the times that all members have.
Matrix read_member_series(const MemberInventory& inventory, const std::string& name);

std::filesystem::path series_file_of(const MemberInventory& inventory, int number);

}  // namespace swsim
