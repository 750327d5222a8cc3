// Tidal constants from a file to the grid. They travel as complex numbers, since a phase jumps at 360° and
// turns right round an amphidrome.
#pragma once

#include <array>

#include "sim/core/reporter.hpp"
#include "sim/fields/derived/tide_atlas.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/model/bed.hpp"

namespace swsim {

/// The real and the imaginary part of amplitude * exp(-i phase).
using ComplexField = std::array<Field, 2>;

/// In the cells that `request` needs, in SI. The file's land takes its nearest sea's values, and a transport
/// is divided by the depth of `bed`. Throws InputError.
ComplexField read_harmonic(const HarmonicFiles& files, const FieldRequest& request, const Grid& grid,
                           const Bed& bed, Reporter& reporter);

}  // namespace swsim
