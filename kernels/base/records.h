// The records and numberings that host and kernels share. This is both OpenCL C and C++; whoever includes it
// defines `real`. A record holds reals alone or ints alone, so the host can fill it in double and narrow it
// as an array. NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

enum { X, Y };
enum { BEFORE, AFTER };  // the cells west and east of a face, or south and north

// Planes of a weather frame. The pressure that drives the sea is the air's with the tidal potential added.
// The fields that a frame is made from lack the last plane.
enum {
  STRESS_PLANE = 0,
  PRESSURE_PLANE = 2,
  WIND_PLANE = 3,
  AIR_PRESSURE_PLANE = 5,
  WEATHER_PLANES = 6,
  GIVEN_WEATHER_PLANES = 5
};
// Planes of relaxation rates: at centres, then at west and south faces.
enum { CENTRE_RATE_PLANE = 0, FACE_RATE_PLANE = 1, SPONGE_PLANES = 3 };

// Planes of the surface waves in a split step. A group of WAVE_PARTS has the surface, then the flux through
// the west and the south face.
enum {
  SURFACE_PART = 0,
  FLUX_PART = 1,
  WAVE_PARTS = 3,
  WAVE_PLANE = 0,  // two groups, which passes read and write in turn
  DRIVE_PLANE = 2 * WAVE_PARTS,
  STIFFNESS_PLANE = DRIVE_PLANE + WAVE_PARTS,
  CARRIED_PLANE = STIFFNESS_PLANE + 2,
  CLOSED_WAVE_PLANES = CARRIED_PLANE + 2,
  // Open sides add three groups: the share that relaxes in a substep, the target, and its rise in a substep.
  PULL_PLANE = CLOSED_WAVE_PLANES,
  TARGET_PLANE = PULL_PLANE + WAVE_PARTS,
  TREND_PLANE = TARGET_PLANE + WAVE_PARTS,
  OPEN_WAVE_PLANES = TREND_PLANE + WAVE_PARTS
};

enum { WIDEST_LANE = 16, MOST_STEPS_A_PASS = 16 };
// The most values that a lane passes to its neighbours in one step, for each layer.
enum { FIXED_COAST_EXCHANGES = 13, WET_DRY_EXCHANGES = 17 };

// A buffer is indexed [member][row][plane][column]. Each member has one extra row, and each row at least
// WIDEST_LANE extra columns, which stay zero: they are the land beyond a wall.
typedef struct {
  int nx, ny, pitch;
  int periodic_x, periodic_y;
  int interior_west, interior_east, interior_south,
      interior_north;  // nothing relaxes in these half-open ranges
} Layout;

// Bed friction: a linear drag in m/s, a quadratic drag coefficient, and g n² for Manning's n.
enum { LINEAR_DRAG, QUADRATIC_DRAG, MANNING_DRAG, FRICTIONS };

// One member's constants.
typedef struct {
  real upper_thickness_m, min_thickness_m;
  real gravity_m_s2;
  real surface_gravity_m_s2;    // less the share of self-attraction and loading
  real interface_gravity_m_s2;  // g (1 - rho1/rho2)
  real density_ratio;           // rho1/rho2
  real per_density_m3_kg;       // 1/rho1
  real viscosity_m2_s, interface_drag_m_s;
  real smagorinsky_squared;
  real bed_friction[FRICTIONS];  // where uniform
  real no_slip;                  // 1 or 0
  real barometer_m_pa;           // the outside surface's fall for each pascal, or 0
  real step_s, filter;
  real per_substeps;  // 1 over their number in a split step, or 0
  real ramp_start, ramp_per_step;
  real least_outside_ramp;  // 1 if the ramp spares the outside, or else 0
  real arrival_threshold_m;
  // With wetting and drying:
  real dry_thickness_m;   // a layer no thicker gives no water away
  real deep_thickness_m;  // a layer thicker than this is no film or front
  real stress_depth_m, per_stress_depth_m, per_calm_depth_m;
  real per_interface_gravity_s2_m, per_eight_steps_s;
  real flood_ceiling_m;  // higher ground is not stepped, and higher water is a failure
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
  // With wetting and drying:
  real outflow_limit_m_s[2][2];  // transport over the thickness of the cell that it leaves, by direction and
                                 // side
  real added_viscosity_limit_m2_s;  // A / (16 Δt), for bores and Smagorinsky's term
  real bore_scale_s_m[2];           // -4 times the cell's width, over that limit
  real south_face_open;             // 1, or 0 on a wall
  real deepest_stable_m;            // surface waves in a deeper column outrun the step
  real slow_depth_m;                // in a split step, waves in a thinner layer need no substeps
  real face_aspect[2];              // the width of a face over the spacing across it
} Row;

// Where the two records of a given field lie among a member's planes, and how they mix.
typedef struct {
  real before_plane, after_plane, weight_after;
} Mixture;

// A work-group's share of a pass, as half-open ranges.
typedef struct {
  int member, west, east, south, north;
} Tile;

enum { RAN_DRY, NOT_FINITE, COURANT_TOO_HIGH, ABOVE_CEILING, FAILURE_CAUSES };

// Where a member first failed. Steps are counted from the driver's first, and a cell is FAILURE_CAUSES *
// index + cause. One pass holds several steps, so each has its own slot.
typedef struct {
  unsigned int step;
  unsigned int cell[MOST_STEPS_A_PASS];
} FailureLog;

// What the diagnostics reduce: integrals over area, and largest values. The first few of each are by layer.
enum {
  AREA_SUM = 0,
  REST_SUM = 2,
  ETA_SUM = 4,
  ABSOLUTE_HEIGHT_SUM = 6,
  SQUARED_HEIGHT_SUM = 8,
  POTENTIAL_SUM = 10,
  KINETIC_SUM = 12,
  ENTRAINED_SUM = 14,
  FLOODED_AREA_SUM,
  CLAMPED_VOLUME_SUM,
  // Of the energy budget, over the upper layer's density. The powers are in the order of `Power` on the host.
  ZONE_ENERGY_SUM,
  WIND_POWER_SUM,
  PRESSURE_POWER_SUM,
  BOUNDARY_POWER_SUM,
  BED_POWER_SUM,
  INTERFACE_POWER_SUM,
  VISCOUS_POWER_SUM,
  SUMS
};
// An even number, so that peaks in float32 leave no padding in a Tally.
enum { THINNESS_PEAK = 0, SPEED_PEAK = 2, COURANT_PEAK, THROTTLE_PEAK, PEAKS = 6 };
enum { REDUCTION_WIDTH = 32 };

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
  SHOW_WATER_DEPTH,
  SHOW_ACCUMULATED,
  SHOW_TRANSPORT,
  SHOW_TOTAL_TRANSPORT
};

enum { EDGE_REFLECT, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT };

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
