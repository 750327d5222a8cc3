#include "sim/analysis/dense_algebra.hpp"

#include <Eigen/Eigenvalues>

namespace swsim {
namespace {

using ByRows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const ByRows> view_of(const Matrix& matrix) {
  return {matrix.values.data(), static_cast<Eigen::Index>(matrix.rows),
          static_cast<Eigen::Index>(matrix.columns)};
}

Matrix evaluated(const auto& expression) {
  Matrix matrix(expression.rows(), expression.cols());
  Eigen::Map<ByRows>(matrix.values.data(), expression.rows(), expression.cols()).noalias() = expression;
  return matrix;
}

}  // namespace

Matrix transposed(const Matrix& matrix) { return evaluated(view_of(matrix).transpose()); }

Matrix matrix_product(const Matrix& left, const Matrix& right) {
  return evaluated(view_of(left) * view_of(right));
}

EigenPairs eigenpairs_of_symmetric(const Matrix& matrix) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(view_of(matrix));
  const auto& rising = solver.eigenvalues();
  return {evaluated(rising.reverse().transpose()).values,
          evaluated(solver.eigenvectors().rowwise().reverse().transpose())};
}

}  // namespace swsim
