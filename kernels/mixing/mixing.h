// The numberings that the host and the mixing step share, under the rules of records.h.
// NOLINTBEGIN(modernize-use-using)

// A number, or else a plane of the given fields.
typedef struct {
  real value;
  real plane;  // negative for a number
} Coefficient;

// A member's coefficients begin with these.
enum { UPWELLING, RESTORING_TIME, RESTORING_TARGET, RICHARDSON, BOTTOM_RICHARDSON, STIRRING, FIRST_TRACER };
// Each tracer's follow. The first three are by layer.
enum {
  OUTSIDE_VALUE = 0,
  SOURCE = 2,
  DECAY = 4,
  SURFACE_FLUX = 6,
  PISTON,
  DIFFUSIVITY,
  LAPSE,
  BUOYANCY,
  RAIN_VALUE,
  RAIN_COUNTS,   // 1, or 0 if rain takes the value of the water that it falls on
  RIVER_LOAD,    // the mean over a cell's rivers of their value, where that counts
  RIVER_COUNTS,  // the share of their water whose value counts
  TRACER_COEFFICIENTS
};

// NOLINTEND(modernize-use-using)
