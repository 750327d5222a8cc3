// From the wind at 10 m to its stress, and back. The host defines AIR_DENSITY_KG_M3.
#include "kernels/base/values.cl"

// Stress over wind, in kg/(m² s): the coefficient of Garratt (1977), up to `max_coefficient`.
INLINE lane drag_at_speed(lane speed, real max_coefficient) {
  const lane coefficient = lesser((750 + 67 * speed) / 1000000, (lane)max_coefficient);
  return AIR_DENSITY_KG_M3 * coefficient * speed;
}

INLINE lane wind_drag(lane wind_u, lane wind_v, real max_coefficient) {
  return drag_at_speed(sqrt(wind_u * wind_u + wind_v * wind_v), max_coefficient);
}

// The speed of the wind that exerts a stress of this size, which is not 0. Each round cuts the error to a
// third or less.
INLINE lane speed_of_stress(lane stress, real max_coefficient) {
  lane speed = (lane)((real)10);
  UNROLLED(n, 8) { speed = square_root(stress * speed * reciprocal(drag_at_speed(speed, max_coefficient))); }
  return speed;
}
