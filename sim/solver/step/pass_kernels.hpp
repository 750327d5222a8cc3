#pragma once

#include <map>

#include "sim/solver/slabs/exchange.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

/// The launches that together make one pass. A `part` is one of `interior_and_edges`.
class PassKernels {
 public:
  explicit PassKernels(const Batch& batch) : batch_(batch) {}

  /// A plain kernel, which waits for the halos.
  void add(const Kernel& kernel, const LaunchSize& range);
  /// On a GPU each tile gets a work-group of `item_rows` rows of work-items.
  void add(std::size_t part, const Kernel& kernel, std::vector<records::Tile> tiles, const Tuning& tuning,
           std::size_t item_rows);

  /// For the members that have this step. The halos travel while the interior steps.
  void launch(TimeStep step, const std::vector<Halo>& halos, const Arguments& arguments) const;

 private:
  struct Planned {
    std::size_t part;
    Kernel kernel;
    LaunchSize range;  ///< with tiles on a GPU, for one of them
    std::vector<records::Tile> tiles{};
    bool takes_tickets = false;
  };
  struct Launch {
    const Planned* planned;
    LaunchSize range;
    Arguments last_arguments;  ///< through which the kernel finds its tiles
  };

  std::vector<Launch> launches_for(const std::vector<bool>& slots) const;

  const Batch& batch_;
  std::vector<Planned> planned_;
  mutable std::map<double, std::pair<std::vector<bool>, std::vector<Launch>>>
      by_step_;  ///< with the slots that have it
};

}  // namespace swsim
