// One step of the fused kernels, marching north. Every face, centre and corner is computed once.
//
// clang-format off
//             west neighbour      own lane      east neighbour
//            +---------------+---------------+---------------+
//            |               |               |               |   take_in: from the stored levels of row j + 1,
//  row j + 1 |     cell ---> U     cell      |               |   its cell, its west and south faces and its
//            |               |               |               |   south-west corner
//            +-------V-----> c-------V-------+---------------+
//            |               |               |               |   give_back: with those, row j has all four faces,
//  row j     |    centre --> U    centre <-- U               |   and so its centre. That completes the tendencies
//            |               |               |               |   of its eta, U and V, which are stepped
//            +---------------c-------V-----<-c---------------+
//                                    ^ the centre of row j - 1, kept in Carried
//
// Arrows are exchanges with neighbouring lanes, and c is a corner. A stage does this once for each row. Chained
// stages make several steps in one pass over memory, each a row behind the one before:
//
//   stage 0   takes in row j + 1 of level n       and gives back row j     of level n + 1
//   stage 1   takes in row j     of level n + 1   and gives back row j - 1 of level n + 2, and so on
// clang-format on
#include "kernels/step/order.cl"

typedef struct {
  Level previous, current;
} Levels;

// What a stage takes in besides the levels.
typedef struct {
  Bed bed;
  AirFrames air;
#if SUBGRID
  Section section[2];
#endif
} CellInputs;

// What a stage keeps of row j until row j + 1 arrives.
typedef struct {
  lane depth;
  Cell cell;  // as its north face sees it
  Face face[2];
  Layers local_force[2];
#if WET_DRY
  Layers behind[2];  // the thickness of the cells to the west and the south
#endif
#if SUBGRID
  Opening opening[2];
#endif
  Corner corner[2];  // at the south-west
  Share from_south;
#if SPLIT
  SurfaceLeap south_surface;
#endif
} Carried;

#define LANES_IN(type) ((int)(sizeof(type) / sizeof(lane)))

// Each exchange has slots of its own, so no barrier is needed before the next.
enum {
  CELL_SLOT = 0,
  FACE_SLOT = CELL_SLOT + LANES_IN(Cell),
  SHARE_SLOT = FACE_SLOT + LANES_IN(Face),
  MOTION_SLOT = SHARE_SLOT + LANES_IN(Share),
  CORNER_SLOT = MOTION_SLOT + LANES_IN(Motion),
  SURFACE_SLOT = CORNER_SLOT + LANES_IN(Layers),
  EXCHANGE_SLOTS = SURFACE_SLOT + SPLIT * LANES_IN(SurfaceLeap)
};

typedef char
    HostAllowsForAllSlots[EXCHANGE_SLOTS <= LAYERS * (WET_DRY ? WET_DRY_EXCHANGES : FIXED_COAST_EXCHANGES) +
                                                SUBGRID * SUBGRID_EXCHANGES +
                                                HAS_DILUTION * DILUTION_EXCHANGES + SPLIT * SPLIT_EXCHANGES
                              ? 1
                              : -1];

// The arrangement that includes this file defines how lanes reach their neighbours. One that keeps a whole
// row of Carried in memory finds the eastern neighbour in `stored`.
typedef struct Exchange Exchange;
INLINE void from_west(Exchange* exchange, int slot, int count, const lane* own, lane* neighbours);
INLINE void from_east(Exchange* exchange, int slot, int count, const lane* own, const lane* stored,
                      lane* neighbours);

#define AS_LANES(type)         \
  union {                      \
    type whole;                \
    lane each[LANES_IN(type)]; \
  }
#define FETCH_WEST(type, slot, own, neighbour)                           \
  {                                                                      \
    AS_LANES(type) sent = {own}, received;                               \
    from_west(exchange, slot, LANES_IN(type), sent.each, received.each); \
    neighbour = received.whole;                                          \
  }
#define FETCH_EAST(type, slot, own, stored, neighbour)                              \
  {                                                                                 \
    AS_LANES(type) sent = {own}, kept = {stored}, received;                         \
    from_east(exchange, slot, LANES_IN(type), sent.each, kept.each, received.each); \
    neighbour = received.whole;                                                     \
  }

INLINE CellInputs load_inputs(const Step* step, Place place) {
  CellInputs inputs = {bed_of(step, place), load_air(&step->basin, step->around.weather_before,
                                                     step->around.weather_after, place)};
#if SUBGRID
  EACH_DIRECTION(d) { inputs.section[d] = load_section(&step->basin, place, d); }
#endif
  return inputs;
}

// Everything about row j + 1 that does not need row j + 2, but for what comes from the south.
INLINE void take_in(const Step* step, Exchange* exchange, const Row* row, Place place, const Carried* south,
                    const Levels* levels, CellInputs inputs, Carried* taken) {
  const Physics* const physics = &step->basin.physics;

  const Air air = air_now(&step->weights, inputs.air);
  Cell own[2];
  Cell before[2];
  EACH_DIRECTION(d) {
    own[d] = cell_of(physics, inputs.bed, levels->previous.eta, levels->current.eta, air, d);
  }
  FETCH_WEST(Cell, CELL_SLOT, own[X], before[X]);
  before[Y] = south->cell;

  taken->depth = inputs.bed.depth;
  taken->cell = own[Y];
  Face face[2];
  EACH_DIRECTION(d) {
#if SUBGRID
    const Opening* const opening = &taken->opening[d];
    taken->opening[d] = opening_of(physics, row, d, &inputs.section[d], before[d].water, own[d].water);
#else
    const Opening* const opening = 0;
#endif
    const Layers roughens =
        may_be_rough(&step->basin, row, d, place, HAS_LEVEL_SIDES, levels->current.transport[d]);
    taken->face[d] = face[d] = face_of(physics, row, d, roughens, before[d].water, own[d].water, opening,
                                       levels->current.transport[d], levels->previous.transport[d]);
    taken->local_force[d] = local_force(physics, row, d, before[d], own[d], face[d]);
#if WET_DRY
    taken->behind[d] = before[d].water.thickness;
#endif
  }
  Face beside[2];  // the face of each direction that shares the south-west corner
  beside[X] = south->face[X];
  FETCH_WEST(Face, FACE_SLOT, face[Y], beside[Y]);
  EACH_DIRECTION(d) {
    taken->corner[d] =
        corner_of(physics, row, d, beside[d], face[d], beside[1 - d].motion, face[1 - d].motion);
  }
}

// Steps the `levels` of row j, which lies at `place`, and sets what comes to `north` from there. In a split
// step it stores what the substeps need instead, and `levels` are of no further use. The sample is of the
// level stepped from.
INLINE Sample give_back(const Step* step, Exchange* exchange, const Row* row, Place place, bool owns,
                        const Carried* own, const Carried* east, Carried* north, Levels* levels) {
  const Physics* const physics = &step->basin.physics;
  Surround faces;
  EACH_DIRECTION(d) { faces.before[d] = own->face[d].motion; }
  FETCH_EAST(Motion, MOTION_SLOT, own->face[X].motion, east->face[X].motion, faces.after[X]);
  faces.after[Y] = north->face[Y].motion;

  Centre centre[2];
  MomentumTerms terms[2];
  EACH_DIRECTION(d) {
    centre[d] = centre_of(physics, row, d, own->cell.water.thickness, &faces);
    terms[d].face = own->face[d];
#if WET_DRY
    terms[d].sides[BEFORE] = own->behind[d];
    terms[d].sides[AFTER] = own->cell.water.thickness;
#endif
#if SUBGRID
    terms[d].opening = own->opening[d];
#endif
    terms[d].local_force = own->local_force[d];
    terms[d].from_after = centre[d].to_before;
    terms[d].corner_before = own->corner[d].flux[FELT_AFTER];
  }
  FETCH_WEST(Share, SHARE_SLOT, centre[X].to_after, terms[X].from_before);
  terms[Y].from_before = own->from_south;
  north->from_south = centre[Y].to_after;
  terms[X].corner_after = north->corner[X].flux[FELT_BEFORE];
  FETCH_EAST(Layers, CORNER_SLOT, own->corner[Y].flux[FELT_BEFORE], east->corner[Y].flux[FELT_BEFORE],
             terms[Y].corner_after);

  const Layers twice_velocity[2] = {centre[Y].to_after.twice_crossflow, centre[X].to_after.twice_crossflow};
#if SUBGRID
  const lane surface_m = own->cell.water.level_m;
#else
  const lane surface_m = heights(physics, (Bed){own->depth}, levels->current.eta).layer[UPPER];
#endif
  const Sample sample =
      sample_of(physics, step->weights.time_s, own->depth, levels->current.eta, surface_m, twice_velocity);
  const Layers inflow[2] = {faces.before[X].quarter_flux, faces.before[Y].quarter_flux};
  const Layers outflow[2] = {faces.after[X].quarter_flux, faces.after[Y].quarter_flux};
  SurfaceLeap surfaces[2][2];  // by direction and side
#if SPLIT
  north->south_surface = surfaces[X][AFTER] = surfaces[Y][AFTER] =
      surface_leap(step, row, place, own->depth, inflow, outflow, levels->previous.eta, levels->current.eta);
  FETCH_WEST(SurfaceLeap, SURFACE_SLOT, surfaces[X][AFTER], surfaces[X][BEFORE]);
  surfaces[Y][BEFORE] = own->south_surface;
#endif
  EACH_DIRECTION(d) {
    step_face(step, row, place, owns, d, &terms[d], surfaces[d], &levels->previous.transport[d],
              &levels->current.transport[d]);
  }
  // These come last, so that few values must be kept across their branches.
  Currents currents = {{faces.before[X], faces.before[Y]}};
  currents.channel_m = channel_depth_m(own->cell.water, faces.before, faces.after);
  UNROLLED(d, 2 * WET_DRY) { currents.least_m[d] = thinner(terms[d].sides[BEFORE], terms[d].sides[AFTER]); }
  step_cell(step, row, place, owns, own->depth, inflow, outflow, &currents, surfaces[X][AFTER],
            &levels->previous.eta, &levels->current.eta);
  return sample;
}

// The rows that a stage must take in, so that the last of `step_count` gives back the whole tile.
INLINE int first_row_in(Tile tile, int step_count, int stage) {
  return tile.south - (step_count - stage) - 1;
}
INLINE int last_row_in(Tile tile, int step_count, int stage) { return tile.north + (step_count - stage) - 1; }
