// Algebra on matrices that are small enough for the host. Only its source includes Eigen.
#pragma once

#include "sim/analysis/matrix.hpp"

namespace swsim {

Matrix transposed(const Matrix& matrix);
Matrix matrix_product(const Matrix& left, const Matrix& right);

struct EigenPairs {
  std::vector<double> values;  ///< the largest first
  Matrix vectors;              ///< a row for each, of length 1
};

EigenPairs eigenpairs_of_symmetric(const Matrix& matrix);

}  // namespace swsim
