// Empirical orthogonal functions (EOFs): the patterns that hold most of the variance among some maps, the
// samples.
#pragma once

#include "sim/analysis/bands.hpp"
#include "sim/analysis/device_product.hpp"

namespace swsim {

/// A sample is about `mean` plus the sum over the modes of its coefficient times the pattern. Both maps are
/// NaN in cells where any sample has a gap.
struct Eofs {
  std::vector<double> mean;
  Matrix patterns;  ///< a row for each mode, in the samples' units; the value of greatest size is positive
  Matrix coefficients;  ///< a row for each sample and a column for each mode, with a variance of 1
  std::vector<double> explained_variance;  ///< each mode's share
};

/// Visits all samples of a map, band by band. It is called twice.
using BandSource = std::function<void(const BandVisitor&)>;

/// `row_areas` weights each row of the map, in any unit. Gives at most one mode fewer than there are samples.
/// Throws InputError if the samples do not differ.
Eofs find_eofs(const BandSource& source, const std::vector<double>& row_areas, std::size_t modes,
               ProductSum& product);

}  // namespace swsim
