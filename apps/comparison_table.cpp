#include <algorithm>

#include "apps/comparison_report.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

using Row = std::vector<std::string>;

/// The first column stands to the left, and the others to the right. One with no value under its heading is
/// left out.
std::string aligned(const std::vector<Row>& rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    std::size_t width = 0;
    bool has_values = false;
    for (const Row& row : rows) {
      width = std::max(width, row[column].size());
      has_values |= &row != &rows.front() && !row[column].empty();
    }
    for (std::size_t n = 0; has_values && n < rows.size(); ++n) {
      lines[n] += column == 0 ? fmt::format("{:<{}}", rows[n][0], width)
                              : fmt::format("  {:>{}}", rows[n][column], width);
    }
  }
  std::string text;
  for (const std::string& line : lines) {
    text += printable(trimmed(line)) + '\n';
  }
  return text;
}

std::string cell(double value, int decimals) {
  return std::isnan(value) ? "" : fmt::format("{:.{}f}", value, decimals);
}

std::string lateness(double seconds) {
  return std::isnan(seconds)
             ? ""
             : (seconds < 0 ? "-" : "+") + format_quantity(std::abs(seconds), Dimension::time);
}

std::string summary_line(const char* subject, const Skill& skill, int decimals) {
  std::string line = fmt::format("{} {}: bias {:+.{}f} m, RMS error {:.{}f} m", skill.count, subject,
                                 skill.bias, decimals, skill.rms_error, decimals);
  if (!std::isnan(skill.correlation)) {
    line += fmt::format(", correlation {:.2f}", skill.correlation);
  }
  if (!std::isnan(skill.spread)) {
    line += fmt::format(", spread {:.{}f} m, {:.0f}% within the members' range", skill.spread, decimals,
                        100 * skill.share_in_range);
  }
  return line + '\n';
}

std::string level_table(const Comparison& comparison) {
  double highest_m = 0;
  for (const auto& gauge : comparison.gauges) {
    highest_m = std::max(highest_m, std::abs(gauge.peak_m.observed));
  }
  const int decimals = highest_m < 0.1 ? 5 : 3;  // a laboratory's waves are centimetres high
  std::vector<Row> rows{{"Gauge", "Readings", "Bias", "RMS error", "Correlation", "Observed peak", "Modelled",
                         "Spread", "Error", "Observed at", "Model later by", "Cell away"}};
  for (const auto& gauge : comparison.gauges) {
    const Skill skill = skill_of(gauge.readings_m);
    const auto& [observed, modelled] = gauge.peak_m;
    std::string observed_at;
    if (const double time_s = gauge.observed_peak_time_s; !std::isnan(time_s)) {
      observed_at = comparison.start == TimeSettings{}.start
                        ? format_quantity(time_s, Dimension::time)
                        : date_text(TimeAxis(comparison.start, {}).date_at(time_s));
    }
    rows.push_back({gauge.gauge.name, skill.count > 0 ? std::to_string(skill.count) : "",
                    cell(skill.bias, decimals), cell(skill.rms_error, decimals), cell(skill.correlation, 2),
                    cell(observed, decimals), cell(modelled.mean, decimals), cell(modelled.spread, decimals),
                    cell(modelled.mean - observed, decimals), observed_at,
                    lateness(gauge.modelled_peak_time_s - gauge.observed_peak_time_s),
                    gauge.distance_m > 0 ? format_quantity(gauge.distance_m, Dimension::length) : ""});
  }
  std::string text =
      aligned(rows) + "\nHeights are in metres, and an error is the model less the observation.\n";
  if (comparison.kind == GaugeKind::series) {
    text += summary_line("readings", comparison.series_skill(), decimals);
  }
  text += summary_line("peaks", comparison.peak_skill(), decimals);
  if (const Skill times = comparison.peak_time_skill(); times.count > 0) {
    text += fmt::format("{} times of peaks: bias {}, RMS error {}\n", times.count, lateness(times.bias),
                        format_quantity(times.rms_error, Dimension::time));
  }
  if (!comparison.member_skills.empty()) {
    const auto [best, worst] = std::ranges::minmax_element(
        comparison.member_skills, {}, [](const auto& member) { return member.second.rms_error; });
    text += fmt::format(
        "At the stations, RMS errors run from {:.{}f} m in member {} to {:.{}f} m in member {}\n",
        best->second.rms_error, decimals, best->first, worst->second.rms_error, decimals, worst->first);
  }
  return text;
}

std::string tide_table(const Comparison& comparison) {
  std::vector<Row> rows{
      {"Gauge", "Constituent", "Observed", "Modelled", "Observed lag", "Modelled", "Vector difference"}};
  for (const auto& gauge : comparison.gauges) {
    for (const auto& [constituent, tide] : gauge.tides) {
      rows.push_back({gauge.gauge.name, constituent, cell(std::abs(tide.observed), 3),
                      cell(std::abs(tide.modelled), 3), cell(phase_deg(tide.observed), 1),
                      cell(phase_deg(tide.modelled), 1), cell(tide.vector_difference_m(), 3)});
    }
  }
  std::vector<Row> totals{{"Constituent", "Gauges", "Amplitude bias", "Phase bias", "RMS vector difference",
                           "RMS error", "RMS of the tide"}};
  for (const auto& [constituent, skill] : comparison.tidal_skill()) {
    totals.push_back({constituent, std::to_string(skill.count), cell(skill.amplitude_bias_m, 3),
                      cell(skill.phase_bias_deg, 1), cell(skill.rms_vector_difference_m, 3),
                      cell(skill.rms_error_m, 3), cell(skill.observed_rms_m, 3)});
  }
  return aligned(rows) +
         "\nAmplitudes are in metres, and Greenwich lags in degrees. The RMS error is over a tidal cycle.\n" +
         aligned(totals);
}

}  // namespace

std::string comparison_table(const Comparison& comparison) {
  return comparison.kind == GaugeKind::tidal_constants ? tide_table(comparison) : level_table(comparison);
}

}  // namespace swsim
