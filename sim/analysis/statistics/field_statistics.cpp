#include "sim/analysis/statistics/field_statistics.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "sim/analysis/statistics/cell_values.hpp"

namespace swsim {
namespace {

/// Takes the statistics of one variable from a cell's sample.
class CellEvaluator {
 public:
  CellEvaluator(const std::string& name, const std::vector<StatisticMap>& maps)
      : maps_(maps), traits_(traits_of(name)), gaps_began_wet_(name == "flood_depth_max") {}

  /// `results` has a matrix for each map, with a row for each of its levels.
  void store(CellSample& sample, std::size_t column, std::vector<Matrix>& results) const {
    for (std::size_t n = 0; n < maps_.size(); ++n) {
      const auto& [name, statistic, levels, film_m] = maps_[n];
      for (std::size_t level = 0; level < results[n].rows; ++level) {
        const double result = evaluate(sample, statistic, levels.empty() ? film_m : levels[level]);
        results[n](level, column) = std::isnan(result) ? fill_value : result;
      }
    }
  }

 private:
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
      case Statistic::probability:
        return wet_share(sample, level);
      default:
        return sample.mean();
    }
  }

  /// A dry cell has no height, and a depth of 0.
  double wet_share(const CellSample& sample, double film_m) const {
    const double wet = traits_.surface_height ? sample.wet_members() : sample.count_above(film_m);
    return (wet + (gaps_began_wet_ ? sample.members() - sample.wet_members() : 0)) / sample.members();
  }

  const std::vector<StatisticMap>& maps_;
  ValueTraits traits_;
  bool gaps_began_wet_;
};

}  // namespace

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

std::vector<MapId> maps_of(const FileLayout& members) {
  std::vector<MapId> maps;
  const auto add_maps_of = [&](std::optional<std::size_t> record) {
    for (const auto& variable : members.variables) {
      if (is_member_map(variable) && variable.has_records() == record.has_value()) {
        maps.push_back({variable.name, record});
      }
    }
  };
  add_maps_of(std::nullopt);
  const auto times = std::ranges::find(members.variables, record_dimension, &FileVariable::name);
  for (std::size_t record = 0; times != members.variables.end() && record < times->values.size(); ++record) {
    add_maps_of(record);
  }
  return maps;
}

FieldStatistics::FieldStatistics(const FileLayout& members, const Settings& settings, OutputWriter& file)
    : members_(members), file_(file), may_dry_(settings.physics.wet_dry) {
  for (const auto& variable : members.variables) {
    if (!is_member_map(variable)) {
      continue;
    }
    if (auto maps = statistics_of(members, variable, settings); !maps.empty()) {
      variables_[variable.name] = {maps, sample_kind(variable, maps)};
    }
    if (is_bed(variable.name)) {
      ground_m_.resize(members.value_count(variable), NAN);
    }
  }
}

std::vector<MapId> FieldStatistics::wanted_maps() const {
  auto maps = maps_of(members_);
  std::erase_if(maps, [&](const MapId& map) { return !wants(map.name); });
  return maps;
}

void FieldStatistics::write(const Band& band, std::size_t member_count, const Sampler& sampler) {
  const std::string& name = band.map.name;
  const Variable& variable = variables_.at(name);
  const WhenDry rule = may_dry_ ? when_dry(name) : WhenDry::absent;
  const bool gives_ground = is_bed(name);
  const CellEvaluator evaluator(name, variable.maps);
  std::vector<Matrix> results;
  results.reserve(variable.maps.size());
  for (const auto& map : variable.maps) {
    results.emplace_back(std::max<std::size_t>(map.levels.size(), 1), band.rows.count * band.width);
  }
  std::atomic<bool> is_blank = true;
  tbb::enumerable_thread_specific<CellSample> samples(variable.kind);
  tbb::parallel_for_each(pieces_of_map(band.rows, band.width), [&](RecordRange rows) {
    CellSample& sample = samples.local();
    std::size_t cell = rows.first * band.width;
    sampler(rows, sample, [&] {
      sample.settle(member_count, rule, rule == WhenDry::on_ground ? ground_m_[cell] : NAN);
      if (gives_ground) {  // the elevation comes last, but files of format 1 have none
        ground_m_[cell] = name == "depth" ? -sample.minimum() : sample.maximum();
      }
      if (is_blank && sample.wet_members() > 0) {
        is_blank = false;
      }
      evaluator.store(sample, cell++ - band.first_cell(), results);
    });
  });
  write_results(band, results, is_blank);
}

void FieldStatistics::write_results(const Band& band, const std::vector<Matrix>& results, bool is_blank) {
  Variable& variable = variables_.at(band.map.name);
  const std::size_t blank_rows = variable.blank_rows[band.map.record] += is_blank ? band.rows.count : 0;
  for (std::size_t n = 0; n < results.size(); ++n) {
    const StatisticMap& map = variable.maps[n];
    std::vector<RecordRange> block;
    if (band.map.record) {
      block.push_back({*band.map.record});
    }
    if (!map.levels.empty()) {
      block.push_back({0, map.levels.size()});
    }
    block.push_back(band.rows);
    file_.write_block(map.name, block, std::span(results[n].values));
    // A whole record is blank if the variable was added to the run later. That does not mean dry.
    if (map.statistic == Statistic::probability && blank_rows == band.map_rows) {
      const Field gaps(band.map_cells(), fill_value);
      file_.write(map.name, std::span(gaps), band.map.record.value_or(0));
    }
  }
}

}  // namespace swsim
