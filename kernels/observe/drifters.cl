// Releases drifters and steps them, one work-item each.
#include "kernels/observe/drift.cl"
#include "kernels/observe/philox.cl"

// `draw` tells apart the draws of one drifter at one step. 0 is for its random walk.
INLINE uint4 random_bits(long key, long index, long step, uint draw) {
  return philox((uint4)(index, step, step >> 32, draw), (uint2)(key, key >> 32));
}

// At random in the water of the release's disc, or else at its middle. The claim is the number of the draw.
INLINE Drifter released(const Sea* sea, long key, long index, int* claim) {
  const ReleaseReals release = sea->release;
  const Drifter middle = {{release.cell[X], held_row(sea, (int)release.cell[Y])},
                          {release.part[X], release.part[Y]},
                          {0, 0},
                          AFLOAT};

  const uint most_draws = release.radius_m > 0 ? MOST_DRAWS : 0;
  for (uint draw = 1; draw <= most_draws; ++draw) {
    const uint4 bits = random_bits(key, index, 0, draw);
    const real distance_m = release.radius_m * sqrt(uniform_from(bits.x));
    const real heading[2] = {cospi(2 * uniform_from(bits.y)), sinpi(2 * uniform_from(bits.y))};
    Drifter drifter = middle;
    EACH_DIRECTION(d) {
      const real part = drifter.part[d] + distance_m * heading[d] * release.per_spacing_m[d];
      drifter.cell[d] = release.cell[d] + floor(part);
      drifter.part[d] = part - floor(part);
    }
    drifter.cell[Y] = held_row(sea, cell_of(&drifter).y);
    if (owns_row(sea->basin, cell_of(&drifter).y) && can_float(sea, cell_of(&drifter))) {
      drifter.cell[X] = column_of(sea->basin, cell_of(&drifter).x);
      *claim = draw;
      return drifter;
    }
  }
  *claim = owns_row(sea->basin, cell_of(&middle).y) ? MOST_DRAWS + 1 : NO_CLAIM;
  return middle;
}

INLINE real within_reach(real rows) { return clamp(rows, (real)-MOST_DRIFTED_ROWS, (real)MOST_DRIFTED_ROWS); }

// The trapezoidal rule, which is of second order and needs only the newest level. The velocity at the end is
// taken at a predicted place, and then again at a corrected one, which keeps a drifter in an eddy from
// spiralling outward.
INLINE void drift(const Sea* sea, Drifter* drifter, real span_s, uint4 bits, global real* passage) {
  real way[2] = {span_s * drifter->velocity[X], span_s * drifter->velocity[Y]};
  _Pragma("nounroll") for (int round = 0; round < 2; ++round) {
    Drifter trial = *drifter;
    travel(sea, &trial, way[X], within_reach(way[Y]), 0);
    set_velocity(sea, &trial);
    EACH_DIRECTION(d) { way[d] = HALF * span_s * (drifter->velocity[d] + trial.velocity[d]); }
  }
  way[Y] = within_reach(way[Y]);
  // A normal step of variance 2 K t each way, by Box and Muller's method.
  if (sea->release.diffusivity_m2_s > 0) {
    const real length_m = sqrt(-4 * sea->release.diffusivity_m2_s * span_s * log(uniform_from(bits.x)));
    const Row row = metrics_of(sea->basin, cell_of(drifter).y);
    way[X] += length_m * cospi(2 * uniform_from(bits.y)) * row.per_spacing_m[X];
    way[Y] += length_m * sinpi(2 * uniform_from(bits.y)) * row.per_spacing_m[Y];
  }
  travel(sea, drifter, way[X], way[Y], passage);
}

// Brings the drifters from step `since`, as they are in `before`, to the newest level. A drifter that is due
// within `stride` steps waits at its starting place, so that it has a velocity to begin its first step with.
// `after` may be `before`, and `passage` and `claims` may be null.
kernel void move_drifters(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level,
                          global const real* accumulated, const long since, const int stride,
                          const int open_sides, const SlabRows slab, const int drifter_count,
                          const int release_count, global const int* release_of_drifter,
                          global const ReleaseIntegers* integers, global const ReleaseReals* reals,
                          global const Drifter* before, global Drifter* after, global real* passage,
                          global int* claims) {
  const Basin basin = BASIN(get_global_id(2));
  if (get_global_id(0) >= drifter_count) {
    return;
  }
  const size_t release = get_global_id(2) * release_count + release_of_drifter[get_global_id(0)];
  const ReleaseIntegers plan = integers[release];
  const Sea sea = {&basin,         level,      weather_before, weather_after, STEP_WEIGHTS(basin.physics, 0),
                   reals[release], plan.layer, open_sides,     slab};
  const long index = get_global_id(0) - plan.first_drifter;
  const long release_step =
      plan.start + (plan.duration > 0 ? plan.duration * index / max(plan.count - 1, 1L) : 0);
  const size_t slot = get_global_id(2) * drifter_count + get_global_id(0);

  Drifter drifter = before[slot];
  const bool waits =
      step <= release_step && release_step < step + stride && (since < step || step == plan.added_at);
  const long from = max(since, release_step);
  const int row = held_row(&sea, cell_of(&drifter).y);
  drifter.cell[Y] = row;
  int claim = owns_row(&basin, row) ? 0 : NO_CLAIM;
  // A neighbour's drifter may pass through this slab's cells.
  bool moves = from < step && row >= layout.own_south - slab.reach && row < layout.own_north + slab.reach;
  if (waits) {
    drifter = released(&sea, plan.key, index, &claim);
    moves = claim != NO_CLAIM;
    drifter.status = can_float(&sea, cell_of(&drifter)) ? AFLOAT : STRANDED;
  } else if (moves && drifter.status != DEPARTED) {
    if (WET_DRY) {
      follow_the_shore(&sea, &drifter);
    }
    if (drifter.status == AFLOAT) {
      drift(&sea, &drifter, (step - from) * step_s, random_bits(plan.key, index, since, 0), passage);
    }
  }
  if (moves) {
    drifter.velocity[X] = drifter.velocity[Y] = 0;
    if (drifter.status == AFLOAT) {
      set_velocity(&sea, &drifter);
    }
  }
  drifter.cell[Y] = grid_row(&sea, cell_of(&drifter).y);
  after[slot] = drifter;
  if (claims) {
    claims[slot] = claim;
  }
}
