// The records and numberings that host and kernels share. This is both OpenCL C and C++; whoever includes it
// defines `real`. A record holds reals alone or ints alone, so the host can fill it in double and narrow it
// as an array. NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

enum { X, Y };
enum { BEFORE, AFTER };  // the cells west and east of a face, or south and north

// Planes of a weather frame. The pressure that drives the sea is the air's with the tidal potential added.
// Only a run with sources has the last two, which are in m/s.
enum {
  STRESS_PLANE = 0,
  PRESSURE_PLANE = 2,
  WIND_PLANE = 3,
  AIR_PRESSURE_PLANE = 5,
  AIR_WEATHER_PLANES = 6,
  RAIN_PLANE = AIR_WEATHER_PLANES,
  RIVER_PLANE,
  SOURCE_WEATHER_PLANES
};
// The fields that a frame is made from lie as its first planes do, and rain comes after the wind.
enum { GIVEN_RAIN_PLANE = AIR_PRESSURE_PLANE };
// Planes of the soil: its rate of infiltration in m/s, and the share of the cell that is sea at rest.
enum { INFILTRATION_PLANE, SEA_SHARE_PLANE, SOIL_PLANES };

// Planes of a sub-grid relief: a cell's terraces, and then the sections of its west and south faces. All are
// 0 for a flat cell, and for a face between flat cells that has no levee.
enum {
  TERRACES = 3,
  BASE_PLANE = 0,
  SLOPE_PLANE = BASE_PLANE + TERRACES,
  SECTION_PLANE = SLOPE_PLANE + TERRACES - 1,
  SILL_PART = 0,
  WIDTH_PART = TERRACES,
  ROOM_PART = 2 * TERRACES,
  THROAT_PART,
  SECTION_PARTS,
  RELIEF_PLANES = SECTION_PLANE + 2 * SECTION_PARTS
};
// Planes of relaxation rates: at centres, then at west and south faces. A level side in two layers adds as
// many again, for internal waves alone.
enum { CENTRE_RATE_PLANE = 0, FACE_RATE_PLANE = 1, RATE_PLANES = 3 };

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
  OUTFLOW_PLANE = CARRIED_PLANE + 2,  // with wetting and drying, by layer: what leaves each cell
  CLOSED_WAVE_PLANES = OUTFLOW_PLANE + 2,
  // Open sides add three groups: the share that relaxes in a substep, the target, and its rise in a substep.
  PULL_PLANE = CLOSED_WAVE_PLANES,
  TARGET_PLANE = PULL_PLANE + WAVE_PARTS,
  TREND_PLANE = TARGET_PLANE + WAVE_PARTS,
  OPEN_WAVE_PLANES = TREND_PLANE + WAVE_PARTS,
  // A sub-grid adds these last: 1 over each cell's wet share, and the ratios of its two faces.
  NARROWS_PLANES = 3
};

enum { WIDEST_LANE = 16, MOST_STEPS_A_PASS = 16 };
// The most values that a lane passes to its neighbours in one step, for each layer.
enum { FIXED_COAST_EXCHANGES = 13, WET_DRY_EXCHANGES = 18 };
// And these more, however many layers there are.
enum { SUBGRID_EXCHANGES = 6, DILUTION_EXCHANGES = 2, SPLIT_EXCHANGES = 2 };
// Planes of what entrainment has done so far: the metres that have passed upward, and the energy that it has
// taken, over the upper layer's density.
enum { ENTRAINED_PLANE, MIXING_LOSS_PLANE, ENTRAINED_PLANES };

// A buffer is indexed [member][row][plane][column]. Each member has one extra row, and each row at least
// WIDEST_LANE extra columns, which stay zero: they are the land beyond a wall.
typedef struct {
  int nx, ny, pitch;
  int periodic_x, periodic_y;
  int interior_west, interior_east, interior_south,
      interior_north;                                // nothing relaxes in these half-open ranges
  int free_west, free_east, free_south, free_north;  // the surface hardly relaxes in these
  int level_sides;                                   // a bit each for west, east, south and north
  int own_south, own_north;  // the other rows are the halos of a slab, which holds `ny` in all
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
  real per_density_m3_kg;       // 1/rho1, on which the weather acts
  real viscosity_m2_s, interface_drag_m_s;
  real smagorinsky_squared;
  real bed_friction[FRICTIONS];  // where uniform
  real no_slip;                  // 1 or 0
  real barometer_m_pa;           // the outside surface's fall for each pascal, or 0
  real step_s, filter;
  real per_substeps;  // 1 over the number that a split step makes, or 0
  real reach;         // the share of a leap that they span
  real ramp_start, ramp_per_s;
  real least_outside_ramp;               // 1 if the ramp spares the outside, or else 0
  real background_m, outside_rise_m;     // the second is the part that the outside's frames lack
  real later_rise_m, later_rise_from_s;  // of the outside, within a day
  real change_m, change_from_s;          // the part of outside_rise_m that comes within six hours
  real arrival_threshold_m, arrival_origin_s;
  // Currents outrun the step if they cross more cells a second than the first, in a layer thicker than the
  // second. Waves outrun it if they use more of its stability than the currents, times the third, leave them.
  real most_advection_per_s, watched_thickness_m, advection_scale_s;
  real front_surcharge;  // the share by which the first is stricter in rough flow
  // With fixed coasts, the first holds only in split steps, and only for a stream whose g Fr² is over this.
  real calm_stream_m_s2;
  // With wetting and drying:
  real dry_thickness_m;   // a layer no thicker gives no water away
  real deep_thickness_m;  // a layer thicker than this is no film or front
  real stress_depth_m, per_stress_depth_m, per_calm_depth_m;
  real per_interface_gravity_s2_m, per_eight_steps_s;
  real flood_ceiling_m;  // higher ground is not stepped, and higher water is a failure
  real least_flood_m;    // land under less water is not counted as flooded
  real relief_copy;      // members with equal reliefs share one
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
  real quarter_spare_m2_s;  // a quarter of the flux that a cell can spare, for each metre of thickness
  real per_quarter_width_m[2];
  real added_viscosity_limit_m2_s;  // A / (16 Δt), for bores and Smagorinsky's term
  real bore_scale_s_m[2];           // -4 times the cell's width, over that limit
  real south_face_open;             // 1, or 0 on a wall
  real slow_depth_m;                // in a split step, waves in a thinner layer need no substeps
  real deepest_stable_m;            // surface waves in a deeper column outrun the step
  real deepest_stepped_m;     // the same for the waves of the step itself, which in a split step are internal
  real depth_per_speed_s[2];  // a current takes at most this from deepest_stable_m
  real face_aspect[2];        // the width of a face over the spacing across it
  real sin_latitude, cos_latitude;
} Row;

// Where the two records of a given field lie among a member's planes, and how they mix.
typedef struct {
  real before_plane, after_plane, weight_after;
} Mixture;

// The columns of a row whose faces are summed for sections, and where their sums begin in a list. All are
// multiples of WIDEST_LANE.
typedef struct {
  int west, east, first;
} SummedSpan;

// A work-group's share of a pass, as half-open ranges.
typedef struct {
  int member, west, east, south, north;
} Tile;

enum { RAN_DRY, NOT_FINITE, STEP_TOO_LONG, ABOVE_CEILING, FAILURE_CAUSES };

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
  MIXING_LOSS_SUM,
  // Of the energy budget, over the upper layer's density.
  ZONE_ENERGY_SUM,
  FIRST_POWER_SUM,
  WIND_POWER_SUM = FIRST_POWER_SUM,
  PRESSURE_POWER_SUM,
  BOUNDARY_POWER_SUM,
  BED_POWER_SUM,
  INTERFACE_POWER_SUM,
  VISCOUS_POWER_SUM,
  SUMS
};
// An even number, so that peaks in float32 leave no padding in a Tally.
enum { THINNESS_PEAK = 0, SPEED_PEAK = 2, COURANT_PEAK, PEAK_SPEED_SO_FAR, PEAKS = 6 };

// What a snapshot derives, for a layer and, where it has one, a direction.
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
  SHOW_TOTAL_TRANSPORT,
  SHOW_MIXED
};

enum { EDGE_REFLECT, EDGE_NEAREST, EDGE_WRAP, EDGE_CONSTANT };

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
