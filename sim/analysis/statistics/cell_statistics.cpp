#include "sim/analysis/statistics/cell_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace swsim {

void CellSample::assign(std::span<const double> values) {
  members_ = values.size();
  sorted_ = false;
  present_.clear();
  std::ranges::copy_if(values, std::back_inserter(present_), [](double value) { return !std::isnan(value); });
  // Summing departures from one of the values makes the mean of equal values exact.
  const double first = present_.empty() ? NAN : present_.front();
  const auto add_departure = [first](double sum, double value) { return sum + (value - first); };
  mean_ = first + std::accumulate(present_.begin(), present_.end(), 0.0, add_departure) / present_.size();
}

double CellSample::standard_deviation() const {
  double squares = 0;
  for (const double value : present_) {
    squares += (value - mean_) * (value - mean_);
  }
  return present_.size() > 1 ? std::sqrt(squares / (present_.size() - 1)) : NAN;
}

double CellSample::minimum() const { return present_.empty() ? NAN : std::ranges::min(present_); }

double CellSample::maximum() const { return present_.empty() ? NAN : std::ranges::max(present_); }

double CellSample::share_above(double threshold) const {
  const auto above = std::ranges::count_if(present_, [threshold](double value) { return value > threshold; });
  return present_.empty() ? NAN : static_cast<double>(above) / members_;
}

double CellSample::quantile(double probability, GapRank gaps) {
  if (!sorted_) {
    std::ranges::sort(present_);
    sorted_ = true;
  }
  const double ranked = gaps == GapRank::unranked ? present_.size() : members_;
  const double below = gaps == GapRank::lowest ? members_ - present_.size() : 0;
  double rank = probability * (ranked - 1) - below;
  rank = std::abs(rank - std::round(rank)) < 1e-9 ? std::round(rank) : rank;
  if (rank < 0 || rank > present_.size() - 1.0) {
    return NAN;
  }
  return std::lerp(present_[std::lround(std::floor(rank))], present_[std::lround(std::ceil(rank))],
                   rank - std::floor(rank));
}

}  // namespace swsim
