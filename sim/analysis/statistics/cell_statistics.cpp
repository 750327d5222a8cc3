#include "sim/analysis/statistics/cell_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace swsim {

void CellSample::assign(std::span<const double> values, WhenDry rule, double ground_m) {
  given_.assign(values.begin(), values.end());
  present_ = given_;
  const double dry_value = fill_dry_members(present_, rule, ground_m);
  dry_surface_m_ = rule == WhenDry::on_ground ? dry_value : NAN;
  std::erase_if(present_, [](double value) { return std::isnan(value); });
  sorted_ = false;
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

double CellSample::minimum() const { return present_.empty() ? NAN : unless_dry(std::ranges::min(present_)); }

double CellSample::maximum() const { return present_.empty() ? NAN : std::ranges::max(present_); }

double CellSample::share_above(double threshold) const {
  const auto above = std::ranges::count_if(given_, [threshold](double value) { return value > threshold; });
  return present_.empty() ? NAN : static_cast<double>(above) / given_.size();
}

double CellSample::quantile(double probability, GapRank gaps) {
  if (!sorted_) {
    std::ranges::sort(present_);
    sorted_ = true;
  }
  const double ranked = gaps == GapRank::unranked ? present_.size() : given_.size();
  const double below = gaps == GapRank::lowest ? given_.size() - present_.size() : 0;
  double rank = probability * (ranked - 1) - below;
  rank = std::abs(rank - std::round(rank)) < 1e-9 ? std::round(rank) : rank;
  if (rank < 0 || rank > present_.size() - 1.0) {
    return NAN;
  }
  return unless_dry(std::lerp(present_[std::lround(std::floor(rank))], present_[std::lround(std::ceil(rank))],
                              rank - std::floor(rank)));
}

}  // namespace swsim
