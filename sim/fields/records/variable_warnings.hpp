#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// Tells of each way in which a variable's description suggests that it is not what the key wants, and of
/// what is assumed where it is silent. `variable` is that in the first of `file_count` files.
void describe_doubts(const GriddedInfo& variable, std::size_t file_count, const FileField& file,
                     const FieldRequest& request, const Grid& grid, Reporter& reporter);

}  // namespace swsim
