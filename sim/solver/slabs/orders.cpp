#include "sim/solver/slabs/orders.hpp"

namespace swsim {

Bytes packed(const Order& order) {
  std::vector<Step> words{static_cast<Step>(order.call), order.number, std::ssize(order.name)};
  words.insert(words.end(), order.name.begin(), order.name.end());
  for (const auto& of_slot : order.cells) {
    words.push_back(std::ssize(of_slot));
    for (const auto [i, j] : of_slot) {
      words.insert(words.end(), {i, j});
    }
  }
  return bytes_from(words);
}

Order unpacked_order(const Bytes& message) {
  const auto words = values_from<Step>(message);
  auto next = words.begin() + 3 + words.at(2);
  Order order{static_cast<Order::Call>(words[0]), words[1], {words.begin() + 3, next}};
  while (next != words.end()) {
    for (CellIndex& cell : order.cells.emplace_back(*next++)) {
      cell = {static_cast<int>(next[0]), static_cast<int>(next[1])};
      next += 2;
    }
  }
  return order;
}

}  // namespace swsim
