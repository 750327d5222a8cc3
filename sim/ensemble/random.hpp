#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace swsim {

/// Random numbers that follow from a seed, a purpose and a member alone, whatever else is drawn.
/// They come from the counter-based generator Philox (Salmon, Moraes, Dror and Shaw, 2011).
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view purpose, int member);

  /// One draw, uniform between 0 and 1. Every call gives the same value.
  double uniform() const;
  /// Normal draws of mean 0 and variance 1. Every call starts from the first again.
  std::vector<double> normals(std::size_t count) const;

 private:
  std::array<std::uint64_t, 4> block(std::uint64_t index) const;

  std::uint64_t seed_;
  std::uint64_t purpose_ = 0;
  std::uint64_t member_;
};

}  // namespace swsim
