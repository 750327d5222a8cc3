#include "sim/solver/observe/multigrid.hpp"

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <utility>

namespace swsim {
namespace {

using Sparse = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Eigen::VectorXd;

/// Moves the places to a grid half as fine, keeping one of each. Returns the new node of each old one.
std::vector<int> merge_blocks(std::vector<CellIndex>& places) {
  const int width = std::ranges::max(places, {}, &CellIndex::i).i / 2 + 1;
  const int height = std::ranges::max(places, {}, &CellIndex::j).j / 2 + 1;
  std::vector<int> node_of_block(static_cast<std::size_t>(width) * height, -1);
  std::vector<CellIndex> blocks;
  std::vector<int> merged;
  for (const auto [i, j] : places) {
    int& node = node_of_block[static_cast<std::size_t>(j / 2) * width + i / 2];
    if (node < 0) {
      node = static_cast<int>(blocks.size());
      blocks.push_back({i / 2, j / 2});
    }
    merged.push_back(node);
  }
  places = std::move(blocks);
  return merged;
}

}  // namespace

struct GraphPoisson::Level {
  Level(std::vector<CellIndex> places, std::vector<Link> links, int zero) {
    const auto nodes = static_cast<int>(places.size());
    Eigen::VectorXi entries = Eigen::VectorXi::Ones(nodes);
    for (const Link& link : links) {
      ++entries[link.from];
      ++entries[link.to];
    }
    matrix.resize(nodes, nodes);
    matrix.reserve(entries);
    for (const auto [from, to, weight] : links) {
      matrix.coeffRef(from, from) += weight;
      matrix.coeffRef(to, to) += weight;
      matrix.coeffRef(from, to) -= weight;
      matrix.coeffRef(to, from) -= weight;
    }
    matrix.coeffRef(zero, zero) += 1;
    matrix.makeCompressed();
    matrix.data().squeeze();
    if (nodes > 1) {
      merged = merge_blocks(places);
      for (Link& link : links) {
        link = {merged[link.from], merged[link.to], link.weight};
      }
      std::erase_if(links, [](const Link& link) { return link.from == link.to; });
      coarser = std::make_unique<Level>(std::move(places), std::move(links), merged[zero]);
    }
  }

  /// Improves x by a W-cycle, with a Gauss-Seidel sweep on the way down and its mirror image on the way up.
  void cycle(const VectorXd& sources, VectorXd& x) const {
    x += matrix.triangularView<Eigen::Lower>().solve(sources - matrix * x);
    if (!coarser) {
      return;
    }
    const VectorXd residual = sources - matrix * x;
    VectorXd coarse_sources = VectorXd::Zero(coarser->matrix.rows());
    for (int node = 0; node < x.size(); ++node) {
      coarse_sources[merged[node]] += residual[node];
    }
    VectorXd correction = VectorXd::Zero(coarse_sources.size());
    coarser->cycle(coarse_sources, correction);
    const bool visits_twice = 3 * correction.size() < x.size();  // a narrow channel only halves
    if (visits_twice) {
      coarser->cycle(coarse_sources, correction);
    }
    // A correction that is flat on each block finds half of a smooth error. One visit may overshoot already,
    // and a boost would then make the cycle diverge.
    const double boost = visits_twice ? 1.7 : 1;
    for (int node = 0; node < x.size(); ++node) {
      x[node] += boost * correction[merged[node]];
    }
    x += matrix.triangularView<Eigen::Upper>().solve(sources - matrix * x);
  }

  Sparse matrix;
  std::vector<int> merged;  ///< each node's own on the coarser level
  std::unique_ptr<Level> coarser;
};

GraphPoisson::GraphPoisson(std::vector<CellIndex> places, const std::vector<Link>& links, int zero)
    : finest_(std::make_shared<Level>(std::move(places), links, zero)) {}

Field GraphPoisson::solve(const Field& sources) const {
  constexpr double tolerance = 1e-7;  // of the error's gradient, against the solution's
  VectorXd residual = VectorXd::Map(sources.data(), std::ssize(sources));
  VectorXd x = VectorXd::Zero(residual.size());
  VectorXd direction = x;
  double first_size = 0;
  double last_size = 1;
  for (int round = 0; round < x.size(); ++round) {
    VectorXd error = VectorXd::Zero(x.size());
    finest_->cycle(residual, error);
    const double size = residual.dot(error);
    first_size = round == 0 ? size : first_size;
    if (std::isnan(size) || size <= tolerance * tolerance * first_size) {  // NaN comes of an unstable sea
      x += error;
      break;
    }
    direction = error + size / std::exchange(last_size, size) * direction;
    const VectorXd response = finest_->matrix * direction;
    const double length = size / direction.dot(response);
    x += length * direction;
    residual -= length * response;
  }
  return {x.begin(), x.end()};
}

}  // namespace swsim
