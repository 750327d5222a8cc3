// The `rivers` section of a config.
#pragma once

#include <map>

#include "sim/model/settings/field_spec.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// Whatever is empty is found from the table.
struct DischargeTable {
  std::filesystem::path file;
  std::string column{};
  std::string site{};
  std::string units{};
  std::string zone{};
  bool operator==(const DischargeTable&) const = default;
};

struct River {
  std::string name;
  Position position{};
  double radius_m = 0;
  std::variant<double, FormulaField, DischargeTable> discharge = 0.0;  ///< a number is in m³/s
  double scale = 1;
  std::map<std::string, double> tracers{};
  bool operator==(const River&) const = default;
};

}  // namespace swsim
