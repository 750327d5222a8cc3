// The sections `output.means` and `output.harmonics`.
#include <algorithm>

#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"

namespace swsim::config {
namespace {

bool covers_run_so_far(const SnapshotVariable& variable) {
  return info_of(variable).derivation == Derivation::accumulated;
}
bool is_of_drifters(const SnapshotVariable& variable) {
  return info_of(variable).derivation == Derivation::drifters;
}

/// A list of variables, of which none may be a map of the drifters.
Value sea_variables(std::vector<SnapshotVariable>& variables, std::span<const VariableInfo> others = {}) {
  return then(snapshot_variable_list(variables, others), [&variables](const Node&, const Place&) {
    if (variables.empty()) {
      throw InputError("name a variable that changes in time");
    }
    if (const auto found = std::ranges::find_if(variables, is_of_drifters); found != variables.end()) {
      throw InputError("{} is for snapshots only; remove it", *found);
    }
  });
}

Value analysed_variables(std::vector<SnapshotVariable>& variables) {
  return then(sea_variables(variables), [&variables](const Node&, const Place&) {
    if (const auto found = std::ranges::find_if(variables, covers_run_so_far); found != variables.end()) {
      throw InputError("{} covers the whole run so far, and so has no tides; remove it", *found);
    }
  });
}

}  // namespace

Value means_section(MeanSettings& means) {
  constexpr int most_samples = 1'000'000'000;
  return section({
      {"every", number(means.every_s, positive_time), "the period of each mean", required},
      {"variables", sea_variables(means.variables, eddy_variables()), "what is averaged; also eke1 and eke2",
       "output.variables, less those that cover the run so far"},
      {"after", time_or_date(means.after_s), "when the first period begins"},
      {"samples", count(means.samples, 1, most_samples), "the fewest in a period, unless it has fewer steps"},
  });
}

Value harmonics_section(HarmonicSettings& harmonics) {
  return section({
      {"constituents", tidal_constituent_list(harmonics.constituents), "those to fit, such as [M2, K1]",
       "tides.constituents"},
      {"after", time_or_date(harmonics.after_s),
       "when the analysis begins, which then lasts to the end of the run", "the end of forcing.ramp"},
      {"variables", analysed_variables(harmonics.variables), "what is analysed"},
  });
}

void settle_time_analyses(const Place& place) {
  Settings& settings = place.settings;
  if (auto& means = settings.output.means;
      means && means->variables.empty() && place.problems.clear_of({"output.means"})) {
    std::ranges::copy_if(
        settings.output.variables, std::back_inserter(means->variables),
        [](const auto& variable) { return !covers_run_so_far(variable) && !is_of_drifters(variable); });
    if (means->variables.empty()) {
      place.problems.add("output.means.variables",
                         "missing; add it, since output.variables has nothing to average");
    }
  }
  if (auto& harmonics = settings.output.harmonics;
      harmonics && harmonics->constituents.empty() && place.problems.clear_of({"output.harmonics"})) {
    if (settings.tides) {
      harmonics->constituents = settings.tides->constituents;
    } else {
      place.problems.add("output.harmonics.constituents", "missing; add those to fit, such as [M2, K1]");
    }
  }
}

}  // namespace swsim::config
