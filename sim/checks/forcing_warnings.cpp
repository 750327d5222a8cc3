// Each check gives its warning, or an empty string.
#include "sim/checks/forcing_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/core/quantity.hpp"
#include "sim/fields/vector_components.hpp"

namespace swsim {
namespace {

/// Two different variables may be equal by chance if they are uniform, but hardly otherwise.
std::string check_repeated_component(const Member& member) {
  const InputSpecs& given = member.settings.fields;
  for (const InputInfo& input : input_table()) {
    const std::string key(input.key);
    const std::string other = other_component(key).value_or(key);
    if (!is_eastward_component(key) || !given.from_file(key) || !given.from_file(other)) {
      continue;
    }
    const SharedField values = member.inputs->field(key);
    const bool varies = std::ranges::max(*values) - std::ranges::min(*values) > 1e-6;
    if (given[key] == given[other] || (varies && *values == *member.inputs->field(other))) {
      return fmt::format(
          "{} and {} take the same values from {}, so the vector lies along one diagonal everywhere. Check "
          "`variable:`",
          key, other, std::get<FileField>(given[key].value_or(FieldSpec{}).source).paths.front().string());
    }
  }
  return {};
}

using Frames = std::map<std::string, SharedField>;  ///< by key

Frames all_frames_at(OceanInputs& inputs, double time_s) {
  Frames frames;
  for (const InputInfo& input : input_table()) {
    if (const SharedSource source = inputs.source(input.key); source && source->varies()) {
      frames.emplace(input.key, source->at(time_s));
    }
  }
  return frames;
}

/// Compares each field, within a few intervals, with the straight line that the run draws across them.
std::string check_sampling(const Member& member) {
  constexpr double along = 0.382;  // no simple fraction, at which a wave that fits the interval would hide
  constexpr double tolerance = 0.03;
  constexpr double negligible_si = 1e-4;  // the far tail of a pulse changes fast, and does nothing
  OceanInputs& inputs = *member.inputs;
  const double interval_s = member.settings.forcing.interval_s;
  const double intervals = member.settings.time.duration_s / interval_s;
  std::map<std::string, double> errors;
  std::map<std::string, double> sizes;
  for (const double first :
       std::set{std::floor(0.23 * intervals), std::floor(0.59 * intervals), std::floor(0.91 * intervals)}) {
    const Frames before = all_frames_at(inputs, first * interval_s);
    const Frames between = all_frames_at(inputs, (first + along) * interval_s);
    const Frames after = all_frames_at(inputs, (first + 1) * interval_s);
    for (const auto& [key, field] : between) {
      const Field& from = *before.at(key);
      const Field& to = *after.at(key);
      double& error = errors[key];
      double& size = sizes[key];
      for (std::size_t n = 0; n < field->size(); ++n) {
        error = std::max(error, std::abs((*field)[n] - std::lerp(from[n], to[n], along)));
        size = std::max({size, std::abs((*field)[n]), std::abs(from[n]), std::abs(to[n])});
      }
    }
  }
  for (const auto& [key, error] : errors) {
    if (sizes[key] > negligible_si && error > tolerance * sizes[key]) {
      return fmt::format(
          "{} changes too fast to be sampled every {}: between samples the run misses it by {:.0f}% of its "
          "size. Shorten forcing.interval",
          key, format_quantity(interval_s, Dimension::time), 100 * error / sizes[key]);
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> forcing_warnings(const Member& member) {
  std::vector warnings{check_repeated_component(member), check_sampling(member)};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
