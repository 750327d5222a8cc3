#pragma once

#include <vector>

#include "sim/model/settings/field_spec.hpp"

namespace swsim {

/// The weights along one axis of any filter but FilterShape::full.
std::vector<double> axis_weights(const FilterSpec& filter);

}  // namespace swsim
