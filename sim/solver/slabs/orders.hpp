// The first slab's driver tells the others each call that it gets, so that all decide alike.
#pragma once

#include "sim/model/state.hpp"
#include "sim/parallel/team.hpp"

namespace swsim {

struct Order {
  enum class Call {
    begin,
    advance,
    failures,
    snapshot,
    diagnostics,
    series,
    sample_flow,
    sample,
    gathered,
    save,
    end
  };

  Call call = Call::end;
  Step number = 0;  ///< a step or a slot
  std::string name{};
  std::vector<CellIndex> cells{};
};

Bytes packed(const Order& order);
Order unpacked_order(const Bytes& message);

/// Runs `call`. On the first slab it orders the same of the others first.
template <typename Work>
auto in_step(const Team& team, const Order& order, const Work& call) {
  if (team.count == 1) {
    return call();
  }
  try {
    if (team.leads()) {
      team.broadcast(packed(order));
    }
    return call();
  } catch (const SharedError&) {
    throw;
  } catch (const std::exception& error) {
    team.post->abandon(error.what());
    throw;
  }
}

}  // namespace swsim
