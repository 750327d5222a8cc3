#pragma once

#include <span>

#include "sim/fields/field_request.hpp"

namespace swsim {

struct Suspect {
  enum class Kind {
    flag,           ///< such as -9999: it marks a gap, though the file does not say so
    possible_flag,  ///< it stands far from all other values, but the sea has such depths
    wild            ///< nature has no such value
  };

  Kind kind;
  std::size_t index;  ///< in the block
  double value;       ///< in the file's units
};

/// Looks for values that cannot be right among a file's own, before averaging can hide them.
class ValueScreen {
 public:
  explicit ValueScreen(const FieldRequest& request);

  /// Makes gaps of the flags in a block, and gives the worst suspects. `to_si` turns its values into SI.
  std::vector<Suspect> screen(std::span<double> block, double to_si);

 private:
  /// Looks at the highest values of the block, or with a `side` of -1 at the lowest.
  void screen_side(std::span<double> block, double to_si, double side, std::vector<Suspect>& suspects) const;

  bool is_relief_;
  bool is_pressure_;
  double low_si_;  ///< the range that nature keeps to
  double high_si_;
};

}  // namespace swsim
