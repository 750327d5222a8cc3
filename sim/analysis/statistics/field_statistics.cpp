#include "sim/analysis/statistics/field_statistics.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/analysis/distance.hpp"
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
    phase_deg = wrapped_near(phase_deg, middle_deg);
  }
}

/// Writes the statistics of one variable of the members, band by band.
class VariableStatistics {
 public:
  /// `ground_m` must outlive this. It is empty where no cell can dry.
  VariableStatistics(const std::string& name, std::vector<StatisticMap> maps,
                     std::span<const double> ground_m)
      : maps_(std::move(maps)),
        traits_(traits_of(name)),
        rule_(ground_m.empty() ? WhenDry::absent : when_dry(name)),
        ground_m_(ground_m),
        gaps_began_wet_(name == "flood_depth_max") {}

  void write(const Band& band, OutputWriter& file) {
    const std::vector<Matrix> results = results_in(band);
    const bool blank = std::ranges::all_of(band.samples.values, is_gap);
    auto& blank_rows = blank_rows_[band.map.record];
    blank_rows += blank ? band.rows.count : 0;
    for (std::size_t n = 0; n < maps_.size(); ++n) {
      for (std::size_t level = 0; level < results[n].rows; ++level) {
        auto start = band.map.record ? std::vector{*band.map.record} : std::vector<std::size_t>{};
        start.insert(start.end(), maps_[n].levels.empty() ? 0 : 1, level);
        start.push_back(band.rows.first);
        file.write_rows(maps_[n].name, start, results[n].row(level));
      }
      // A whole record is blank if the variable was added to the run later. That does not mean dry.
      if (maps_[n].statistic == Statistic::probability && blank_rows == band.map_rows) {
        const Field gaps(band.map_cells(), fill_value);
        file.write(maps_[n].name, std::span(gaps), band.map.record.value_or(0));
      }
    }
  }

 private:
  static bool is_gap(double value) { return std::isnan(value); }

  /// All members, less any that has no surface even at sea: its record is from before the variable was added.
  std::vector<std::size_t> members_with_record(const Band& band) const {
    const bool has_sea = rule_ == WhenDry::on_ground &&
                         std::ranges::any_of(ground_m_.subspan(band.first_cell(), band.samples.columns),
                                             [](double height_m) { return height_m < 0; });
    std::vector<std::size_t> members;
    for (std::size_t member = 0; member < band.samples.rows; ++member) {
      if (!has_sea || !std::ranges::all_of(band.samples.row(member), is_gap)) {
        members.push_back(member);
      }
    }
    return members;
  }

  /// For each statistic, a row for each of its levels.
  std::vector<Matrix> results_in(const Band& band) const {
    std::vector<Matrix> results;
    results.reserve(maps_.size());
    for (const auto& map : maps_) {
      results.emplace_back(std::max<std::size_t>(map.levels.size(), 1), band.samples.columns);
    }
    const std::vector<std::size_t> members = members_with_record(band);
    const auto add_columns = [&](const tbb::blocked_range<std::size_t>& columns) {
      std::vector<double> values(members.size());
      CellSample sample;
      for (std::size_t column = columns.begin(); column < columns.end(); ++column) {
        std::ranges::transform(members, values.begin(),
                               [&](std::size_t member) { return band.samples(member, column); });
        if (traits_.phase) {
          unwrap(values);
        }
        sample.assign(values, rule_,
                      rule_ == WhenDry::on_ground ? ground_m_[band.first_cell() + column] : NAN);
        store_cell(values, sample, column, results);
      }
    };
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, band.samples.columns, 256), add_columns);
    return results;
  }

  void store_cell(const std::vector<double>& values, CellSample& sample, std::size_t column,
                  std::vector<Matrix>& results) const {
    for (std::size_t n = 0; n < maps_.size(); ++n) {
      const auto& [name, statistic, levels] = maps_[n];
      for (std::size_t level = 0; level < results[n].rows; ++level) {
        const double result = statistic == Statistic::probability
                                  ? wet_share(values)
                                  : evaluate(sample, statistic, levels.empty() ? 0 : levels[level]);
        results[n](level, column) = std::isnan(result) ? fill_value : result;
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
  ValueTraits traits_;
  WhenDry rule_;
  std::span<const double> ground_m_;
  bool gaps_began_wet_;
  std::map<std::optional<std::size_t>, std::size_t> blank_rows_;  ///< by record
};

/// Every map of the members, record by record. With `by_record`, those of one record form one group.
std::vector<MapGroup> map_groups(const FileLayout& members, std::size_t records, bool by_record) {
  std::vector<MapGroup> groups;
  const auto add_maps_of = [&](std::optional<std::size_t> record) {
    for (const auto& variable : members.variables) {
      if (is_member_map(variable) && variable.has_records() == record.has_value()) {
        if (!by_record || groups.empty() || groups.back().front().record != record) {
          groups.emplace_back();
        }
        groups.back().push_back({variable.name, record});
      }
    }
  };
  add_maps_of(std::nullopt);
  for (std::size_t record = 0; record < records; ++record) {
    add_maps_of(record);
  }
  return groups;
}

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

  const Field ground_m = settings.physics.wet_dry ? GroundRange(files).highest_m : Field{};
  std::map<std::string, VariableStatistics> statistics;
  for (const auto& variable : members.variables) {
    if (is_member_map(variable)) {
      statistics.try_emplace(variable.name, variable.name, statistics_of(members, variable, settings),
                             ground_m);
    }
  }
  const bool are_snapshots =
      std::ranges::count(members.variables, time_bounds_name, &FileVariable::name) == 0;
  const auto groups = map_groups(members, times_s.size(), update != nullptr);
  for_each_member_band(files, groups, [&](std::span<Band> bands) {
    if (update != nullptr && !bands.empty()) {
      const auto record = bands.front().map.record;
      update->update_maps(bands, record && are_snapshots ? std::optional(times_s[*record]) : std::nullopt);
    }
    for (const Band& band : bands) {
      statistics.at(band.map.name).write(band, file);
    }
  });
}

}  // namespace swsim
