// Poisson's equation on a graph whose nodes lie on a grid.
#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

/// Conjugate gradients, preconditioned by a multigrid cycle that merges nodes in blocks of 2 by 2. The work
/// grows in proportion to the nodes.
class GraphPoisson {
 public:
  struct Link {
    int from;
    int to;
    double weight;
  };

  /// `places` has an entry for each node, and the links must join them all. The solution is 0 at node `zero`.
  GraphPoisson(std::vector<CellIndex> places, const std::vector<Link>& links, int zero);

  /// The x for which, at each node, the sum of weight * (x here - x there) over its links is its source. The
  /// sources must add up to 0.
  Field solve(const Field& sources) const;

 private:
  struct Level;
  std::shared_ptr<const Level> finest_;
};

}  // namespace swsim
