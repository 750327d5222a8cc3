// Reads a map of all members, or of all times, a band of rows at a time, so that memory stays bounded.
#pragma once

#include <functional>

#include "sim/analysis/matrix.hpp"
#include "sim/analysis/member_inventory.hpp"

namespace swsim {

/// One file of each member, all of one kind, and the times that they share.
struct MemberFiles {
  std::vector<std::filesystem::path> paths;
  SharedTimes times;
};

MemberFiles snapshot_files(const MemberInventory& inventory);

/// A variable at one of the times that all members share. One with no time axis has no record.
struct MapId {
  std::string name;
  std::optional<std::size_t> record;
};

/// Some rows of a map.
struct Band {
  MapId map;
  RecordRange rows;
  std::size_t map_rows = 0;
  std::size_t width = 0;
  Matrix samples{};  ///< a row for each member or time, and a column for each cell; NaN in gaps

  std::size_t first_cell() const { return rows.first * width; }
  std::size_t map_cells() const { return map_rows * width; }
};

using BandVisitor = std::function<void(Band&)>;

/// The most that the bands in memory take together, unless a single row takes more.
inline constexpr std::size_t band_budget_bytes = 128 << 20;

/// Maps whose bands are needed together.
using MapGroup = std::vector<MapId>;

/// Visits the first rows of each group in turn, then the next rows of each, and so on. A visit has a band for
/// each map of the group that reaches those rows.
void for_each_member_band(const MemberFiles& files, const std::vector<MapGroup>& groups,
                          const std::function<void(std::span<Band>)>& visit,
                          std::size_t budget_bytes = band_budget_bytes);

/// Visits the bands of one map, with some records of one file as the samples.
void for_each_record_band(const OutputReader& file, const std::string& name, RecordRange records,
                          const BandVisitor& visit);

}  // namespace swsim
