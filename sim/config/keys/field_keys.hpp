// FIELD and SMOOTH: the maps that stand at many places in a config.
#pragma once

#include "sim/config/key.hpp"

namespace swsim::config {

/// Whether a formula may use `t`.
enum class Timing { fixed, varying };

/// A FIELD, whose plain number takes the units of `dimension`.
Value field(OptionalField& target, Dimension dimension, Timing timing);

/// The FIELD of the bathymetry, or a list whose later items are `overlays`. Its formulas cannot use `depth`.
Value relief_field(OptionalField& target, std::vector<FieldSpec>& overlays);

/// One path or a list of them.
Value input_paths(std::vector<std::filesystem::path>& paths);

/// `kernel`, `order` and `sigma`.
Keys filter_keys(FilterSpec& filter);

/// The keys of a FIELD in its long form, with their defaults.
Value blank_field_map();

/// The variables of a formula on one kind of grid. `depth` is not among them, since a parameter may take that
/// name.
std::vector<std::string> formula_variables(bool spherical, Timing timing);

}  // namespace swsim::config
