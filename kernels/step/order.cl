// The order of a step, for every arrangement:
//
//   a face:  forces, open sides, the bound, the time filter
//   a cell:  continuity, sources, open sides, the clamp and the checks, the time filter
//
// Leapfrog does all of that at once. A split step stops after the forces and continuity, makes its substeps,
// and finishes with their correction.
#include "kernels/observe/accumulation.cl"
#include "kernels/split/begin.cl"
#include "kernels/step/checks.cl"
#include "kernels/step/sides.cl"
#include "kernels/step/sources.cl"

// `inflow` and `outflow` are the quarter fluxes of the faces before and after, by direction. They are `final`
// if they make the new level, and this work-item owns the cell.
INLINE Layers continued_eta(const Step* step, const Row* row, Place place, bool final, lane depth,
                            const Layers inflow[2], const Layers outflow[2], Layers previous,
                            Layers current) {
  const Layers rest = rest_thickness(&step->basin.physics, depth);
  const Layers next = next_eta(row, &step->weights, rest, previous, inflow, outflow);
  if (HAS_SECTIONS && final) {
    sum_for_sections(step, place, inflow);
  }
  if (HAS_TRACERS && final) {
    owe_to_tracers(step, place, inflow);
  }
  return HAS_SOURCES ? with_sources(step, place, final, rest, current, next) : next;
}

INLINE Layers within_bound(const Step* step, const Row* row, Place place, int direction,
                           const MomentumTerms* terms, Layers next) {
#if WET_DRY
  const Layers allowances[2] = {terms->from_before.allowance, terms->from_after.allowance};
  next = bounded(row, direction, face_inside(&step->basin, row, direction, place.column), allowances, next);
#endif
  return next;
}

// Each of these moves its two levels on by one. Of the `terms`, this needs only the thicknesses and
// allowances.
INLINE void finish_face(const Step* step, const Row* row, Place place, int direction,
                        const MomentumTerms* terms, Layers next, Layers* previous, Layers* current) {
  if (may_relax(step, place)) {
    next = transport_in_zone(step, row, place, direction, terms, next);
  }
  next = within_bound(step, row, place, direction, terms, next);
  *previous = filtered(&step->weights, *previous, *current, next);
  *current = next;
}

// `wave_m` is the surface of a split step's waves, whose correction has no `currents`.
INLINE void finish_cell(const Step* step, const Row* row, Place place, bool owns, lane depth, lane wave_m,
                        const Currents* currents, Layers next, Layers* previous, Layers* current) {
  if (may_relax(step, place)) {
    const lane unrelaxed = next.layer[UPPER];
    next = eta_in_zone(step, place, depth, *current, wave_m, next);
    if (owns) {
      enter_in_budget(step, place, SIDES_ENTRY, next.layer[UPPER] - unrelaxed);
    }
  }
  next = checked_eta(step, row, place, owns, depth, currents, next);
  *previous =
      filtered_eta(&step->weights, rest_thickness(&step->basin.physics, depth), *previous, *current, next);
  *current = next;
}

// Of a split step's first guess.
INLINE SurfaceLeap surface_leap(const Step* step, const Row* row, Place place, lane depth,
                                const Layers inflow[2], const Layers outflow[2], Layers previous,
                                Layers current) {
  const Layers plain = continued_eta(step, row, place, false, depth, inflow, outflow, previous, current);
  return (SurfaceLeap){previous.layer[UPPER] - current.layer[UPPER],
                       plain.layer[UPPER] - previous.layer[UPPER]};
}

// In a split step these two store what the substeps need instead, and leave the levels as they are. Only then
// do they use the surfaces.
INLINE void step_face(const Step* step, const Row* row, Place place, bool owns, int direction,
                      MomentumTerms* terms, const SurfaceLeap surfaces[2], Layers* previous,
                      Layers* current) {
  if (HAS_LEVEL_SIDES && any_lane(beside_level_side(&step->basin, place, direction) != ZERO)) {
    terms->local_force =
        with_edge_momentum(step, row, place, direction, terms->face, *current, terms->local_force);
  }
  const Layers next =
      next_transport(&step->basin.physics, row, &step->weights, direction,
                     friction_at(&step->basin, step->around.friction, place, direction), *previous, terms);
  if (!SPLIT) {
    finish_face(step, row, place, direction, terms, next, previous, current);
  } else if (owns) {
    begin_flux(step, row, place, direction, terms, surfaces, *previous, *current,
               within_bound(step, row, place, direction, terms, next));
  }
}

INLINE void step_cell(const Step* step, const Row* row, Place place, bool owns, lane depth,
                      const Layers inflow[2], const Layers outflow[2], const Currents* currents,
                      SurfaceLeap surface, Layers* previous, Layers* current) {
  if (!SPLIT) {
    const Layers next = continued_eta(step, row, place, owns, depth, inflow, outflow, *previous, *current);
    finish_cell(step, row, place, owns, depth, ZERO, currents, next, previous, current);
  } else if (owns) {
    begin_surface(step, place, surface, quarter_outflow(inflow, outflow));
    check_currents(step, row, place, currents, depth, *current);
  }
}
