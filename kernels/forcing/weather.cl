// Makes a frame of stress and pressure from the given fields and the cyclone.
#include "kernels/base/storage.cl"
#include "kernels/physics/column.cl"
#include "kernels/physics/wind.cl"

// Sets the unit vector towards the eye, and returns the distance to it in metres.
INLINE lane locate_eye(const Storm* storm, lane x, const Row* row, lane inward[2]) {
  const bool spherical = storm->earth_radius_m > 0;
  inward[X] = storm->centre[X] - x;
  inward[Y] = (lane)(storm->centre[Y] - row->y);
  lane upward = (lane)ZERO;
  if (spherical) {  // the eye as a unit vector, in the cell's own east, north and up
    const lane towards_meridian = storm->cos_latitude * cos(inward[X]);
    inward[X] = storm->cos_latitude * sin(inward[X]);
    inward[Y] = row->cos_latitude * storm->sin_latitude - row->sin_latitude * towards_meridian;
    upward = row->sin_latitude * storm->sin_latitude + row->cos_latitude * towards_meridian;
  }
  EACH_DIRECTION(d) {
    if (storm->period[d] > 0) {
      inward[d] -= storm->period[d] * rint(inward[d] / storm->period[d]);
    }
  }
  const lane length = sqrt(inward[X] * inward[X] + inward[Y] * inward[Y]);
  EACH_DIRECTION(d) { inward[d] /= length + FLT_MIN; }
  return spherical ? storm->earth_radius_m * atan2(length, upward) : length;
}

// R-CLIPER (Tuleya et al. 2007), in m/s.
INLINE lane storm_rain(const Storm* storm, lane distance) {
  const lane inner =
      storm->eye_rain_m_s + (storm->peak_rain_m_s - storm->eye_rain_m_s) * (distance / storm->rain_radius_m);
  const lane folds = lesser((distance - storm->rain_radius_m) / storm->rain_decay_m, (lane)(real)60);
  return where(distance < storm->rain_radius_m, inner, storm->peak_rain_m_s * exp(-folds));
}

// Given weather has a weak copy of the same storm, so the vortex takes its place near the eye.
INLINE lane blended(const Storm* storm, lane distance, lane given, lane vortex) {
  const lane inside = (storm->blend_end_m - distance) / (storm->blend_end_m - storm->blend_start_m);
  const lane share = lesser(greater(inside, (lane)ZERO), (lane)ONE);
  return share * vortex + (ONE - share * storm->strength) * given;
}

// `given` and `storms` may be null. The host defines GIVEN_FIELDS, STORM_RAINS, BLENDS_WIND and
// BLENDS_PRESSURE.
kernel void make_weather_frame(BASIN_PARAMETERS, global const real* given, const int given_planes,
                               global const Mixture* mixtures, global const Storm* storms,
                               global const real* max_drags, global real* frame) {
  const Basin basin = BASIN(get_global_id(2));
  const Place place = {get_global_id(0) * LANES, get_global_id(1)};
  if (place.column >= layout.nx || place.row >= layout.ny) {
    return;
  }
  const lane depth_m = load_depth(&basin, place);
  if (!any_lane(is_active(&basin.physics, depth_m))) {
    return;
  }
  lane value[GIVEN_RAIN_PLANE + 1];
  UNROLLED(n, GIVEN_RAIN_PLANE + 1) {
    value[n] = (lane)ZERO;
    if (given && n < GIVEN_FIELDS) {
      const Mixture mixture = mixtures[basin.member * GIVEN_FIELDS + n];
      const lane before = load(&basin, given, given_planes, mixture.before_plane, place);
      const lane after = load(&basin, given, given_planes, mixture.after_plane, place);
      value[n] = before + mixture.weight_after * (after - before);
    }
  }
  if (storms) {
    const Storm storm = storms[basin.member];
    LaneParts x;
    UNROLLED(n, LANES) { x.each[n] = (place.column + n) * storm.column_spacing; }
    lane inward[2];
    const Row row = metrics_of(&basin, place.row);
    const lane distance = locate_eye(&storm, x.all, &row, inward);
    const StormAir air = holland_air(&storm, distance, inward);
    EACH_DIRECTION(d) {
      const lane wind = value[WIND_PLANE + d];
      value[WIND_PLANE + d] = BLENDS_WIND ? blended(&storm, distance, wind, air.wind[d]) : wind + air.wind[d];
    }
    const lane pressure = value[PRESSURE_PLANE];
    value[PRESSURE_PLANE] =
        BLENDS_PRESSURE ? blended(&storm, distance, pressure, air.pressure) : pressure + air.pressure;
    if (STORM_RAINS) {
      value[GIVEN_RAIN_PLANE] += storm_rain(&storm, distance);
    }
  }
  const lane drag = wind_drag(value[WIND_PLANE + X], value[WIND_PLANE + Y], max_drags[basin.member]);
  EACH_DIRECTION(d) { value[STRESS_PLANE + d] += drag * value[WIND_PLANE + d]; }
  // Inputs need not be finite over land, and must not leak from it.
  if (HAS_SOURCES) {  // the land beyond a wall must stay dry
    store(&basin, frame, WEATHER_PLANES, RAIN_PLANE, place,
          where(is_active(&basin.physics, depth_m) & (column_numbers(place.column) < (real)layout.nx),
                greater(value[GIVEN_RAIN_PLANE], (lane)ZERO), ZERO));
  }
  UNROLLED(n, AIR_WEATHER_PLANES) {
    const lane stored = value[n == AIR_PRESSURE_PLANE ? PRESSURE_PLANE : n];
    store(&basin, frame, WEATHER_PLANES, n, place, where(is_active(&basin.physics, depth_m), stored, ZERO));
  }
}
