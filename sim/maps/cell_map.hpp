// A map of a result file, on the cells of its run.
#pragma once

#include "sim/io/results/meaning.hpp"
#include "sim/io/results/stored_map.hpp"
#include "sim/io/results/time_axis.hpp"
#include "sim/maps/map_choice.hpp"

namespace swsim {

/// A result file, and what it tells of its run. Other tools may have dropped any part of that.
struct MappedRun {
  explicit MappedRun(const std::filesystem::path& path);

  OutputReader file;
  std::optional<Settings> settings;
  std::optional<MapField> depth_m;   ///< at rest, and 0 on land
  std::optional<MapField> ground_m;  ///< the level at which each cell begins to fill
};

/// What the values of a map are.
struct MapSubject {
  /// Rather than a spread, a chance or a pattern.
  bool is_value() const {
    return meaning.statistic < Statistic::exceedance && meaning.statistic != Statistic::standard_deviation;
  }
  bool is_chance() const {
    return meaning.statistic == Statistic::exceedance || meaning.statistic == Statistic::probability;
  }
  bool is_phase() const {
    return (units == "degree" || units == "degrees") && meaning.statistic != Statistic::standard_deviation;
  }

  std::string name;
  std::string long_name;
  std::string units;
  Meaning meaning;
  std::optional<TimeAxis> times{};  ///< absent for a field that does not vary, such as the depth
  std::string level_name{};         ///< "threshold", "quantile" or "mode"; empty if it has no levels
  double level = 0;
};

/// Sets the subject's level to the one that the choice gives, and returns whether it gives one. Throws
/// InputError for an option that does not fit the subject.
bool take_chosen_level(MapSubject& subject, bool has_levels, const MapChoice& choice);

/// Rain wets all land with a film, which counts as dry here. The run must outlive this.
class CellMap {
 public:
  /// The choice picks the threshold, quantile or mode; the default is the first.
  CellMap(const MappedRun& run, const std::string& name, const MapChoice& choice = {});

  const MapSubject& subject() const { return subject_; }
  const StoredMap& stored() const { return map_; }
  const std::vector<double>& levels() const { return levels_; }

  MapField read(std::size_t record) const { return read(record, level_); }
  MapField read(std::size_t record, std::size_t level) const;

 private:
  const MappedRun& run_;
  StoredMap map_;
  MapSubject subject_;
  std::vector<double> levels_;
  std::size_t level_ = 0;
};

/// Whether two values stand for one threshold or quantile, which a file may hold in single precision.
inline bool is_same_level(double one, double other) { return std::abs(one - other) <= 1e-6 * std::abs(one); }

bool has_same_cells(const CellAxis& one, const CellAxis& other, bool is_longitude = false);

}  // namespace swsim
