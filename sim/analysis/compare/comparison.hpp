// Sets a run or an ensemble beside observations, gauge by gauge.
#pragma once

#include "sim/analysis/compare/skill.hpp"
#include "sim/analysis/observation_options.hpp"
#include "sim/core/reporter.hpp"
#include "sim/io/results/stored_warnings.hpp"

namespace swsim {

struct ComparisonRequest {
  std::filesystem::path run;  ///< any file of a run, or an ensemble's statistics or folder
  ObservationOptions observed;
  std::string reach{};  ///< how far from a gauge on dry ground to look for water; by default two cells
};

/// Heights are above the observations' datum, and times are in seconds since the start of the run.
struct GaugeComparison {
  Gauge gauge;            ///< with the readings in the period
  std::string source{};   ///< of the modelled values: a station's name, or a map's
  double distance_m = 0;  ///< to the cell of a map, if that is not the gauge's own

  std::vector<double> times_s{};  ///< of the modelled series
  std::vector<Estimate> series_m{};
  std::vector<MatchedValue> readings_m{};  ///< those at times when the model has water there

  MatchedValue peak_m{NAN, {}};
  double observed_peak_time_s = NAN;
  double modelled_peak_time_s = NAN;

  std::map<std::string, MatchedTide> tides{};  ///< by constituent
};

struct Comparison {
  GaugeKind kind = GaugeKind::series;
  std::string title{};  ///< of the run
  Date start{};
  std::size_t members = 1;
  /// Of an ensemble, by the member's number, over the readings or peaks at stations: maps have no members.
  std::map<int, Skill> member_skills{};
  std::vector<GaugeComparison> gauges{};                       ///< not empty
  std::map<std::string, std::vector<std::string>> left_out{};  ///< the names of the others, by the reason
  StoredWarnings run_warnings{};

  /// Over the readings of all gauges.
  Skill series_skill() const;
  Skill peak_skill() const;
  /// In seconds, over the gauges that have both times.
  Skill peak_time_skill() const;
  std::map<std::string, TidalSkill> tidal_skill() const;
};

/// Throws InputError if no gauge can be compared.
Comparison compare_with_gauges(const ComparisonRequest& request, Reporter& reporter);

}  // namespace swsim
