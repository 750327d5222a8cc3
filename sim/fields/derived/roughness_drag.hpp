// A tide loses about a third of its energy to internal waves that it raises over rough ground, too short for
// a grid to hold. Jayne and St. Laurent (2001) stand in for them with the linear drag k N h² / 2, where h and
// k are the height and wavenumber of the roughness, and N is the buoyancy frequency at the bed.
#pragma once

#include "sim/fields/shared_cache.hpp"
#include "sim/model/bed.hpp"
#include "sim/model/field_source.hpp"

namespace swsim {

class RoughnessDrag {
 public:
  explicit RoughnessDrag(const Grid& grid) : grid_(grid) {}

  /// In m/s. `frequency` is the source of N, or null where the config gives one number. Null if that is 0.
  SharedSource drag_for(const Settings& settings, const SharedBed& bed, const SharedSource& frequency);

 private:
  const Grid& grid_;
  SharedCache<SharedBed, Field> variances_;  ///< members that share a bed have the same relief
};

}  // namespace swsim
