// The chance that the water of a cell passes any level, from the few levels at which statistics tell it.
#pragma once

#include <vector>

namespace swsim {

/// Linear between the levels that are known.
class LevelOdds {
 public:
  struct Knot {
    double level_m;  ///< NaN for dry ground
    double chance;   ///< that the water stands higher
  };

  LevelOdds() = default;
  /// The knots come in any order. `ground_m` is the level at which the cell begins to fill.
  LevelOdds(std::vector<Knot> knots, double ground_m);

  double chance_above(double level_m) const;
  /// The level that is passed with this chance, or NaN if the cell is then dry.
  double level_m(double chance) const;

 private:
  std::vector<Knot> knots_;  ///< levels rise and chances fall
  double wet_chance_ = 1;
};

}  // namespace swsim
