// What a FIELD is wanted for, which decides its units and how its gaps and times are treated.
#pragma once

#include <string>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

enum class FieldUse { bathymetry, initial, outside, forcing };
enum class FieldUnit { length, speed, stress, pressure };

struct FieldRequest {
  std::string key{};  ///< dotted, for messages
  FieldUse use = FieldUse::forcing;
  FieldUnit unit = FieldUnit::length;
  std::vector<CellBox> needed{};  ///< the cells whose values matter
  Date start{};
  double duration_s = 0;
  double last_frame_s = 0;  ///< the first multiple of forcing.interval at or after the end

  bool may_vary() const { return use == FieldUse::outside || use == FieldUse::forcing; }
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
