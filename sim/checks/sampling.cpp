#include "sim/checks/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace swsim {
namespace {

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

}  // namespace

std::optional<SamplingMiss> sampling_miss(const Member& member, double interval_s) {
  constexpr double along = 0.382;  // no simple fraction, at which a wave that fits the interval would hide
  constexpr double tolerance = 0.03;
  constexpr double negligible_si = 1e-4;  // the far tail of a pulse changes fast, and does nothing
  OceanInputs& inputs = *member.inputs;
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
      return SamplingMiss{key, error / sizes[key]};
    }
  }
  return std::nullopt;
}

}  // namespace swsim
