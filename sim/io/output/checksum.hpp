#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace swsim {

/// Like FNV-1a, but over whole values. Changing any one value changes the sum. Checkpoints hold these sums,
/// so the rule is part of their format.
class Checksum {
 public:
  void add(double value) {
    sum_ = std::rotl((sum_ ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001b3, 29);
  }
  void add(std::string_view text) {
    add(static_cast<double>(text.size()));
    for (const unsigned char letter : text) {
      add(letter);
    }
  }
  /// For computed values, whose last bits as doubles may differ from build to build.
  void add_as_floats(std::span<const double> values) {
    for (const double value : values) {
      add(static_cast<float>(value));
    }
  }
  std::uint64_t value() const { return sum_; }
  std::string text() const { return fmt::format("{:016x}", sum_); }

 private:
  std::uint64_t sum_ = 0xcbf29ce484222325;
};

}  // namespace swsim
