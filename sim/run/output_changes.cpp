#include "sim/run/output_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "sim/model/drifter_releases.hpp"

namespace swsim {
namespace {

template <typename T>
bool is_listed(const T& item, const std::vector<T>& list) {
  return std::ranges::find(list, item) != list.end();
}

std::string dropped_variables(const char* key, const std::vector<SnapshotVariable>& before,
                              const std::vector<SnapshotVariable>& now) {
  std::string lines;
  for (const auto& variable : before) {
    lines += is_listed(variable, now) ? "" : fmt::format("  {} no longer has {}\n", key, variable);
  }
  return lines;
}

/// Of stations or releases.
template <typename Named>
std::string dropped_entries(const char* key, const std::vector<Named>& before,
                            const std::vector<Named>& now) {
  std::string lines;
  for (const Named& entry : before) {
    lines += is_listed(entry, now) ? "" : fmt::format("  {}.{} has changed or is gone\n", key, entry.name);
  }
  return lines;
}

/// Whether the periods of `now` are those of `before`, so that its sums still hold.
bool means_carry_on(const OutputSettings& before, const OutputSettings& now) {
  const auto periods = [](const MeanSettings& means) {
    return std::tie(means.every_s, means.after_s, means.samples);
  };
  return before.means && now.means && periods(*before.means) == periods(*now.means);
}

}  // namespace

std::string output_taken_away(const Settings& before, const Settings& now) {
  const OutputSettings& was = before.output;
  const OutputSettings& is = now.output;
  auto lines = dropped_variables("output.variables", was.variables, is.variables) +
               dropped_entries("output.stations", was.stations, is.stations) +
               dropped_entries("drifters", before.drifters, now.drifters);
  if (was.means) {
    lines += is.means && means_carry_on(was, is)
                 ? dropped_variables("output.means.variables", was.means->variables, is.means->variables)
                 : "  output.means has other periods or is gone\n";
  }
  if (was.harmonics && was.harmonics != is.harmonics) {
    lines += "  output.harmonics has changed or is gone\n";
  }
  return lines;
}

void note_added_output(const Settings& before, const Settings& now, Step step, AddedOutput& added) {
  const OutputSettings& was = before.output;
  const OutputSettings& is = now.output;
  const auto note_variables = [&](const std::string& prefix, const auto& earlier, const auto& variables) {
    for (const auto& variable : variables) {
      if (!is_listed(variable, earlier)) {
        added[prefix + variable] = step;
      }
    }
  };
  note_variables("", was.variables, is.variables);
  if (was.means && is.means && means_carry_on(was, is)) {
    note_variables("means.", was.means->variables, is.means->variables);
  } else if (is.means) {
    added["means"] = step;
  }
  if (is.harmonics && is.harmonics != was.harmonics) {
    added["harmonics"] = step;
  }
  for (const auto& release : now.drifters) {
    if (!is_listed(release, before.drifters)) {
      added[key_of(release)] = step;
    }
  }
  if (!dropped_entries("drifters", before.drifters, now.drifters).empty()) {
    added["drifter_passage"] = step;
  }
}

std::vector<std::size_t> new_positions(const std::string& dimension, const Settings& before,
                                       const Settings& now) {
  std::vector<std::size_t> positions;
  if (dimension == "station") {
    for (const Station& station : before.output.stations) {
      positions.push_back(std::ranges::find(now.output.stations, station) - now.output.stations.begin());
    }
  } else if (dimension == "drifter") {
    for (const auto& release : before.drifters) {
      const auto first = drifter_count({now.drifters.begin(), std::ranges::find(now.drifters, release)});
      positions.resize(positions.size() + release.count);
      std::iota(positions.end() - release.count, positions.end(), first);
    }
  }
  return positions;
}

}  // namespace swsim
