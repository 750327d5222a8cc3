#include <nlohmann/json.hpp>

#include "apps/comparison_report.hpp"

namespace swsim {
namespace {

/// It writes NaN as null.
using Json = nlohmann::ordered_json;

Json skill_json(const Skill& skill, const Comparison& comparison) {
  Json json{{"count", skill.count},
            {"bias_m", skill.bias},
            {"rms_error_m", skill.rms_error},
            {"unbiased_rms_error_m", skill.unbiased_rms_error},
            {"correlation", skill.correlation}};
  if (comparison.members > 1) {
    json["spread_m"] = skill.spread;
    json["share_in_range"] = skill.share_in_range;
  }
  return json;
}

Json peak_json(const GaugeComparison& gauge, const Comparison& comparison) {
  const auto date = [&](double time_s) {
    return std::isnan(time_s) ? Json()
                              : Json(format_date(TimeAxis(comparison.start, {}).date_at(time_s)) + 'Z');
  };
  const auto& [observed, modelled] = gauge.peak_m;
  Json json{{"observed_peak_m", observed},
            {"modelled_peak_m", modelled.mean},
            {"peak_error_m", modelled.mean - observed},
            {"observed_peak_time", date(gauge.observed_peak_time_s)},
            {"modelled_peak_time", date(gauge.modelled_peak_time_s)},
            {"peak_time_error_s", gauge.modelled_peak_time_s - gauge.observed_peak_time_s}};
  if (comparison.members > 1) {
    json["peak_spread_m"] = modelled.spread;
    json["lowest_peak_m"] = modelled.least;
    json["highest_peak_m"] = modelled.most;
  }
  return json;
}

Json gauge_json(const GaugeComparison& gauge, const Comparison& comparison) {
  Json json{{"name", gauge.gauge.name},
            {"position", nullptr},
            {"source", gauge.source},
            {"distance_m", gauge.distance_m}};
  if (const auto& position = gauge.gauge.position) {
    json["position"] = {position->x, position->y};
  }
  if (comparison.kind == GaugeKind::series) {
    json.update(skill_json(skill_of(gauge.readings_m), comparison));
  }
  if (comparison.kind != GaugeKind::tidal_constants) {
    json.update(peak_json(gauge, comparison));
  }
  for (const auto& [constituent, tide] : gauge.tides) {
    json["constituents"][constituent] = {{"observed_amplitude_m", std::abs(tide.observed)},
                                         {"modelled_amplitude_m", std::abs(tide.modelled)},
                                         {"observed_phase_deg", phase_deg(tide.observed)},
                                         {"modelled_phase_deg", phase_deg(tide.modelled)},
                                         {"vector_difference_m", tide.vector_difference_m()}};
  }
  return json;
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  constexpr std::array kinds{"places", "series", "peaks", "tidal_constants"};
  Json json{{"kind", kinds.at(static_cast<std::size_t>(comparison.kind))}, {"members", comparison.members}};
  if (comparison.kind != GaugeKind::tidal_constants) {
    json.update(
        skill_json(comparison.kind == GaugeKind::series ? comparison.series_skill() : comparison.peak_skill(),
                   comparison));
    json["peaks"] = skill_json(comparison.peak_skill(), comparison);
    const Skill times = comparison.peak_time_skill();
    json["peak_times"] = {{"count", times.count}, {"bias_s", times.bias}, {"rms_error_s", times.rms_error}};
  }
  for (const auto& [constituent, skill] : comparison.tidal_skill()) {
    json["constituents"][constituent] = {{"count", skill.count},
                                         {"amplitude_bias_m", skill.amplitude_bias_m},
                                         {"phase_bias_deg", skill.phase_bias_deg},
                                         {"rms_vector_difference_m", skill.rms_vector_difference_m},
                                         {"rms_error_m", skill.rms_error_m},
                                         {"observed_rms_m", skill.observed_rms_m}};
  }
  for (const auto& gauge : comparison.gauges) {
    json["gauges"].push_back(gauge_json(gauge, comparison));
  }
  for (const auto& [number, skill] : comparison.member_skills) {
    json["by_member"].push_back({{"member", number},
                                 {"count", skill.count},
                                 {"bias_m", skill.bias},
                                 {"rms_error_m", skill.rms_error}});
  }
  json["left_out"] = comparison.left_out;
  json["run_warnings"] = comparison.run_warnings.lines();
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace swsim
