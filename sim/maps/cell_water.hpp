// The water levels from which a map of a flood is made.
#pragma once

#include "sim/maps/cell_map.hpp"

namespace swsim {

/// One surface over all cells: a run's, or a quantile or an extreme of an ensemble's.
struct WaterSurface {
  MapField level_m;                  ///< NaN where the cell is dry
  std::optional<MapField> held_m{};  ///< the volume over the cell's area, if it rained and the file tells
  double chance = 0;                 ///< of higher water
};

/// The chance in each cell that the water passes one level. A level of NaN stands for any water at all.
struct LevelChances {
  double level_m;
  MapField chances;
};

/// Of one record. The highest surface comes first. If it is alone, nothing is left to chance.
struct CellWater {
  std::vector<WaterSurface> surfaces;
  std::vector<LevelChances> thresholds{};
};

/// When the ground is first flooded, to the last record before that. It lies only on pixels.
inline constexpr const char* flood_arrival_name = "flood_arrival";

/// A map that can lie on pixels: `flood_arrival`, `flood_depth_max` or `water_depth`, or their extremes,
/// quantiles and chances in an ensemble. The file need not hold it, but only the water levels.
class FloodVariable {
 public:
  /// Absent for any other name.
  static std::optional<Meaning> meaning_of_name(const std::string& name);

  /// The run must outlive this. Throws InputError if the file lacks the levels.
  FloodVariable(const MappedRun& run, const std::string& name);

  /// Throws InputError for a level that does not fit.
  void choose_level(const MapChoice& choice);

  const MapSubject& subject() const { return subject_; }
  bool is_peak() const { return subject_.meaning.is_of("flood_depth_max"); }
  /// Absent unless that is what was asked for. `subject` is then the depth from which it follows.
  const std::optional<MapSubject>& arrival() const { return arrival_; }
  /// The record from which an arrival counts.
  std::size_t first_record_of_peaks() const;

  CellWater read(std::size_t record) const;

 private:
  const char* level_variable() const { return is_peak() ? "eta1_max" : "eta1"; }
  std::optional<CellMap> find(std::string_view source, Statistic statistic) const;
  WaterSurface surface(Statistic statistic, std::size_t record, std::size_t level, double chance) const;
  CellWater all_levels(std::size_t record) const;

  const MappedRun& run_;
  MapSubject subject_;
  std::optional<MapSubject> arrival_;
};

}  // namespace swsim
