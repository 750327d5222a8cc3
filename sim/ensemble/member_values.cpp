#include "sim/ensemble/member_values.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/random.hpp"

namespace swsim {
namespace {

std::string config_without_ensemble(Settings settings) {
  settings.ensemble.reset();
  return resolved_config(settings);
}

}  // namespace

MemberValues member_values(const EnsembleSettings& ensemble, int number) {
  MemberValues values;
  for (const auto& [key, variation] : ensemble.vary) {
    const RandomStream stream(ensemble.seed, key, number);
    const auto& given = variation.values;
    switch (variation.distribution) {
      case Distribution::listed:
        values[key] = given.at(number);
        break;
      case Distribution::normal:
        values[key] = given[0] + given[1] * stream.normals(1).front();
        break;
      case Distribution::uniform:
        values[key] = std::lerp(given[0], given[1], stream.uniform());
        break;
    }
  }
  return values;
}

Settings member_settings(const Settings& settings, int number) {
  if (!settings.ensemble || settings.ensemble->vary.empty()) {
    return settings;
  }
  try {
    return with_values(settings, member_values(*settings.ensemble, number));
  } catch (const InputError& error) {
    throw InputError("member {}: {}\nChange the list, or narrow the distribution; a uniform one has bounds",
                     number, error.what());
  }
}

MemberConfigs::MemberConfigs(const Settings& settings) {
  const auto whole = resolved_config(settings);
  const auto bare = config_without_ensemble(settings);
  const auto [in_whole, in_bare] = std::ranges::mismatch(whole, bare);
  ending_.assign(in_whole, whole.end());
  replaced_bytes_ = bare.end() - in_bare;
}

std::string MemberConfigs::text_of(const Settings& member) const {
  auto text = config_without_ensemble(member);
  return text.replace(text.size() - replaced_bytes_, replaced_bytes_, ending_);
}

}  // namespace swsim
