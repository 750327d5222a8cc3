#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace swsim {

/// Whether a dotted key is one of `names`, or lies inside one.
inline bool is_under(std::string_view key, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [key](std::string_view name) {
    return key.starts_with(name) && (key.size() == name.size() || key[name.size()] == '.');
  });
}

/// Whether the dotted key affects neither the solution nor the layout of the files. Such a key may change
/// from one launch of a run to the next, and so differ between members.
inline bool may_change_on_resume(std::string_view key) {
  return is_under(key, {"title", "grid.crs", "time.duration", "compute.device", "compute.kernel",
                        "compute.slabs", "output.file", "output.every", "output.format",
                        "output.diagnostics_every", "output.drifters_every", "output.checkpoint_every",
                        "output.statistics", "ensemble.thresholds", "ensemble.quantiles"});
}

/// Whether the key lists output, to which a resumed run may add.
inline bool may_grow_on_resume(std::string_view key) {
  return is_under(key, {"output.variables", "output.stations", "output.means", "output.harmonics", "drifters",
                        "ensemble.vary.drifters"});
}

/// Whether a checkpoint's arrays would mean something else with another value, so that a branch must keep it.
inline bool is_fixed_in_a_branch(std::string_view key) {
  return !is_under(key, {"grid.crs", "bathymetry.levees"}) &&
         is_under(key,
                  {"grid", "bathymetry", "layers.upper_thickness", "layers.min_thickness", "physics.wet_dry",
                   "initial", "earthquake", "time.start", "time.step", "time.scheme", "compute.precision"});
}

}  // namespace swsim
