// The record of a cyclone, under the rules of records.h.
// NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

// A Holland vortex at one moment. Positions are metres, or radians on a sphere.
typedef struct {
  real centre[2];  // x is measured from the first column's centre
  real column_spacing;
  real period[2];       // of a periodic plane, or 0
  real earth_radius_m;  // 0 on a plane
  real velocity_m_s[2];
  real max_wind_m_s, radius_m, shape, pressure_drop_pa;
  real coriolis_per_s;
  real wind_scale;
} Storm;

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
