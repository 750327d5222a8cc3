#include "sim/solver/step/pass_kernels.hpp"

namespace swsim {

void PassKernels::add(const Kernel& kernel, const LaunchSize& range) {
  planned_.push_back({1, kernel, range});
}

void PassKernels::add(std::size_t part, const Kernel& kernel, std::vector<records::Tile> tiles,
                      const Tuning& tuning, std::size_t item_rows) {
  const bool for_cpu = tuning.arrangement == Arrangement::vectors;
  const std::array<std::size_t, 3> group{static_cast<std::size_t>(tuning.width), item_rows, 1};
  // Enough groups that every thread gets one, however greedily the first threads take them.
  const LaunchSize threads{{std::size_t{4} * batch_.device.info().compute_units, 1, 1}, {1, 1, 1}};
  planned_.push_back({part, kernel, for_cpu ? threads : LaunchSize{group, group}, std::move(tiles), for_cpu});
}

// The other members' tiles are left out here, since a kernel that may return early is slower by up to a
// tenth.
std::vector<PassKernels::Launch> PassKernels::launches_for(const std::vector<bool>& slots) const {
  Queue& queue = batch_.queue();
  std::vector<Launch> launches;
  for (const Planned& planned : planned_) {
    std::vector<records::Tile> tiles;
    std::ranges::copy_if(planned.tiles, std::back_inserter(tiles),
                         [&](const records::Tile& tile) { return slots[tile.member]; });
    if (planned.tiles.empty()) {
      launches.push_back({&planned, planned.range, {}});
    } else if (planned.takes_tickets) {
      launches.push_back(
          {&planned,
           planned.range,
           {queue.upload(tiles), static_cast<int>(tiles.size()), queue.allocate(sizeof(int))}});
    } else if (!tiles.empty()) {
      launches.push_back({&planned, planned.range, {queue.upload(tiles)}});
      launches.back().range.items[0] *= tiles.size();
    }
  }
  return launches;
}

void PassKernels::launch(TimeStep step, const std::vector<Halo>& halos, const Arguments& arguments) const {
  std::vector<bool> slots(batch_.size());
  std::transform(batch_.halvings().begin(), batch_.halvings().end(), slots.begin(),
                 [&](int halvings) { return batch_.step_of(halvings).length_s == step.length_s; });
  auto& known = by_step_[step.length_s];
  if (known.first != slots) {
    known = {slots, launches_for(slots)};
  }
  const auto launch_part = [&](std::size_t part) {
    for (const Launch& launch : known.second) {
      if (launch.planned->part == part) {
        batch_.launch(launch.planned->kernel, launch.range, arguments, launch.last_arguments);
      }
    }
  };
  const bool has_interior = std::ranges::count(planned_, std::size_t{0}, &Planned::part) > 0;
  exchange_halos(batch_, halos, has_interior ? [&] { launch_part(0); } : std::function<void()>{});
  launch_part(1);
}

}  // namespace swsim
