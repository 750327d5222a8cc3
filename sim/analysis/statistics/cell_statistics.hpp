// Statistics of one cell's values over the members.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "sim/analysis/dry_members.hpp"
#include "sim/analysis/statistics/value_bins.hpp"
#include "sim/io/results/meaning.hpp"

namespace swsim {

/// What a saved sample must still be able to tell.
struct SampleKind {
  std::vector<double> thresholds{};
  bool has_quantiles = false;
  bool is_length = false;
  bool is_phase = false;  ///< in degrees. Its mean needs every value, so all are saved
};

/// Takes the members' values, or samples of other members that were saved, and then gives their statistics.
/// A saved sample has all of those exactly but its quantiles, which it has from ValueBins. Each result is NaN
/// where the members that have a value are too few.
class CellSample {
 public:
  explicit CellSample(SampleKind kind = {}) : kind_(std::move(kind)), bins_(kind_.is_length) {}

  void clear();
  /// Of members that have a value.
  void add(std::span<const double> values);
  /// Adds the sample that lies at the front of `bytes`, and takes it off. No bytes are an empty sample.
  void add_saved(std::string_view& bytes);
  /// Only clear() may follow.
  void save(std::string& bytes);
  /// Ends the adding. Of all `members`, the rule may give a value to those that have none.
  void settle(std::size_t members, WhenDry rule = WhenDry::absent, double ground_m = NAN);
  /// All of that at once, from one value for each member, with NaN for a member that has none.
  void assign(std::span<const double> values, WhenDry rule = WhenDry::absent, double ground_m = NAN);

  std::size_t members() const { return members_; }
  /// Those with a value of their own.
  std::size_t wet_members() const { return wet_.count; }

  /// These four are over the members that have a value. An extreme or a quantile of the surface is NaN where
  /// it falls on a dry member, as in that member's own file.
  double mean() const;
  /// Divides by their count less one.
  double standard_deviation() const;
  double minimum() const { return counted_.count > 0 ? unless_dry(counted_.lowest) : NAN; }
  double maximum() const { return counted_.count > 0 ? counted_.highest : NAN; }

  /// A dry member is never above a threshold. Saved samples know only the thresholds of their kind.
  std::size_t count_above(double threshold) const;
  double share_above(double threshold) const;
  /// Linear between the two nearest ranks, as NumPy's default. NaN where it falls among members with no
  /// value.
  double quantile(double probability, GapRank gaps);

 private:
  struct Moments {
    static Moments of(std::span<const double> values);
    void add(const Moments& other);

    std::size_t count = 0;
    double mean = 0;
    double squares = 0;  ///< the sum, of departures from the mean
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
  };

  double unless_dry(double value) const { return value == dry_surface_m_ ? NAN : value; }
  /// From 0, among the members that count.
  double at_rank(std::size_t rank);
  double wet_at_rank(std::size_t rank);

  SampleKind kind_;
  Moments wet_;
  std::vector<double> values_;  ///< that were added one by one
  std::size_t in_place_ = 0;  ///< so many of the first are the lowest, and the last of those is their highest
  ValueBins bins_;            ///< of saved samples
  std::vector<std::uint32_t> saved_above_ = std::vector<std::uint32_t>(kind_.thresholds.size());

  std::size_t members_ = 0;
  Moments counted_;  ///< with the dry members that the rule counts
  double dry_value_ = NAN;
  double dry_surface_m_ = NAN;
};

}  // namespace swsim
