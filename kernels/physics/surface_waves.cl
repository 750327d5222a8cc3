// The linear surface waves that a split step makes in substeps (Klemp and Wilhelmson 1978).
//
// They are departures from the current level. A flux is the volume that the fast layers together carry
// through a face in one substep, in m³.
#include "kernels/base/values.cl"

typedef struct {
  lane part[WAVE_PARTS];   // the surface, m, and the fluxes through the west and south faces
  lane drive[WAVE_PARTS];  // what the long step adds to each part in a substep
  lane stiffness_m2[2];    // what a flux loses in a substep for each metre that the surface rises across the
                           // face
  lane carried[2];         // the sum of the fluxes so far
#if SUBGRID
  lane per_wet;  // the surface is a volume, and the level rises this many times as far
#endif
} Wave;

// Substeps are forward-backward: a round moves the surface, and then the fluxes. Round 0 moves only the
// fluxes, by half a substep, and so does the second half of the last round.
typedef struct {
  real number;
  real drift, kick;  // in substeps
} Round;

INLINE Round round_of(int number, int substeps) {
  const Round round = {number, number == 0 ? ZERO : ONE, number == 0 || number == substeps ? HALF : ONE};
  return round;
}

// Moves the surface, and returns by how much it would in a whole substep.
INLINE lane drift(Wave* wave, Round round, real per_area_m2, lane east_flux, lane north_flux) {
  const lane* const flux = wave->part + FLUX_PART;
  const lane rise_m =
      multiply_add(per_area_m2, (flux[X] - east_flux) + (flux[Y] - north_flux), wave->drive[SURFACE_PART]);
  wave->part[SURFACE_PART] = multiply_add(round.drift, rise_m, wave->part[SURFACE_PART]);
  EACH_DIRECTION(d) { wave->carried[d] = multiply_add(round.drift, flux[d], wave->carried[d]); }
  return rise_m;
}

// The fluxes feel the surface a tenth of a substep ahead, which damps the shortest waves alone.
INLINE lane felt_surface(const Wave* wave, Round round, lane rise_m) {
  const lane surface_m = multiply_add((real)0.1 * round.drift, rise_m, wave->part[SURFACE_PART]);
#if SUBGRID
  return wave->per_wet * surface_m;
#else
  return surface_m;
#endif
}

INLINE void kick(Wave* wave, Round round, int direction, lane felt_before, lane felt_after) {
  const int n = FLUX_PART + direction;
  wave->part[n] = multiply_add(
      round.kick, multiply_add(wave->stiffness_m2[direction], felt_before - felt_after, wave->drive[n]),
      wave->part[n]);
}
