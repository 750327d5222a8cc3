// The record of a cyclone, under the rules of records.h.
// NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

enum { QUADRANTS = 4, FIT_NODES = 4 };

// The factor on the symmetric wind of one quadrant. Its logarithm is piecewise linear in ln(r / radius_m): it
// starts at `inner`, and changes by `rise` over each interval that begins at `start`.
typedef struct {
  real inner;
  real start[FIT_NODES - 1], inverse_width[FIT_NODES - 1], rise[FIT_NODES - 1];
} QuadrantFactor;

// A vortex at one moment. Positions are metres, or radians on a sphere.
typedef struct {
  real centre[2];  // x is measured from the first column's centre
  real sin_latitude, cos_latitude;
  real column_spacing;
  real period[2];       // of a periodic plane, or 0
  real earth_radius_m;  // 0 on a plane
  real velocity_m_s[2];
  real max_wind_m_s, radius_m, shape, pressure_drop_pa;
  real coriolis_per_s;
  real wind_scale;
  real strength;  // under 1 while it fades, beyond the ends of its track
  real blend_start_m, blend_end_m;
  real eye_rain_m_s, peak_rain_m_s, rain_radius_m, rain_decay_m;
  QuadrantFactor quadrants[QUADRANTS];  // NE, SE, SW, NW
} Storm;

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
