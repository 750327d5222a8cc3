#pragma once

#include <memory>

#include "sim/model/grid.hpp"
#include "sim/model/settings.hpp"

namespace swsim {

/// A field that lies between two others, such as a file's records. `after` may be null when its weight is 0.
struct Blend {
  SharedField before;
  SharedField after{};
  double weight_after = 0;
};

/// A member's FIELDs, evaluated at cell centres and smoothed. Neither the ramp nor a cyclone is in them.
class OceanInputs {
 public:
  virtual ~OceanInputs() = default;

  /// Metres: 0 on land, and at least the minimum depth elsewhere.
  virtual SharedField depth() = 0;
  /// How many cells were shallower than the minimum.
  virtual std::size_t deepened_cells() const { return 0; }

  virtual Flow<SharedField> initial() = 0;

  /// Pressure is the departure from the reference. A part that does not vary keeps its pointer, and one that
  /// is null stays null.
  virtual Weather<SharedField> weather(double time_s) = 0;
  /// The same with its records still apart, and keeping their pointers, so that a device gets each only once.
  virtual Weather<Blend> weather_blends(double time_s) = 0;
  virtual bool weather_varies() const = 0;

  /// Valid within `sponge_width` + 1 cells of each open side.
  virtual Flow<SharedField> outside(double time_s) = 0;
  virtual bool outside_varies() const = 0;
};

/// One ocean of a batch. A run that is no ensemble is member 0 of a batch of one.
struct Member {
  int number = 0;
  Settings settings;  ///< with its own values of the varied keys
  std::shared_ptr<OceanInputs> inputs;
};

}  // namespace swsim
