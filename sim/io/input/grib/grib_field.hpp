// What a GRIB field is, and when it applies.
#pragma once

#include "sim/io/eccodes/link.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// All that tells a field from others, except its time and its member.
struct GribIdentity {
  std::string parameter;               ///< ecCodes's short name, as "10u"
  std::string level;                   ///< as "10-HTGL"
  std::string over_time{};             ///< "mean", "sum", "max" and so on; empty for one moment
  std::string over_members{};          ///< "ensmean", "spread" and so on; empty for one forecast
  std::vector<std::string> aliases{};  ///< of `parameter`, in lower case

  /// As "uflx:0-SFC:mean".
  std::string name() const;
};

struct GribField {
  GribPlace place;
  std::string grid;              ///< equal for fields on the same grid
  std::pair<int, int> member{};  ///< its number, and then its kind, since n1 and p1 share a number
  RecordTime time{};
  std::string time_fault{};  ///< why `time` could not be worked out; empty if it was
};

GribIdentity identify_grib_field(const GribKeys& keys);
GribField describe_grib_field(GribPlace place, const GribKeys& keys);

}  // namespace swsim
