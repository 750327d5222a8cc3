#include "sim/analysis/statistics/value_bins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "sim/io/output/block_file.hpp"

namespace swsim {
namespace {

// A bin is a float without the last 17 bits of its fraction.
constexpr unsigned dropped_bits = 17;
constexpr int bins_a_doubling = 64;
constexpr int bin_of_zero = 1 << 14;
/// Lengths from 1 m on take the bins that follow those of the first metre.
constexpr int bins_unused_by_lengths = (std::bit_cast<std::uint32_t>(1.0F) >> dropped_bits) - bins_a_doubling;
constexpr std::uint32_t largest_saved_count = std::numeric_limits<std::uint16_t>::max();

}  // namespace

std::uint16_t ValueBins::bin_of(double value) const {
  const auto size = static_cast<float>(std::min<double>(std::abs(value), std::numeric_limits<float>::max()));
  int from_zero =
      static_cast<int>((std::bit_cast<std::uint32_t>(size) + (1U << (dropped_bits - 1))) >> dropped_bits);
  if (of_lengths_) {
    from_zero = size < 1 ? (static_cast<int>(2 * bins_a_doubling * size) + 1) / 2
                         : from_zero - bins_unused_by_lengths;
  }
  return bin_of_zero + (value < 0 ? -from_zero : from_zero);
}

double ValueBins::middle_of(std::uint16_t bin) const {
  const std::uint32_t from_zero = std::abs(bin - bin_of_zero);
  const double size =
      of_lengths_ && from_zero < bins_a_doubling
          ? 1.0 * from_zero / bins_a_doubling
          : std::bit_cast<float>((from_zero + (of_lengths_ ? bins_unused_by_lengths : 0)) << dropped_bits);
  return bin < bin_of_zero ? -size : size;
}

void ValueBins::add_to_bin(std::uint16_t bin, std::uint32_t count) {
  if (counts_.empty()) {
    counts_.resize(2 * bin_of_zero);
  }
  if (counts_.at(bin) == 0) {
    used_.push_back(bin);
  }
  counts_[bin] += count;
}

void ValueBins::clear() {
  for (const std::uint16_t bin : used_) {
    counts_[bin] = 0;
  }
  used_.clear();
}

double ValueBins::at_rank(std::size_t rank) {
  if (!std::ranges::is_sorted(used_)) {
    std::ranges::sort(used_);
  }
  for (const std::uint16_t bin : used_) {
    if (rank < counts_[bin]) {
      return middle_of(bin);
    }
    rank -= counts_[bin];
  }
  return NAN;
}

// Pairs of a bin and its count, up to a count of 0. A bin with a very large count stands more than once.
void ValueBins::save(std::string& bytes) const {
  for (const std::uint32_t bin : used_) {
    for (std::uint32_t left = counts_[bin]; left > 0; left -= std::min(left, largest_saved_count)) {
      append_bytes(bytes, bin << 16U | std::min(left, largest_saved_count));
    }
  }
  append_bytes(bytes, std::uint32_t{0});
}

void ValueBins::add_saved(std::string_view& bytes) {
  for (std::uint32_t pair = 0; (pair = take_bytes<std::uint32_t>(bytes)) != 0;) {
    add_to_bin(pair >> 16U, pair & largest_saved_count);
  }
}

}  // namespace swsim
