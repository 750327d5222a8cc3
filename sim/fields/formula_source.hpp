#pragma once

#include <map>
#include <string>

#include "sim/fields/field_request.hpp"
#include "sim/model/bed.hpp"
#include "sim/model/field_source.hpp"

namespace swsim {

using Parameters = std::map<std::string, double>;

/// The ones among `parameters` that the formula mentions.
Parameters parameters_used(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                           const Parameters& parameters);

/// Evaluates the needed cells; the others may be 0. A value that is not finite is an InputError where `bed`
/// has water, and anywhere if `bed` is null.
SharedSource formula_source(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                            const Parameters& parameters, const SharedBed& bed);

}  // namespace swsim
