// The parts of a Flow and of the Weather, with their names in a config and their units.
#pragma once

#include "sim/fields/field_request.hpp"

namespace swsim {

/// `make(part, name, unit)` for each part in turn.
template <typename T, typename Make>
auto each_part(const Flow<T>& flow, Make make) {
  using enum FieldUnit;
  return Flow<decltype(make(flow.eta1, "", length))>{
      make(flow.eta1, "eta1", length), make(flow.eta2, "eta2", length), make(flow.u1, "u1", speed),
      make(flow.v1, "v1", speed),      make(flow.u2, "u2", speed),      make(flow.v2, "v2", speed)};
}

template <typename T, typename Make>
auto each_part(const Weather<T>& weather, Make make) {
  using enum FieldUnit;
  return Weather<decltype(make(weather.tau_x, "", stress))>{
      make(weather.tau_x, "tau_x", stress), make(weather.tau_y, "tau_y", stress),
      make(weather.wind_u, "wind_u", speed), make(weather.wind_v, "wind_v", speed),
      make(weather.pressure, "pressure", pressure)};
}

}  // namespace swsim
