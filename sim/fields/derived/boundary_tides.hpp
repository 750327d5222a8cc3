#pragma once

#include "sim/fields/source_cache.hpp"
#include "sim/model/tides.hpp"

namespace swsim {

/// Makes the tide outside the sides, from an atlas or by hand. Members with the same tide share it.
class BoundaryTides {
 public:
  BoundaryTides(const Grid& grid, SourceCache& fields, Reporter& reporter)
      : grid_(grid), fields_(fields), reporter_(reporter) {}

  /// Null if the config gives none. Throws InputError.
  SharedTide tide_for(const Settings& settings, const SharedBed& bed);

 private:
  BoundaryTide make(const Settings& settings, const SharedBed& bed);

  const Grid& grid_;
  SourceCache& fields_;
  Reporter& reporter_;
  SharedCache<std::tuple<TideSettings, Parameters, LayerSettings, SharedBed>, BoundaryTide> made_;
};

}  // namespace swsim
