#include "sim/solver/slabs/orders.hpp"

namespace swsim {

Bytes packed(const Order& order) {
  std::vector<Step> words{static_cast<Step>(order.call), order.number, std::ssize(order.name)};
  words.insert(words.end(), order.name.begin(), order.name.end());
  for (const auto [i, j] : order.cells) {
    words.insert(words.end(), {i, j});
  }
  return bytes_from(words);
}

Order unpacked_order(const Bytes& message) {
  const auto words = values_from<Step>(message);
  auto next = words.begin() + 3 + words.at(2);
  Order order{static_cast<Order::Call>(words[0]), words[1], {words.begin() + 3, next}};
  for (; next != words.end(); next += 2) {
    order.cells.push_back({static_cast<int>(next[0]), static_cast<int>(next[1])});
  }
  return order;
}

}  // namespace swsim
