#pragma once

#include <memory>

#include "sim/model/bed.hpp"
#include "sim/model/field_source.hpp"
#include "sim/model/rivers.hpp"
#include "sim/model/settings/settings.hpp"
#include "sim/model/tides.hpp"

namespace swsim {

/// A member's FIELDs, evaluated at cell centres and smoothed. Neither the ramp nor a cyclone is in them.
class OceanInputs {
 public:
  virtual ~OceanInputs() = default;

  virtual SharedBed bed() = 0;
  /// Of a row of the input table, or of a TracerField; null if the config does not give it. Air pressure is
  /// the departure from the reference, and the outside is valid in outside_zones. The first heights have an
  /// earthquake in them, and physics.roughness_drag is the drag itself, in m/s.
  virtual SharedSource source(std::string_view key) = 0;
  /// Null if the config gives none.
  virtual SharedTide boundary_tide() = 0;
  /// Of each river, with its scale.
  virtual const std::vector<Discharge>& discharges() = 0;

  /// Null if it is not given. A field that does not vary keeps its pointer.
  SharedField field(std::string_view key, double time_s = 0);
  /// Of `input::initial` or `input::outside`.
  Flow<SharedField> flow(const Flow<std::string_view>& inputs, double time_s = 0);
  /// Whether any field of this use varies in time.
  bool varies(FieldUse use);
};

/// One ocean of a batch. A run that is no ensemble is member 0 of a batch of one.
struct Member {
  int number = 0;
  Settings settings;  ///< with its own values of the varied keys
  std::shared_ptr<OceanInputs> inputs;
};

}  // namespace swsim
