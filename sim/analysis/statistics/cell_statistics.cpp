#include "sim/analysis/statistics/cell_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "sim/analysis/distance.hpp"
#include "sim/io/output/block_file.hpp"

namespace swsim {
namespace {

/// Moves each phase by whole turns, to within half a turn of their mean direction.
void unwrap(std::vector<double>& phases_deg) {
  std::complex<double> sum;
  for (const double phase_deg : phases_deg) {
    sum += std::polar(1.0, phase_deg * radians_per_degree);
  }
  const double middle_deg = std::arg(sum) / radians_per_degree;
  for (double& phase_deg : phases_deg) {
    phase_deg = wrapped_near(phase_deg, middle_deg);
  }
}

}  // namespace

CellSample::Moments CellSample::Moments::of(std::span<const double> values) {
  if (values.empty()) {
    return {};
  }
  Moments moments{values.size()};
  // Summing departures from one of the values makes the mean of equal values exact.
  double departures = 0;
  for (const double value : values) {
    departures += value - values.front();
    moments.lowest = std::min(moments.lowest, value);
    moments.highest = std::max(moments.highest, value);
  }
  moments.mean = values.front() + departures / values.size();
  for (const double value : values) {
    moments.squares += (value - moments.mean) * (value - moments.mean);
  }
  return moments;
}

// The pairwise update of Chan, Golub and LeVeque.
void CellSample::Moments::add(const Moments& other) {
  if (other.count == 0) {
    return;
  }
  const double share = static_cast<double>(other.count) / (count + other.count);
  const double apart = other.mean - mean;
  squares += other.squares + apart * apart * count * share;
  mean += apart * share;
  count += other.count;
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
}

void CellSample::clear() {
  wet_ = {};
  values_.clear();
  in_place_ = 0;
  bins_.clear();
  std::ranges::fill(saved_above_, 0);
}

void CellSample::add(std::span<const double> values) {
  wet_.add(Moments::of(values));
  values_.insert(values_.end(), values.begin(), values.end());
}

void CellSample::save(std::string& bytes) {
  append_bytes(bytes, static_cast<std::uint32_t>(wet_.count));
  if (wet_.count == 0) {
    return;
  }
  append_bytes(bytes, std::array{wet_.mean, wet_.squares, wet_.lowest, wet_.highest});
  for (const double threshold : kind_.thresholds) {
    append_bytes(bytes, static_cast<std::uint32_t>(count_above(threshold)));
  }
  if (kind_.is_phase) {
    std::ranges::for_each(values_, [&](double value) { append_bytes(bytes, value); });
  } else if (kind_.has_quantiles) {
    std::ranges::for_each(values_, [&](double value) { bins_.add(value); });
    bins_.save(bytes);
  }
}

void CellSample::add_saved(std::string_view& bytes) {
  const auto count = take_bytes<std::uint32_t>(bytes);
  if (count == 0) {
    return;
  }
  const auto [mean, squares, lowest, highest] = take_bytes<std::array<double, 4>>(bytes);
  wet_.add({count, mean, squares, lowest, highest});
  for (std::uint32_t& above : saved_above_) {
    above += take_bytes<std::uint32_t>(bytes);
  }
  if (kind_.is_phase) {
    std::generate_n(std::back_inserter(values_), count, [&] { return take_bytes<double>(bytes); });
  } else if (kind_.has_quantiles) {
    bins_.add_saved(bytes);
  }
}

void CellSample::settle(std::size_t members, WhenDry rule, double ground_m) {
  if (kind_.is_phase) {
    unwrap(values_);
    wet_ = Moments::of(values_);
  }
  members_ = members;
  counted_ = wet_;
  dry_value_ = wet_.count > 0 && wet_.count < members ? value_when_dry(rule, ground_m, wet_.lowest) : NAN;
  dry_surface_m_ = rule == WhenDry::on_ground ? dry_value_ : NAN;
  if (!std::isnan(dry_value_)) {
    counted_.add({members - wet_.count, dry_value_, 0, dry_value_, dry_value_});
  }
}

void CellSample::assign(std::span<const double> values, WhenDry rule, double ground_m) {
  clear();
  std::ranges::remove_copy_if(values, std::back_inserter(values_),
                              [](double value) { return std::isnan(value); });
  wet_ = Moments::of(values_);
  settle(values.size(), rule, ground_m);
}

double CellSample::mean() const {
  if (counted_.count == 0) {
    return NAN;
  }
  return kind_.is_phase ? std::fmod(counted_.mean + 360, 360) : counted_.mean;
}

double CellSample::standard_deviation() const {
  return counted_.count > 1 ? std::sqrt(counted_.squares / (counted_.count - 1)) : NAN;
}

std::size_t CellSample::count_above(double threshold) const {
  if (threshold >= wet_.highest || threshold < wet_.lowest) {
    return threshold < wet_.lowest ? wet_.count : 0;
  }
  const std::size_t own =
      std::ranges::count_if(values_, [threshold](double value) { return value > threshold; });
  const auto& thresholds = kind_.thresholds;
  return values_.size() == wet_.count
             ? own
             : own + saved_above_.at(std::ranges::find(thresholds, threshold) - thresholds.begin());
}

double CellSample::share_above(double threshold) const {
  return wet_.count == 0 ? NAN : static_cast<double>(count_above(threshold)) / members_;
}

double CellSample::wet_at_rank(std::size_t rank) {
  if (rank == 0 || rank + 1 == wet_.count || wet_.lowest == wet_.highest) {
    return rank == 0 ? wet_.lowest : wet_.highest;
  }
  if (!bins_.empty()) {
    return std::clamp(bins_.at_rank(rank), wet_.lowest, wet_.highest);
  }
  // Ranks are mostly asked for in rising order, so each search is among the values above the last.
  const auto wanted = values_.begin() + rank;
  if (rank == in_place_) {
    std::iter_swap(wanted, std::min_element(wanted, values_.end()));
  } else if (rank + 1 != in_place_) {
    std::nth_element(values_.begin() + (rank > in_place_ ? in_place_ : 0), wanted, values_.end());
  }
  in_place_ = rank + 1;
  return *wanted;
}

// The dry members are all alike, so they move up the ranks of the wet ones that lie above them.
double CellSample::at_rank(std::size_t rank) {
  const std::size_t dry = counted_.count - wet_.count;
  if (dry == 0) {
    return wet_at_rank(rank);
  }
  if (const double above = rank >= dry ? wet_at_rank(rank - dry) : dry_value_; above > dry_value_) {
    return above;
  }
  return rank < wet_.count && wet_.lowest < dry_value_ ? std::min(wet_at_rank(rank), dry_value_) : dry_value_;
}

double CellSample::quantile(double probability, GapRank gaps) {
  const double ranked = gaps == GapRank::unranked ? counted_.count : members_;
  const double below = gaps == GapRank::lowest ? members_ - counted_.count : 0;
  double rank = probability * (ranked - 1) - below;
  rank = std::abs(rank - std::round(rank)) < 1e-9 ? std::round(rank) : rank;
  if (rank < 0 || rank > counted_.count - 1.0) {
    return NAN;
  }
  const double lower = at_rank(std::lround(std::floor(rank)));
  return unless_dry(std::lerp(lower, at_rank(std::lround(std::ceil(rank))), rank - std::floor(rank)));
}

}  // namespace swsim
