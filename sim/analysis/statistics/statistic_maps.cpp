#include "sim/analysis/statistics/statistic_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/core/typed_text.hpp"
#include "sim/model/flooding.hpp"
#include "sim/observers/member_output.hpp"

namespace swsim {
namespace {

constexpr const char* wet_probability_name = "wet_probability";
constexpr const char* flood_probability_name = "flood_probability";

bool layout_has(const FileLayout& layout, const std::string& name) {
  return std::ranges::count(layout.variables, name, &FileVariable::name) > 0;
}

/// `eta1_max` is the peak over time, so the highest `eta1` among the members at one time is `eta1_highest`.
std::string name_of_maximum(const std::string& source) {
  const std::string name = statistic_name(source, Statistic::maximum);
  return std::ranges::count(snapshot_variables(), name, &VariableInfo::name) > 0 ? source + "_highest" : name;
}

/// Whether `source` is the first of the candidates that the members have.
bool is_best_of(const FileLayout& members, const FileVariable& source,
                const std::vector<std::string>& candidates) {
  const auto best =
      std::ranges::find_if(candidates, [&](const auto& name) { return layout_has(members, name); });
  return best != candidates.end() && *best == source.name;
}

void add_level_axis(FileLayout& layout, FileVariable& variable, const std::string& axis,
                    FileAttributes attributes, const std::vector<double>& levels) {
  variable.dimensions.insert(variable.dimensions.end() - 2, axis);
  if (!layout_has(layout, axis)) {
    layout.dimensions.push_back({axis, levels.size()});
    layout.variables.push_back(
        {.name = axis, .dimensions = {axis}, .attributes = std::move(attributes), .values = levels});
  }
}

void describe_as_moment(FileVariable& variable, const std::string& subject, std::string method) {
  variable.attributes["coordinates"] = realization_name;
  const auto earlier = text_in(variable.attributes, "cell_methods");
  variable.attributes["cell_methods"] = (earlier ? *earlier + ' ' : "") + "realization: " + method;
  std::ranges::replace(method, '_', ' ');
  variable.attributes["long_name"] = fmt::format("ensemble {} of {}", method, subject);
}

/// As "mean" or "exceedance".
std::string word_for(Statistic statistic) { return statistic_name("", statistic).substr(1); }

bool needs_fine_quantiles(const FileVariable& source, const Settings& settings) {
  return settings.physics.wet_dry &&
         (settings.bathymetry.subgrid > 1 || settings.ensemble.value().forecast) &&
         (source.name == "eta1_max" || (source.name == "flood_depth_max" && has_rain(settings)));
}

/// They lie closer at the top, where the chances of floods are small and matter most.
std::vector<double> fine_quantiles(const std::vector<double>& asked) {
  std::set levels{0.02, 0.05, 0.1,  0.2, 0.3,   0.4,  0.5,  0.6,  0.65, 0.7,
                  0.75, 0.8,  0.85, 0.9, 0.925, 0.95, 0.97, 0.98, 0.99};
  levels.insert(asked.begin(), asked.end());
  return {levels.begin(), levels.end()};
}

/// Rain wets all land with a film, which only a depth tells from a flood.
void add_chances_of_water(const FileLayout& members, const FileVariable& source, const Settings& settings,
                          std::vector<StatisticMap>& maps) {
  if (has_rain(settings) && traits_of(source.name).surface_height) {
    return;
  }
  const double film_m = has_rain(settings) ? least_flood_m(settings) : 0;
  if (is_best_of(members, source, {"water_depth", "eta1"})) {
    maps.push_back({wet_probability_name, Statistic::probability, {}, film_m});
  }
  if (is_best_of(members, source, {"flood_depth_max", "eta1_max"})) {
    maps.push_back({flood_probability_name, Statistic::probability, {}, film_m});
  }
}

std::vector<StatisticMap> possible_statistics(const FileLayout& members, const FileVariable& source,
                                              const Settings& settings) {
  using enum Statistic;
  const EnsembleSettings& ensemble = settings.ensemble.value();
  if (is_bed(source.name)) {
    return {{source.name, mean}};
  }
  if (traits_of(source.name).phase) {  // a circle has no least or greatest
    return {{statistic_name(source.name, mean), mean},
            {statistic_name(source.name, standard_deviation), standard_deviation}};
  }
  std::vector<StatisticMap> maps;
  for (const Statistic statistic : {mean, standard_deviation, minimum}) {
    maps.push_back({statistic_name(source.name, statistic), statistic});
  }
  maps.push_back({name_of_maximum(source.name), maximum});
  if (is_one_of(source.name, {"eta1_max", "speed1_max"})) {  // the peak over time and over the members
    maps.push_back({source.name, maximum});
  }
  if (const auto found = ensemble.thresholds.find(source.name);
      found != ensemble.thresholds.end() && !found->second.empty()) {
    maps.push_back({statistic_name(source.name, exceedance), exceedance, found->second});
  }
  if (!ensemble.quantiles.empty()) {
    maps.push_back({statistic_name(source.name, quantile), quantile, ensemble.quantiles});
  }
  if (needs_fine_quantiles(source, settings)) {
    maps.push_back({fine_quantiles_name(source.name), quantile, fine_quantiles(ensemble.quantiles)});
  }
  if (settings.physics.wet_dry && !layout_has(members, time_bounds_name)) {
    add_chances_of_water(members, source, settings, maps);
  }
  return maps;
}

}  // namespace

std::vector<StatisticMap> statistics_of(const FileLayout& members, const FileVariable& source,
                                        const Settings& settings) {
  auto maps = possible_statistics(members, source, settings);
  if (const auto& wanted = settings.output.statistics; !wanted.empty() && !is_bed(source.name)) {
    std::erase_if(maps, [&](const StatisticMap& map) {
      return std::ranges::count(wanted, map.name) + std::ranges::count(wanted, word_for(map.statistic)) == 0;
    });
  }
  return maps;
}

SampleKind sample_kind(const FileVariable& source, const std::vector<StatisticMap>& maps) {
  SampleKind kind{.is_length = text_in(source.attributes, "units") == "m",
                  .is_phase = traits_of(source.name).phase};
  for (const StatisticMap& map : maps) {
    kind.has_quantiles |= map.statistic == Statistic::quantile;
    if (map.statistic == Statistic::exceedance) {
      kind.thresholds.insert(kind.thresholds.end(), map.levels.begin(), map.levels.end());
    } else if (map.statistic == Statistic::probability) {  // a depth is 0 where it is dry
      kind.thresholds.push_back(map.film_m);
    }
  }
  return kind;
}

FileLayout member_map_layout(const Settings& settings, const std::string& suffix) {
  const auto streams = all_output_streams();
  const auto* const stream =
      *std::ranges::find(streams, suffix, [](const OutputStream* one) { return one->suffix; });
  return stream->layout({.member = {0, settings, nullptr}, .paths = OutputPaths("")}, Grid(settings));
}

std::vector<std::string> map_suffixes(const Settings& settings) {
  std::vector<std::string> suffixes{""};
  if (settings.output.means) {
    suffixes.emplace_back(means_suffix);
  }
  if (settings.output.harmonics) {
    suffixes.emplace_back(harmonics_suffix);
  }
  return suffixes;
}

void require_known_statistics(const Settings& settings) {
  std::set<std::string> known;
  for (const std::string& suffix : map_suffixes(settings)) {
    const FileLayout members = member_map_layout(settings, suffix);
    for (const FileVariable& source : members.variables) {
      for (const StatisticMap& map : is_member_map(source) ? possible_statistics(members, source, settings)
                                                           : std::vector<StatisticMap>{}) {
        known.insert({map.name, word_for(map.statistic)});
      }
    }
  }
  for (const std::string& name : settings.output.statistics) {
    if (!known.contains(name)) {
      throw InputError(
          "output.statistics: {} is not among the maps that output.variables, ensemble.thresholds and "
          "ensemble.quantiles give. Choose from: {}",
          excerpt(name), fmt::join(known, ", "));
    }
  }
}

void add_statistic_map(FileLayout& layout, const FileVariable& source, const StatisticMap& map) {
  FileVariable variable = source;
  if (is_bed(source.name)) {
    layout.variables.push_back(variable);
    return;
  }
  variable.name = map.name;
  variable.has_gaps = true;
  const std::string subject = text_in(source.attributes, "long_name").value_or(source.name);
  const std::string units = text_in(source.attributes, "units").value_or("1");
  switch (map.statistic) {
    case Statistic::mean:
      describe_as_moment(variable, subject, "mean");
      break;
    case Statistic::standard_deviation:
      describe_as_moment(variable, subject, "standard_deviation");
      break;
    case Statistic::minimum:
      describe_as_moment(variable, subject, "minimum");
      break;
    case Statistic::maximum:
      describe_as_moment(variable, subject, "maximum");
      break;
    case Statistic::quantile:
      variable.attributes = described("ensemble quantile of " + subject, units);
      add_level_axis(layout, variable,
                     map.name == fine_quantiles_name(source.name) ? "fine_quantile" : "quantile",
                     described("share of members at or below the quantile", "1"), map.levels);
      break;
    case Statistic::exceedance:
      variable.attributes =
          described(fmt::format("share of members with {} above the threshold", subject), "1");
      add_level_axis(layout, variable, source.name + "_threshold",
                     described("threshold of " + subject, units), map.levels);
      break;
    default:
      variable.attributes =
          described(map.name == wet_probability_name ? "share of members that are wet at this time"
                                                     : "share of members that have been wet so far",
                    "1");
  }
  record_meaning(variable, source.name, map.statistic);
  layout.variables.push_back(std::move(variable));
}

}  // namespace swsim
