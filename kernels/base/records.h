// The records and numberings that host and kernels share. This is both OpenCL C and C++; whoever includes it
// defines `real`. A record holds reals alone or ints alone, so the host can fill it in double and narrow it
// as an array. NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

enum { UPPER, LOWER };
enum { X, Y };

// Planes of a time level: eta1, eta2, hu1, hu2, hv1, hv2. Outside frames have velocities in place of
// transports.
enum { ETA_PLANE = 0, TRANSPORT_PLANE = 2, LEVEL_PLANES = 6 };
// Planes of a weather frame, and of the fields that one is made from.
enum { STRESS_PLANE = 0, PRESSURE_PLANE = 2, WEATHER_PLANES = 3, WIND_PLANE = 3, GIVEN_WEATHER_PLANES = 5 };
// Planes of relaxation rates: at centres, then at west and south faces.
enum { CENTRE_RATE_PLANE = 0, FACE_RATE_PLANE = 1, SPONGE_PLANES = 3 };

enum { WIDEST_LANE = 16, MOST_STEPS_A_PASS = 16, MOST_EXCHANGE_SLOTS = 25 };

// A buffer is indexed [member][row][plane][column]. Each member has one extra row, and each row at least
// WIDEST_LANE extra columns, which stay zero: they are the land beyond a wall.
typedef struct {
  int nx, ny, pitch;
  int periodic_x, periodic_y;
  int interior_west, interior_east, interior_south,
      interior_north;  // nothing relaxes in these half-open ranges
} Layout;

// One member's constants.
typedef struct {
  real upper_thickness_m, min_thickness_m;
  real gravity_m_s2;
  real interface_gravity_m_s2;  // g (1 - rho1/rho2)
  real density_ratio;           // rho1/rho2
  real per_density_m3_kg;       // 1/rho1
  real viscosity_m2_s, linear_drag_m_s, quadratic_drag, interface_drag_m_s;
  real no_slip;         // 1 or 0
  real barometer_m_pa;  // the outside surface's fall for each pascal, or 0
  real step_s, filter;
  real ramp_start, ramp_per_step;
} Physics;

// One row's geometry, with the constant factors of two-point means folded in. Pairs are by direction.
typedef struct __attribute__((aligned(16))) {
  real quarter_width_m[2];         // of the face, over 4
  real per_spacing_m[2];           // across the face
  real shear_viscosity_m2_s[2];    // viscosity times width over spacing, at corners
  real coriolis_m2_s;              // f A / 4
  real curvature_m;                // (dx_south - dx_north) / 8
  real stretch_viscosity_m2_s[2];  // the same at centres
  real per_area_m2[2];             // around the face; along X that is the cell's own
  real dx_m, dy_m, coriolis_per_s;
  real y;  // metres, or radians of latitude
} Row;

// Where the two records of a given field lie among a member's planes, and how they mix.
typedef struct {
  real before_plane, after_plane, weight_after;
} Mixture;

// A work-group's share of a pass, as half-open ranges.
typedef struct {
  int member, west, east, south, north;
} Tile;

// Where a member first failed. Steps are counted from the driver's first, and a cell is 2 * index +
// non-finite. One pass holds several steps, so each has its own slot.
typedef struct {
  unsigned int step;
  unsigned int cell[MOST_STEPS_A_PASS];
} FailureLog;

// What the diagnostics reduce: area-weighted moments of some channels, and the largest value of others.
enum { ETA_CHANNEL = 0, REST_CHANNEL = 2, KINETIC_CHANNEL = 4, ENTRAINED_CHANNEL = 6, CHANNELS = 7 };
enum { REDUCTION_WIDTH = 32 };
enum { WEIGHT, SUM, ABSOLUTE_SUM, SQUARE_SUM, MOMENTS };
enum { SPEED_PEAK, COURANT_PEAK, THINNESS_PEAK, PEAKS = THINNESS_PEAK + 2 };

// What a snapshot derives, for a layer and, where it has one, a direction. The order is that of `Derivation`
// on the host.
enum {
  SHOW_ETA,
  SHOW_THICKNESS,
  SHOW_VELOCITY,
  SHOW_SPEED,
  SHOW_VORTICITY,
  SHOW_POTENTIAL_VORTICITY,
  SHOW_WEATHER,
  SHOW_HIGHEST,
  SHOW_TRANSPORT
};

enum { EDGE_REFLECT, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT };

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
