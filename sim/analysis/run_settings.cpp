#include "sim/analysis/run_settings.hpp"

#include <algorithm>

#include "sim/config/config.hpp"

namespace swsim {

std::optional<Settings> settings_if_readable(const OutputReader& file) {
  try {
    return parse_stored_config(file.text("swsim_config"), file.path());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_sweep(const OutputReader& file) {
  const auto settings = settings_if_readable(file);
  if (!settings || !settings->ensemble) {
    return false;
  }
  const auto& ensemble = *settings->ensemble;
  return !ensemble.forecast && !ensemble.perturb_eta1 && !ensemble.perturb_eta2 &&
         std::ranges::all_of(ensemble.vary, [](const auto& varied) {
           return varied.second.distribution == Distribution::listed;
         });
}

}  // namespace swsim
