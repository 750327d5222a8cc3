// What a FIELD is wanted for, and where and when.
#pragma once

#include <string>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// Of rain or infiltration. It is 3,600 mm/h, and anything faster was meant in other units.
inline constexpr double fastest_water_flux_m_s = 1e-3;

struct FieldRequest {
  std::string key{};  ///< dotted, for messages
  FieldUse use = FieldUse::forcing;
  FieldUnit unit = FieldUnit::length;
  std::vector<CellBox> needed{};  ///< the cells whose values matter
  Date start{};
  double duration_s = 0;

  int layer = 0;          ///< 0 upper, 1 lower: the field matters where this layer exists
  bool is_patch = false;  ///< it is one of a list of reliefs, which need only cover the region together
  bool is_part = false;   ///< of a relief that has been checked as a whole

  std::optional<RowSpan> rows{};  ///< a slab wants only these, and its fields have no others

  bool may_vary() const { return swsim::may_vary(use); }
  bool operator==(const FieldRequest&) const = default;
};

/// Runs `action`, and puts `subject` before the message of any InputError.
template <typename Action>
auto with_context(const std::string& subject, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", subject, error.what());
  }
}

}  // namespace swsim
