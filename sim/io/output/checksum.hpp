#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <string>

namespace swsim {

/// Like FNV-1a, over whole values. Any one changed value changes it. Checkpoints hold these, so the rule is
/// part of their format.
class Checksum {
 public:
  void add(double value) {
    sum_ = std::rotl((sum_ ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001b3, 29);
  }
  std::string text() const { return fmt::format("{:016x}", sum_); }

 private:
  std::uint64_t sum_ = 0xcbf29ce484222325;
};

}  // namespace swsim
