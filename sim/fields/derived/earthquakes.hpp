#pragma once

#include <tuple>

#include "sim/core/reporter.hpp"
#include "sim/fields/shared_cache.hpp"
#include "sim/model/bed.hpp"
#include "sim/model/field_source.hpp"

namespace swsim {

/// Moves the bed, and the water on it, by a config's earthquake. Members with the same faults share the work.
class Earthquakes {
 public:
  Earthquakes(const Grid& grid, Reporter& reporter) : grid_(grid), reporter_(reporter) {}

  /// Each gives its first argument back if there is no earthquake.
  SharedBed moved_bed(const SharedBed& bed, const Settings& settings);
  /// `heights` are those of the first surface or interface, and may be null.
  SharedSource lifted_water(const SharedSource& heights, const Settings& settings);

 private:
  /// For a slip_factor of 1.
  SharedField uplift_m(EarthquakeSettings earthquake);

  const Grid& grid_;
  Reporter& reporter_;
  SharedCache<EarthquakeSettings, Field> uplifts_;
  SharedCache<std::tuple<SharedBed, SharedField, double>, Bed> beds_;
};

}  // namespace swsim
