#include "sim/run/output_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

std::string output_taken_away(const Settings& before, const Settings& now) {
  return dropped_variables("output.variables", before.output.variables, now.output.variables) +
         dropped_entries("output.stations", before.output.stations, now.output.stations);
}

void note_added_output(const Settings& before, const Settings& now, Step step, AddedOutput& added) {
  for (const auto& variable : now.output.variables) {
    if (!is_listed(variable, before.output.variables)) {
      added[variable] = step;
    }
  }
}

std::vector<std::size_t> new_positions(const std::string& dimension, const Settings& before,
                                       const Settings& now) {
  std::vector<std::size_t> positions;
  if (dimension == "station") {
    for (const Station& station : before.output.stations) {
      positions.push_back(std::ranges::find(now.output.stations, station) - now.output.stations.begin());
    }
  }
  return positions;
}

}  // namespace swsim
