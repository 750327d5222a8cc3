// What a variable of an output file stands for.
#pragma once

#include <array>
#include <string_view>

#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// What a variable holds of the snapshot variable that it comes from. `none` is that variable itself.
enum class Statistic {
  none,
  mean,
  standard_deviation,
  minimum,
  maximum,
  quantile,
  exceedance,
  probability,
  eof,
  other
};

/// Sets the attributes from which meaning_of() reads these back.
void record_meaning(FileVariable& variable, std::string_view source, Statistic statistic);

/// Of the variable that holds this statistic of `source`, as "eta1_std".
std::string statistic_name(std::string_view source, Statistic statistic);

/// Where a member that has no value in a cell stands among those that have one.
enum class GapRank { unranked, lowest, highest };

/// What a quantity's values are like, beyond its units.
struct ValueTraits {
  bool centred_on_zero = false;
  bool non_negative = false;
  bool heavy_tailed = false;    ///< a few cells, at a coast or where a layer is thin, dwarf all others
  bool surface_height = false;  ///< has no value where the ground is dry, and is never below the ground
  bool water_depth = false;     ///< is 0 where the ground is dry
  bool phase = false;           ///< in degrees, on a circle
  GapRank gap_rank = GapRank::unranked;
};

ValueTraits traits_of(std::string_view name);

struct Meaning {
  const VariableInfo* source = nullptr;  ///< null for a variable that comes from no snapshot variable
  Statistic statistic = Statistic::other;

  bool is_of(std::string_view name) const { return source != nullptr && source->name == name; }
  int layer() const { return source != nullptr ? source->layer : 0; }
  ValueTraits traits() const { return traits_of(source != nullptr ? source->name : ""); }
};

/// From the variable's attributes, or else from the table of snapshot variables.
Meaning meaning_of(const OutputReader& file, const std::string& name);

/// The variable with this meaning, or null.
const ResultVariable* find_by_meaning(const OutputReader& file, std::string_view source, Statistic statistic);

}  // namespace swsim
