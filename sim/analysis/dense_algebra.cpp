#include "sim/analysis/dense_algebra.hpp"

#include <Eigen/Eigenvalues>
#include <random>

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

/// The part of `direction` that is normal to the basis, of length 1. If none is left, a random direction's.
Eigen::VectorXd new_direction(const Eigen::Ref<const Eigen::MatrixXd>& basis, Eigen::VectorXd direction,
                              std::mt19937& generator) {
  for (;;) {
    const double length = direction.norm();
    for (int pass = 0; pass < 2; ++pass) {  // the second removes the rounding of the first
      direction -= basis * (basis.transpose() * direction);
    }
    if (direction.norm() > 1e-12 * length) {
      return direction.normalized();
    }
    for (double& value : direction) {
      value = std::ldexp(generator(), -32) - 0.5;
    }
  }
}

}  // namespace

Matrix transposed(const Matrix& matrix) { return evaluated(view_of(matrix).transpose()); }

Matrix matrix_product(const Matrix& left, const Matrix& right) {
  return evaluated(view_of(left) * view_of(right));
}

Matrix transposed_product(const Matrix& v, const Matrix& a) {
  return evaluated(view_of(v).transpose() * view_of(a));
}

EigenPairs eigenpairs_of_symmetric(const Matrix& matrix) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(view_of(matrix));
  const auto& rising = solver.eigenvalues();
  return {evaluated(rising.reverse().transpose()).values,
          evaluated(solver.eigenvectors().rowwise().reverse().transpose())};
}

// Block Lanczos with full orthogonalisation. The basis starts from `count` random columns, so that repeated
// eigenvalues are all found, and grows by their products until the Ritz pairs have converged.
EigenPairs leading_eigenpairs(const std::function<Matrix(const Matrix&)>& times, std::size_t size,
                              std::size_t count) {
  const auto order = static_cast<Eigen::Index>(size);
  const auto block = static_cast<Eigen::Index>(count);
  std::mt19937 generator(size);
  Eigen::MatrixXd basis;
  Eigen::MatrixXd images;
  for (Eigen::Index known = 0;;) {
    const Eigen::Index wanted = std::min(order, std::max(4 * block, known * 3 / 2));
    basis.conservativeResize(order, wanted);
    images.conservativeResize(order, wanted);
    for (; known < wanted; ++known) {
      Eigen::VectorXd direction = Eigen::VectorXd::Zero(order);
      if (known >= block) {
        direction = images.col(known - block);
      }
      basis.col(known) = new_direction(basis.leftCols(known), direction, generator);
      images.col(known) = view_of(times(evaluated(basis.col(known))));
    }
    const Matrix basis_rows = evaluated(basis.transpose());
    const Matrix image_rows = evaluated(images.transpose());
    auto [values, mixes] = eigenpairs_of_symmetric(matrix_product(basis_rows, transposed(image_rows)));
    values.resize(count);
    mixes.rows = count;
    mixes.values.resize(count * mixes.columns);
    Matrix vectors = matrix_product(mixes, basis_rows);
    const Matrix products = matrix_product(mixes, image_rows);
    double residual = 0;
    for (std::size_t n = 0; n < products.values.size(); ++n) {
      residual = std::hypot(residual, products.values[n] - values[n / size] * vectors.values[n]);
    }
    if (known == order || residual <= 1e-11 * values.front()) {
      return {std::move(values), std::move(vectors)};
    }
  }
}

}  // namespace swsim
