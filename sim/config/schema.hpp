// The table of every key in a config.
#pragma once

#include "sim/config/key.hpp"

namespace swsim::config {

/// The whole config as a section, bound to `settings` as it is now.
Value declare_config(Settings& settings);

/// Sets the values that follow from other keys. Call it again when those have changed.
void settle_dependent_keys(Settings& settings);

Value grid_section(Settings& settings);
Value ensemble_section(EnsembleSettings& ensemble);
Value bathymetry_section(Settings& settings);
Value levees_section(Settings& settings);
Value layers_section(LayerSettings& layers);
Value mixing_section(Settings& settings);
Value tracers_section(Settings& settings);
Value rivers_section(Settings& settings);
Value output_section(Settings& settings);
Value means_section(MeanSettings& means);
Value harmonics_section(HarmonicSettings& harmonics);
/// Fills in the defaults of those two that come from other keys.
void settle_time_analyses(const Place& place);
Value tides_section(TideSettings& tides);
Value earthquake_section(EarthquakeSettings& earthquake, const Settings& settings);
Value cyclone_section(CycloneSettings& cyclone, const Settings& settings);
Value cyclone_track(CycloneSettings& cyclone, const Settings& settings);
Value background_level(BackgroundLevel& background);
Value drifters_section(Settings& settings);
/// Gives the snapshots the drifters' passage if there are drifters, and no map of them if there are none.
void settle_drifter_maps(Settings& settings);
Value parameter_map(std::map<std::string, double>& parameters);
Value station_map(Settings& settings);
/// `others` are allowed too.
Value snapshot_variable_list(std::vector<SnapshotVariable>& variables,
                             std::span<const VariableInfo> others = {});
Value smoothed_variable_list(SmoothingSettings& smoothing);
Value tidal_constituent_list(std::vector<std::string>& names);

/// The rows of the input table whose keys start with `prefix`, such as "forcing.".
Keys input_keys(InputSpecs& fields, std::string_view prefix);

/// Throws InputError.
SnapshotVariable read_snapshot_variable(const Node& node, const Settings& settings,
                                        std::span<const VariableInfo> others = {});

struct VariableNumber {
  double* target;
  Measure measure;
};

/// The numbers of `settings` that an ensemble may vary, by dotted key.
std::map<std::string, VariableNumber> variable_numbers(Settings& settings);

/// Throws InputError, naming the nearest key that can vary.
VariableNumber find_variable_number(const std::map<std::string, VariableNumber>& numbers,
                                    const std::string& key);

void check_mixing(const Settings& settings, Problems& problems);
void check_reduced_gravity(const Settings& settings, Problems& problems);

/// The first such key that the config gives, or none.
std::string key_that_needs_flooding(const Settings& settings);

/// Records the problems that involve several keys, such as a periodic side whose opposite is a wall. Until
/// the defaults are `settled`, those that a default may yet mend are let pass.
void check_consistency(const Settings& settings, Problems& problems, bool settled = true);

}  // namespace swsim::config
