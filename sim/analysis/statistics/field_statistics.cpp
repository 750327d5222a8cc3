#include "sim/analysis/statistics/field_statistics.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/analysis/statistics/statistic_maps.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/results/unpacked_layout.hpp"

namespace swsim {
namespace {

bool is_member_map(const FileVariable& variable) {
  return variable.dimensions.size() >= 2 && variable.name != time_bounds_name;
}

/// Moves each phase by whole turns, to within half a turn of their mean direction.
void unwrap(std::vector<double>& phases_deg) {
  std::complex<double> sum;
  for (const double phase_deg : phases_deg) {
    sum += std::isnan(phase_deg) ? 0 : std::polar(1.0, phase_deg * radians_per_degree);
  }
  const double middle_deg = std::arg(sum) / radians_per_degree;
  for (double& phase_deg : phases_deg) {
    phase_deg = middle_deg + std::remainder(phase_deg - middle_deg, 360.0);
  }
}

/// The statistics of one map of the members, filled in band by band.
class MapStatistics {
 public:
  MapStatistics(std::vector<StatisticMap> maps, const Band& first)
      : maps_(std::move(maps)),
        cells_(first.map_cells()),
        traits_(traits_of(first.map.name)),
        gaps_began_wet_(first.map.name == "flood_depth_max"),
        has_values_(first.map.name == "arrival_time") {
    for (const auto& map : maps_) {
      results_.emplace_back(cells_ * std::max<std::size_t>(map.levels.size(), 1));
    }
  }

  void add(const Band& band) {
    has_values_ = has_values_ ||
                  !std::ranges::all_of(band.samples.values, [](double value) { return std::isnan(value); });
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, band.samples.columns, 256),
                      [&](const auto& columns) {
                        std::vector<double> values(band.samples.rows);
                        CellSample sample;
                        for (std::size_t column = columns.begin(); column < columns.end(); ++column) {
                          for (std::size_t member = 0; member < values.size(); ++member) {
                            values[member] = band.samples(member, column);
                          }
                          if (traits_.phase) {
                            unwrap(values);
                          }
                          sample.assign(values);
                          add_cell(band.first_cell() + column, values, sample);
                        }
                      });
  }

  void write(OutputWriter& file, std::size_t record) {
    for (std::size_t n = 0; n < maps_.size(); ++n) {
      if (!has_values_) {  // as in the records from before the variable was added to the run
        std::ranges::fill(results_[n], fill_value);
      }
      file.write(maps_[n].name, std::span(results_[n]), record);
    }
  }

 private:
  void add_cell(std::size_t cell, const std::vector<double>& values, CellSample& sample) {
    for (std::size_t n = 0; n < maps_.size(); ++n) {
      const auto& [name, statistic, levels] = maps_[n];
      for (std::size_t level = 0; level * cells_ < results_[n].size(); ++level) {
        const double result = statistic == Statistic::probability
                                  ? wet_share(values)
                                  : evaluate(sample, statistic, levels.empty() ? 0 : levels[level]);
        results_[n][level * cells_ + cell] = std::isnan(result) ? fill_value : result;
      }
    }
  }

  double evaluate(CellSample& sample, Statistic statistic, double level) const {
    switch (statistic) {
      case Statistic::standard_deviation:
        return sample.standard_deviation();
      case Statistic::minimum:
        return sample.minimum();
      case Statistic::maximum:
        return sample.maximum();
      case Statistic::quantile:
        return sample.quantile(level, traits_.gap_rank);
      case Statistic::exceedance:
        return sample.share_above(level);
      default:
        return traits_.phase ? std::fmod(sample.mean() + 360, 360) : sample.mean();
    }
  }

  /// A dry cell has no height, and a depth of 0.
  double wet_share(const std::vector<double>& values) const {
    const auto is_wet = [&](double value) {
      return std::isnan(value) ? gaps_began_wet_ : traits_.surface_height || value > 0;
    };
    return static_cast<double>(std::ranges::count_if(values, is_wet)) / values.size();
  }

  std::vector<StatisticMap> maps_;
  std::size_t cells_;
  ValueTraits traits_;
  bool gaps_began_wet_;
  bool has_values_;             ///< or may well have none
  std::vector<Field> results_;  ///< by level, then by cell
};

}  // namespace

FileLayout snapshot_layout_of_members(const MemberFiles& files, const Settings& settings) {
  FileLayout layout = snapshot_layout(settings, Grid(settings));
  const FileLayout first = unpacked_layout(OutputReader(files.paths.front()));
  // Files of format 1 have no elevation.
  std::ranges::copy_if(first.variables, std::back_inserter(layout.variables),
                       [](const FileVariable& one) { return one.name == "elevation"; });
  return layout;
}

FileLayout field_statistics_layout(const FileLayout& members, const Settings& settings) {
  FileLayout layout{.dimensions = members.dimensions};
  layout.variables.push_back({.name = realization_name,
                              .type = StoredType::int32,
                              .attributes = described("all members, taken together", "1", "realization"),
                              .values = {0}});
  for (const auto& variable : members.variables) {
    if (!is_member_map(variable)) {
      layout.variables.push_back(variable);
      continue;
    }
    for (const auto& map : statistics_of(members, variable, settings)) {
      add_statistic_map(layout, variable, map);
    }
  }
  return layout;
}

void write_field_statistics(const MemberFiles& files, const FileLayout& members, const Settings& settings,
                            MemberUpdate* update, OutputWriter& file) {
  const auto& times_s = files.times.times_s();
  if (!times_s.empty()) {
    file.write(record_dimension, std::span(times_s));
  }

  std::vector<MapId> maps;
  for (std::size_t record = 0; record < std::max<std::size_t>(times_s.size(), 1); ++record) {
    for (const auto& variable : members.variables) {
      if (is_member_map(variable) && (variable.has_records() || record == 0)) {
        maps.push_back({variable.name, variable.has_records() ? std::optional(record) : std::nullopt});
      }
    }
  }
  std::optional<MapStatistics> statistics;
  for_each_member_band(files, maps, [&](Band& band) {
    if (update != nullptr && band.map.record) {
      update->update_map(band);
    }
    if (band.rows.first == 0) {
      const auto& source = *std::ranges::find(members.variables, band.map.name, &FileVariable::name);
      statistics.emplace(statistics_of(members, source, settings), band);
    }
    statistics->add(band);
    if (band.ends_map()) {
      statistics->write(file, band.map.record.value_or(0));
    }
  });
}

}  // namespace swsim
