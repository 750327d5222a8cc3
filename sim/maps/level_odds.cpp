#include "sim/maps/level_odds.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {

LevelOdds::LevelOdds(std::vector<Knot> knots, double ground_m) : knots_(std::move(knots)) {
  for (const Knot& knot : knots_) {
    wet_chance_ = std::isnan(knot.level_m) ? std::fmin(wet_chance_, knot.chance) : wet_chance_;
  }
  std::erase_if(knots_, [](const Knot& knot) { return std::isnan(knot.level_m + knot.chance); });
  std::ranges::sort(knots_, {}, [](const Knot& knot) { return std::pair{knot.level_m, -knot.chance}; });
  if (!knots_.empty() && wet_chance_ < 1 && ground_m < knots_.front().level_m) {
    knots_.insert(knots_.begin(), {ground_m, wet_chance_});
  }
  // Quantiles lie between members and thresholds count them, so the two may disagree by a member.
  double least = wet_chance_;
  for (Knot& knot : knots_) {
    least = knot.chance = std::min(knot.chance, least);
  }
}

double LevelOdds::chance_above(double level_m) const {
  const auto next = std::ranges::upper_bound(knots_, level_m, {}, &Knot::level_m);
  if (next == knots_.end()) {
    return 0;
  }
  if (next == knots_.begin()) {
    return wet_chance_;
  }
  const Knot& last = *std::prev(next);
  return std::lerp(last.chance, next->chance, (level_m - last.level_m) / (next->level_m - last.level_m));
}

double LevelOdds::level_m(double chance) const {
  if (knots_.empty() || chance > wet_chance_) {
    return NAN;
  }
  const auto next = std::ranges::find_if(knots_, [&](const Knot& knot) { return knot.chance < chance; });
  if (next == knots_.begin() || next == knots_.end()) {
    return (next == knots_.end() ? knots_.back() : knots_.front()).level_m;
  }
  const Knot& last = *std::prev(next);
  return std::lerp(last.level_m, next->level_m, (last.chance - chance) / (last.chance - next->chance));
}

}  // namespace swsim
