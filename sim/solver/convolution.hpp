#pragma once

#include "sim/device/device.hpp"
#include "sim/model/grid.hpp"
#include "sim/model/settings/field_spec.hpp"

namespace swsim {

/// Convolves on the device, in float64 where it has that. `planes` holds any number of ny by nx fields, end
/// to end.
Field convolve(Device& device, const Field& planes, int nx, int ny, const SmoothSpec& smooth);

/// Applies a FIELD's `smooth:` on `device`, which must outlive the result.
inline auto field_smoother(Device& device, const Grid& grid) {
  return [&device, nx = grid.nx, ny = grid.ny](const Field& field, const SmoothSpec& smooth) {
    return convolve(device, field, nx, ny, smooth);
  };
}

/// One pass along x and one along y, each with weights and an edge rule of its own.
struct AxisFilter {
  std::vector<double> weights;
  EdgeRule edge = EdgeRule::reflect;
};
Field convolve(Device& device, const Field& planes, int nx, int ny, const AxisFilter& along_x,
               const AxisFilter& along_y);

}  // namespace swsim
