// The drag law and the cyclone. The host defines the two constants that it shares with them.
#include "kernels/base/values.cl"

// Stress over wind, in kg/(m² s): the coefficient of Garratt (1977), which stops growing in a hurricane.
INLINE lane wind_drag(lane wind_u, lane wind_v) {
  const lane speed = sqrt(wind_u * wind_u + wind_v * wind_v);
  const lane coefficient = lesser((750 + 67 * speed) / 1000000, (lane)((real)25 / 10000));
  return AIR_DENSITY_KG_M3 * coefficient * speed;
}

typedef struct {
  lane wind[2];   // m/s
  lane pressure;  // Pa above the reference
} StormAir;

// Holland (1980), at `distance` from the eye, which lies along the unit vector `inward`.
INLINE StormAir holland_air(const Storm* storm, lane distance, const lane inward[2]) {
  const real inflow_angle = radians((real)20);
  const lane r = greater(distance, (lane)(storm->radius_m / 1000));
  const lane s = exp(storm->shape * log(storm->radius_m / r));
  const lane decay = exp(-lesser(s, (lane)((real)80)));
  const lane half_rf = r * (HALF * fabs(storm->coriolis_per_s));
  const lane cyclostrophic = storm->max_wind_m_s * storm->max_wind_m_s * exp(ONE) * s * decay;
  // sqrt(a + b²) - b, in a form that keeps its digits far from the storm
  const lane speed = SURFACE_SHARE_OF_GRADIENT_WIND * cyclostrophic /
                     (sqrt(cyclostrophic + half_rf * half_rf) + half_rf + FLT_MIN);

  const real turn = storm->coriolis_per_s < 0 ? -cos(inflow_angle) : cos(inflow_angle);
  const lane around[2] = {turn * inward[Y], -turn * inward[X]};
  StormAir air;
  EACH_DIRECTION(d) {
    const real carried = storm->velocity_m_s[d] / (2 * storm->max_wind_m_s);
    air.wind[d] = storm->wind_scale * speed * (around[d] + sin(inflow_angle) * inward[d] + carried);
  }
  air.pressure = storm->pressure_drop_pa * (decay - ONE);
  return air;
}
