#include "sim/ensemble/member_values.hpp"

#include <algorithm>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/random.hpp"

namespace swsim {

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
  for (auto& [name, text] : resolved_sections(settings)) {
    if (name == "ensemble") {
      ensemble_section_ = std::move(text);
    }
  }
}

std::string MemberConfigs::text_of(Settings member) const {
  member.ensemble.reset();
  std::string config;
  for (const auto& [name, text] : resolved_sections(std::move(member))) {
    config += name == "ensemble" ? ensemble_section_ : text;
  }
  return config;
}

}  // namespace swsim
