#include "sim/fields/on_demand_inputs.hpp"

namespace swsim {

OnDemandInputs::OnDemandInputs(InputLibrary& library, Settings settings)
    : library_(library), settings_(std::move(settings)) {
  settings_.ensemble.reset();  // its lists grow with the members, and no input depends on them
}

OceanInputs& OnDemandInputs::hold() {
  if (!held_) {
    held_ = library_.inputs_for(settings_);
  }
  return *held_;
}

}  // namespace swsim
