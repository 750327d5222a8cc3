// The surface waves of a split step in memory, and their relaxation near open sides.
#include "kernels/base/storage.cl"
#include "kernels/physics/surface_waves.cl"

// The kernel of a flat tile leaves the planes of a sub-grid as the host has set them, at 1.
#define PER_WET_PLANE (HAS_OPEN_SIDES ? OPEN_WAVE_PLANES : CLOSED_WAVE_PLANES)
#define RATIO_PLANE (PER_WET_PLANE + 1)
#define WAVE_PLANES (PER_WET_PLANE + HAS_RELIEF * NARROWS_PLANES)

// A pass makes `round_count` rounds. It reads the parts that begin at the plane `source`, and writes the
// other group.
#define PASS_PARAMETERS                                                                                   \
  BASIN_PARAMETERS, global real *waves, const int substeps, const int first_round, const int round_count, \
      const int source
#define PASS(member) \
  { BASIN(member), waves, substeps, first_round, round_count, source }

typedef struct {
  Basin basin;
  global real* waves;
  int substeps, first_round, round_count, source;
} Pass;

// Only the one work-item that `owns` a cell needs its sums, and only it may read them while they are written.
INLINE Wave load_wave(const Pass* pass, Place place, bool owns) {
  const Basin* const basin = &pass->basin;
  Wave wave;
  UNROLLED(n, WAVE_PARTS) {
    wave.part[n] = load(basin, pass->waves, WAVE_PLANES, pass->source + n, place);
    wave.drive[n] = load(basin, pass->waves, WAVE_PLANES, DRIVE_PLANE + n, place);
  }
  // The row of land beyond the grid holds zeros, and spares the loads a branch.
  const bool has_sums = owns & (pass->first_round > 0);
  const Place sums = {has_sums ? place.column : 0, has_sums ? place.row : basin->layout.ny};
  EACH_DIRECTION(d) {
    wave.stiffness_m2[d] = load(basin, pass->waves, WAVE_PLANES, STIFFNESS_PLANE + d, place);
    wave.carried[d] = load_own(basin, pass->waves, WAVE_PLANES, CARRIED_PLANE + d, sums);
  }
#if SUBGRID
  wave.per_wet = load(basin, pass->waves, WAVE_PLANES, PER_WET_PLANE, place);
#endif
  return wave;
}

INLINE void store_wave(const Pass* pass, Place place, const Wave* wave) {
  UNROLLED(n, WAVE_PARTS) {
    store(&pass->basin, pass->waves, WAVE_PLANES, WAVE_PARTS - pass->source + n, place, wave->part[n]);
  }
  EACH_DIRECTION(d) {
    store(&pass->basin, pass->waves, WAVE_PLANES, CARRIED_PLANE + d, place, wave->carried[d]);
  }
}

// A part's target is a straight line through the substeps, and it closes the share `pull` of the gap in each.
typedef struct {
  lane pull, target, trend;
} Relaxation;

INLINE Relaxation load_relaxation(const Pass* pass, Place place, int n) {
  const Relaxation relaxation = {load(&pass->basin, pass->waves, WAVE_PLANES, PULL_PLANE + n, place),
                                 load(&pass->basin, pass->waves, WAVE_PLANES, TARGET_PLANE + n, place),
                                 load(&pass->basin, pass->waves, WAVE_PLANES, TREND_PLANE + n, place)};
  return relaxation;
}

// Returns what it added.
INLINE lane relax_part(Relaxation relaxation, Round round, Wave* wave, int n) {
  const lane gap = multiply_add(round.number, relaxation.trend, relaxation.target) - wave->part[n];
  wave->part[n] = multiply_add(relaxation.pull, gap, wave->part[n]);
  return relaxation.pull * gap;
}

INLINE bool has_pull(const Pass* pass, Place place) {
  lane pulls = ZERO;
  if (HAS_OPEN_SIDES && near_open_side(&pass->basin, place)) {
    UNROLLED(n, WAVE_PARTS) { pulls += load_relaxation(pass, place, n).pull; }
  }
  return any_lane(pulls > ZERO);
}

INLINE real per_area_of(const Pass* pass, int row) {
  return pass->basin.rows[line_of(&pass->basin, row)].per_area_m2[X];
}
