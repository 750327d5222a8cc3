// Which statistics each variable of the members gets, and how the file describes them.
#pragma once

#include "sim/analysis/statistics/cell_statistics.hpp"
#include "sim/io/output/cf_layout.hpp"

namespace swsim {

/// The scalar coordinate that the `cell_methods` of statistics refer to.
inline constexpr const char* realization_name = "realization";

inline bool is_bed(std::string_view variable) { return variable == "depth" || variable == "elevation"; }

/// Of the many quantiles of a peak, from which the chances on the relief's pixels follow.
inline std::string fine_quantiles_name(std::string_view source) {
  return std::string(source) + "_fine_quantile";
}

/// One variable of a statistics file.
struct StatisticMap {
  std::string name;
  Statistic statistic;
  std::vector<double> levels{};  ///< thresholds or probabilities; empty where there is one map a time
  double film_m = 0;             ///< of a probability: no deeper water counts
};

/// Among the variables of a member's snapshots, means or tidal constants.
inline bool is_member_map(const FileVariable& variable) {
  return variable.dimensions.size() >= 2 && variable.name != time_bounds_name;
}

/// Those that `output.statistics` asks for, of a map in `members`, the layout of a member's file. The bed
/// has only its mean.
std::vector<StatisticMap> statistics_of(const FileLayout& members, const FileVariable& source,
                                        const Settings& settings);

/// What the samples of a variable must keep to give these maps.
SampleKind sample_kind(const FileVariable& source, const std::vector<StatisticMap>& maps);

/// The layout of a member's snapshots, means or tidal constants, by its suffix. It has no stations.
FileLayout member_map_layout(const Settings& settings, const std::string& suffix);
/// The suffixes of those that a member has.
std::vector<std::string> map_suffixes(const Settings& settings);

/// Throws InputError if `output.statistics` names a map that the ensemble cannot have.
void require_known_statistics(const Settings& settings);

/// Adds the variable, and the axis of its levels if the layout lacks it.
void add_statistic_map(FileLayout& layout, const FileVariable& source, const StatisticMap& map);

}  // namespace swsim
