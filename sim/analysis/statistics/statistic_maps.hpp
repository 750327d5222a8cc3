// Which statistics each variable of the members gets, and how the file describes them.
#pragma once

#include "sim/analysis/statistics/cell_statistics.hpp"

namespace swsim {

/// The scalar coordinate that the `cell_methods` of statistics refer to.
inline constexpr const char* realization_name = "realization";

inline bool is_bed(std::string_view variable) { return variable == "depth" || variable == "elevation"; }

/// One variable of a statistics file.
struct StatisticMap {
  std::string name;
  Statistic statistic;
  std::vector<double> levels{};  ///< thresholds or probabilities; empty where there is one map a time
};

/// Of a map in `members`, the layout of a member's snapshots. The bed has only its mean.
std::vector<StatisticMap> statistics_of(const FileLayout& members, const FileVariable& source,
                                        const Settings& settings);

/// Adds the variable, and the axis of its levels if the layout lacks it.
void add_statistic_map(FileLayout& layout, const FileVariable& source, const StatisticMap& map);

}  // namespace swsim
