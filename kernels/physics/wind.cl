// The cyclone. The host defines the constants that it shares with it, FITS_WIND_RADII and REACHES_MAX_WIND.
#include "kernels/physics/wind_drag.cl"

typedef struct {
  lane wind[2];   // m/s
  lane pressure;  // Pa above the reference
} StormAir;

// Scales the symmetric `speed` to fit the track's radii. Each quadrant's factor holds in its middle, and the
// weights between two middles are the squared cosine and sine.
INLINE lane fitted_speed(const Storm* storm, lane speed, lane log_radius, const lane inward[2]) {
  const lane north_east = -(inward[X] + inward[Y]);  // √2 times the cosine of the angle from there
  const lane south_east = inward[Y] - inward[X];
  const lane towards[QUADRANTS] = {north_east, south_east, -north_east, -south_east};
  lane log_factor = (lane)ZERO;
  lane log_peak = (lane)ZERO;
  UNROLLED(q, QUADRANTS) {
    const QuadrantFactor* factor = &storm->quadrants[q];
    lane own = (lane)factor->inner;
    UNROLLED(n, FIT_NODES - 1) {
      const lane fraction = (log_radius - factor->start[n]) * factor->inverse_width[n];
      own += factor->rise[n] * lesser(greater(fraction, (lane)ZERO), (lane)ONE);
    }
    const lane facing = greater(towards[q], (lane)ZERO);
    log_factor += HALF * facing * facing * own;
    log_peak += HALF * facing * facing * factor->inner;
  }
  return lesser(speed * exp(log_factor), storm->max_wind_m_s * exp(log_peak));
}

// Holland (1980), at `distance` from the eye, which lies along the unit vector `inward`.
INLINE StormAir holland_air(const Storm* storm, lane distance, const lane inward[2]) {
  const real inflow_angle = radians(INFLOW_ANGLE_DEG);
  const lane r = greater(distance, (lane)(storm->radius_m / 1000));
  const lane log_radius = -log(storm->radius_m / r);
  const lane s = exp(-storm->shape * log_radius);
  const lane decay = exp(-lesser(s, (lane)((real)80)));
  const real f = fabs(storm->coriolis_per_s);
  const lane half_rf = r * (HALF * f);
  // To reach its maximum wind in full, the vortex makes up for the Coriolis force at that radius.
  const real peak_squared =
      storm->max_wind_m_s * (storm->max_wind_m_s + (REACHES_MAX_WIND ? storm->radius_m * f : ZERO));
  const lane cyclostrophic = peak_squared * exp(ONE) * s * decay;
  // sqrt(a + b²) - b, in a form that keeps its digits far from the storm
  lane speed = (REACHES_MAX_WIND ? ONE : SURFACE_SHARE_OF_GRADIENT_WIND) * cyclostrophic /
               (sqrt(cyclostrophic + half_rf * half_rf) + half_rf + FLT_MIN);
  if (FITS_WIND_RADII) {
    // Holland's profile is too strong inside the eyewall, where the air turns nearly as a solid body.
    speed = lesser(speed, r * (storm->max_wind_m_s / storm->radius_m));
    speed = fitted_speed(storm, speed, log_radius, inward);
  }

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
