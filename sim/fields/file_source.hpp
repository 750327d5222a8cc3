#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/model/field_source.hpp"

namespace swsim {

/// A steady field is read at once and its file closed. One that varies holds two records at a time. Throws
/// InputError, naming the key and the file, if the file cannot serve the whole run.
SharedSource file_source(const FileField& file, const FieldRequest& request, const Grid& grid,
                         Reporter& reporter);

}  // namespace swsim
