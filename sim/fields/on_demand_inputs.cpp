#include "sim/fields/on_demand_inputs.hpp"

namespace swsim {

OnDemandInputs::OnDemandInputs(InputLibrary& library, Settings settings)
    : library_(library), settings_(std::move(settings)) {
  settings_.ensemble.reset();  // its lists grow with the members, and no input depends on them
}

OceanInputs& OnDemandInputs::hold() const {
  if (!held_) {
    held_ = library_.inputs_for(settings_);
  }
  return *held_;
}

SharedField OnDemandInputs::depth() {
  if (held_) {
    return held_->depth();
  }
  Settings seabed = settings_;
  seabed.initial = {};
  seabed.forcing = {};
  seabed.boundaries.outside = {};
  return library_.inputs_for(seabed)->depth();
}

}  // namespace swsim
