#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace swsim {

/// Whether the dotted key touches neither the solution nor the layout of the files. Such a key may change
/// from one launch of a run to the next, and so differ between members.
inline bool may_change_on_resume(std::string_view key) {
  constexpr auto free_keys = std::to_array<std::string_view>(
      {"title", "time.duration", "compute.device", "compute.kernel", "output.file", "output.every",
       "output.format", "output.diagnostics_every", "output.checkpoint_every", "ensemble.quantiles"});
  return std::ranges::count(free_keys, key) > 0 || key.starts_with("ensemble.thresholds");
}

}  // namespace swsim
