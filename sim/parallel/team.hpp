// The slabs of one grid, acting together.
#pragma once

#include <algorithm>
#include <span>

#include "sim/parallel/post.hpp"

namespace swsim {

template <typename Value>
Bytes bytes_from(const std::vector<Value>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

template <typename Value>
std::vector<Value> values_from(std::span<const std::byte> bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
  return values;
}

/// A base of the errors that all slabs throw at once, so that they stay in step.
struct SharedError {};

/// One slab's place among the others. All must call its functions in the same order.
struct Team {
  bool leads() const { return index == 0; }

  /// The first slab's message.
  Bytes broadcast(Bytes message) const;
  /// By slab, on the first. The others get none.
  std::vector<Bytes> gather(Bytes own) const;
  /// The same, on all.
  std::vector<Bytes> share(Bytes own) const;
  /// Runs `work`, which sends nothing. If it throws on any slab, all throw.
  void together(const std::function<void()>& work) const;

  Post* post = nullptr;  ///< null for a grid in one piece
  int index = 0;
  int count = 1;
};

}  // namespace swsim
