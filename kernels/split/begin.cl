// What the long step of a split step leaves for the substeps, in place of a finished level.
#include "kernels/split/waves.cl"
#include "kernels/step/step.cl"

// The waves are the departures over their reach, so that the substeps start from the previous level and end
// at the next however little of the leap they span. They span all of the first step, which is half a leap.
INLINE real substep_s(const Step* step) {
  const Physics* const physics = &step->basin.physics;
  return fmin(step->weights.span_s, 2 * physics->reach * physics->step_s) * physics->per_substeps;
}

// Turns a transport into a flux.
INLINE real flux_scale_m_s(const Step* step, const Row* row, int direction) {
  return 4 * row->quarter_width_m[direction] * substep_s(step);
}

INLINE void store_wave_plane(const Step* step, int plane, Place place, lane value) {
  store(&step->basin, step->around.waves, WAVE_PLANES, plane, place, value);
}

// The fluxes leave out what a current of this velocity carries in the surface's departure. Advection then
// acts alike on both parts of a wave. Otherwise it would couple each to the computational mode of the
// opposite wave, and they would grow in a broad, fast stream. The water that a side adds must bring no
// momentum, so there it is 0.
INLINE lane stream_m_s(const Step* step, Place place, int direction, Layers face_m, Layers fast_m,
                       Layers transport) {
  const lane velocity = fast_total(fast_m, transport) * per_thickness(&step->basin.physics, total(face_m));
  return HAS_OPEN_SIDES ? between_free_cells(&step->basin, place, direction) * velocity : velocity;
}

// The waves start from the previous level, and the long step's own change drives them.
typedef struct {
  lane start_m, change_m;
} SurfaceLeap;

INLINE void begin_surface(const Step* step, Place place, SurfaceLeap surface, Layers outflow) {
  UNROLLED(k, WET_DRY ? LAYERS : 0) { store_wave_plane(step, OUTFLOW_PLANE + k, place, outflow.layer[k]); }
  store_wave_plane(step, WAVE_PLANE + SURFACE_PART, place, surface.start_m);
  store_wave_plane(step, DRIVE_PLANE + SURFACE_PART, place,
                   step->basin.physics.per_substeps * surface.change_m);
}

// `surfaces` are those of the face's two cells.
INLINE void begin_flux(const Step* step, const Row* row, Place place, int direction,
                       const MomentumTerms* terms, const SurfaceLeap surfaces[2], Layers previous,
                       Layers current, Layers plain) {
  const Physics* const physics = &step->basin.physics;
  const Narrows narrows = terms->opening.narrows;
  if (SUBGRID) {
    store_wave_plane(step, RATIO_PLANE + direction, place, narrows.ratio);
  }
  if (SUBGRID && direction == X) {
    store_wave_plane(step, PER_WET_PLANE, place, narrows.per_wet[AFTER]);
  }
  const Layers fast_m = WET_DRY ? fast_thickness(row, narrows, terms->sides[BEFORE], terms->sides[AFTER])
                                : terms->face.thickness;
  const Layers face_m = WET_DRY ? face_thickness(terms->sides[BEFORE], terms->sides[AFTER]) : fast_m;
  const lane against_m_s = -HALF * stream_m_s(step, place, direction, face_m, fast_m, current);
  const real scale = flux_scale_m_s(step, row, direction);
  store_wave_plane(step, WAVE_PLANE + FLUX_PART + direction, place,
                   scale * multiply_add(against_m_s, surfaces[BEFORE].start_m + surfaces[AFTER].start_m,
                                        fast_change(fast_m, current, previous)));
  store_wave_plane(step, DRIVE_PLANE + FLUX_PART + direction, place,
                   scale * physics->per_substeps *
                       multiply_add(against_m_s, surfaces[BEFORE].change_m + surfaces[AFTER].change_m,
                                    fast_change(fast_m, previous, plain)));
  store_wave_plane(
      step, STIFFNESS_PLANE + direction, place,
      substep_s(step) * substep_s(step) * row->face_aspect[direction] * total(wave_push(physics, fast_m)));
  store_layers(&step->basin, step->around.plain, transport_plane(direction), place, plain);
}
