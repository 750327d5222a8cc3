#include "tests/support/ocean/ocean.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "sim/config/config.hpp"
#include "sim/model/stability.hpp"
#include "sim/solver/convolution.hpp"
#include "sim/solver/reals.hpp"

namespace swsim::test {

Device& shared_device() {
  static Device& device = *new Device;  // never destroyed, since the driver may be unloaded first
  return device;
}

Settings settings_of(const std::string& yaml, const std::vector<std::string>& overrides) {
  return parse_config(yaml, source_folder() / "configs/test.yaml", overrides);
}

Ocean::Ocean(const Settings& all_settings, const Tuning& tuning, Device& device)
    : settings(all_settings),
      grid(all_settings),
      library(grid, field_smoother(device, grid), reporter),
      member{0, settings, library.inputs_for(settings)},
      step_s(settings.time.step_s.value_or(stability_limit(member, grid).automatic_s(settings.time))),
      driver(device, discretisation(), {member}, tuning) {
  driver.start();
}

Field Ocean::field(std::string_view variable) const {
  Field values = widened(driver.snapshot(variable).front());
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw std::runtime_error(std::string(info_of(variable).name) +
                             " is not finite");  // it would pass for land
  }
  std::ranges::replace(values, fill_value, std::numeric_limits<double>::quiet_NaN());
  return values;
}

}  // namespace swsim::test
