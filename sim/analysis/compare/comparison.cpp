#include "sim/analysis/compare/comparison.hpp"

#include <algorithm>

#include "sim/analysis/compare/gauge_matching.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/io/output/cf_layout.hpp"

namespace swsim {
namespace {

void warn_of_what_may_mislead(const RunResults& run, const ComparisonRequest& request,
                              const Comparison& comparison, Reporter& reporter) {
  comparison.run_warnings.repeat(reporter);
  const auto status = run.any().text_attribute(status_attribute).value_or(status_finished);
  if (status != status_finished) {
    reporter.warn(fmt::format("the run is {}, so its peaks may be too low",
                              status == status_unstable ? status : "unfinished"));
  }
  const auto settings = settings_if_readable(run.any());
  const double sea_level_m = settings ? settings->bathymetry.sea_level_m : 0;
  if (sea_level_m != 0 && request.observed.offset.empty() && comparison.kind != GaugeKind::tidal_constants) {
    reporter.note(fmt::format(
        "Heights are above still water. If the observations have the relief's datum, add --offset {:g}",
        sea_level_m));
  }
  const auto seconds = TimeAxis(run.any(), run.time_name()).seconds();
  std::vector<std::string> beyond_run;
  std::vector<std::string> repeated;
  std::map<std::string, std::optional<Position>> positions;
  for (const auto& one : comparison.gauges) {
    positions.emplace(one.gauge.name, one.gauge.position);
  }
  for (const auto& one : comparison.gauges) {
    if (one.observed_peak_time_s < seconds.front() || one.observed_peak_time_s > seconds.back()) {
      beyond_run.push_back(one.gauge.name);
    }
    // The reader tells rows of one name apart by an ending in brackets.
    const auto original = positions.find(one.gauge.name.substr(0, one.gauge.name.rfind(" (")));
    if (one.gauge.name.ends_with(')') && original != positions.end() && original->first != one.gauge.name &&
        original->second == one.gauge.position) {
      repeated.push_back(one.gauge.name);
    }
  }
  if (!beyond_run.empty()) {
    reporter.warn(
        fmt::format("the observed peak lies before or after the run at {}", named_gauges(beyond_run)));
  }
  if (!repeated.empty()) {
    reporter.warn(
        fmt::format("{} repeat an earlier row. If the table holds several storms, choose one with --where",
                    named_gauges(repeated)));
  }
  for (const auto& [reason, names] : comparison.left_out) {
    reporter.warn(fmt::format("left out {}: {}", named_gauges(names), reason));
  }
}

}  // namespace

Skill Comparison::series_skill() const {
  std::vector<MatchedValue> values;
  for (const auto& gauge : gauges) {
    values.insert(values.end(), gauge.readings_m.begin(), gauge.readings_m.end());
  }
  return skill_of(values);
}

Skill Comparison::peak_skill() const {
  std::vector<MatchedValue> values(gauges.size());
  std::ranges::transform(gauges, values.begin(), &GaugeComparison::peak_m);
  return skill_of(values);
}

Skill Comparison::peak_time_skill() const {
  std::vector<MatchedValue> values;
  for (const auto& gauge : gauges) {
    if (!std::isnan(gauge.observed_peak_time_s + gauge.modelled_peak_time_s)) {
      values.push_back({gauge.observed_peak_time_s, {gauge.modelled_peak_time_s}});
    }
  }
  return skill_of(values);
}

std::map<std::string, TidalSkill> Comparison::tidal_skill() const {
  std::map<std::string, std::vector<MatchedTide>> tides;
  for (const auto& gauge : gauges) {
    for (const auto& [constituent, tide] : gauge.tides) {
      tides[constituent].push_back(tide);
    }
  }
  std::map<std::string, TidalSkill> skills;
  for (const auto& [constituent, matched] : tides) {
    skills[constituent] = tidal_skill_of(matched);
  }
  return skills;
}

Comparison compare_with_gauges(const ComparisonRequest& request, Reporter& reporter) {
  const RunResults run(request.run);
  Comparison comparison = match_gauges(run, request, reporter);
  if (comparison.gauges.empty()) {
    std::string reasons;
    for (const auto& [reason, names] : comparison.left_out) {
      reasons += fmt::format("\n  {}: {}", named_gauges(names), reason);
    }
    throw InputError("nothing in {} can be compared with {}:{}", request.observed.file.string(),
                     request.run.string(), reasons);
  }
  for (const auto* const file : {&run.snapshots, &run.series, &run.harmonics}) {
    if (*file) {
      comparison.run_warnings.add_from((*file)->layout().attributes);
    }
  }
  warn_of_what_may_mislead(run, request, comparison, reporter);
  return comparison;
}

}  // namespace swsim
