// Counts of values in fixed bins. They add up over members in any order, and give quantiles.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace swsim {

/// Each doubling has 64 bins, so a bin's middle is within 0.8% of its values. Lengths under 1 m lie in bins
/// of 1/64 m instead, which are far fewer around 0.
class ValueBins {
 public:
  explicit ValueBins(bool of_lengths = false) : of_lengths_(of_lengths) {}

  bool empty() const { return used_.empty(); }
  void clear();
  void add(double value, std::uint32_t count = 1) { add_to_bin(bin_of(value), count); }

  /// The middle of the bin that holds the value of this rank, from 0.
  double at_rank(std::size_t rank);

  void save(std::string& bytes) const;
  /// Adds the counts that lie at the front of `bytes`, and takes them off.
  void add_saved(std::string_view& bytes);

 private:
  /// Bins rise with their values.
  std::uint16_t bin_of(double value) const;
  double middle_of(std::uint16_t bin) const;
  void add_to_bin(std::uint16_t bin, std::uint32_t count);

  bool of_lengths_;
  std::vector<std::uint32_t> counts_;  ///< of every bin, once there is a value
  std::vector<std::uint16_t> used_;
};

}  // namespace swsim
