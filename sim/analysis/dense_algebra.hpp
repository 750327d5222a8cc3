// Algebra on matrices that are small enough for the host. Only its source includes Eigen.
#pragma once

#include <functional>

#include "sim/analysis/matrix.hpp"

namespace swsim {

Matrix transposed(const Matrix& matrix);
Matrix matrix_product(const Matrix& left, const Matrix& right);
/// Vᵀ·A, as the device forms it.
Matrix transposed_product(const Matrix& v, const Matrix& a);

struct EigenPairs {
  std::vector<double> values;  ///< the largest first
  Matrix vectors;              ///< a row for each, of length 1
};

EigenPairs eigenpairs_of_symmetric(const Matrix& matrix);

/// The first `count` of a positive semi-definite matrix of order `size`, known by its product with a column.
/// That takes some tens of products for each pair, where finding all pairs would cost the cube of `size`.
EigenPairs leading_eigenpairs(const std::function<Matrix(const Matrix&)>& times, std::size_t size,
                              std::size_t count);

}  // namespace swsim
