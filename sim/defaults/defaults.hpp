// The defaults that depend on what a config describes: its relief, its forcing and its parent run.
#pragma once

#include "sim/fields/input_library.hpp"

namespace swsim {

/// A run from whose checkpoint another carries on.
struct EarlierRun {
  Settings settings;
  bool is_resumed = false;  ///< rather than branched from
  double time_s = 0;        ///< of the checkpoint that is branched from

  /// Whether the later run is the same one, or a branch with the same kinds of forcing.
  bool goes_on_as(const Settings& now) const;
};

/// What must be settled before the grid is made: the values that the earlier run began with, if there is one,
/// and whether the grid goes round the globe.
Settings with_first_defaults(Settings settings, const std::optional<EarlierRun>& earlier);

/// Some members of an ensemble that span its range of forcing, or the one run.
using SampleMembers = std::function<std::vector<Settings>(const Settings&)>;

/// Chooses all the rest, and returns a few words on each choice. `file` is the config's name in errors.
/// Throws InputError.
std::vector<std::string> choose_defaults(Settings& settings, const std::filesystem::path& file,
                                         const Grid& grid, InputLibrary& inputs,
                                         const SampleMembers& sample_members,
                                         const std::optional<EarlierRun>& earlier);

}  // namespace swsim
