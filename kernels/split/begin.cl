// What the long step of a split step leaves for the substeps, in place of a finished level.
#include "kernels/split/waves.cl"
#include "kernels/step/step.cl"

INLINE real substep_s(const Step* step) { return step->weights.span_s * step->basin.physics.per_substeps; }

// Turns a transport into a flux.
INLINE real flux_scale_m_s(const Step* step, const Row* row, int direction) {
  return 4 * row->quarter_width_m[direction] * substep_s(step);
}

INLINE void store_wave_plane(const Step* step, int plane, Place place, lane value) {
  store(&step->basin, step->around.waves, WAVE_PLANES, plane, place, value);
}

// The waves start from the previous level, and the long step's own change drives them.
INLINE void begin_surface(const Step* step, Place place, Layers previous, Layers current, Layers plain,
                          Layers outflow) {
  UNROLLED(k, WET_DRY ? LAYERS : 0) { store_wave_plane(step, OUTFLOW_PLANE + k, place, outflow.layer[k]); }
  store_wave_plane(step, WAVE_PLANE + SURFACE_PART, place, previous.layer[UPPER] - current.layer[UPPER]);
  store_wave_plane(step, DRIVE_PLANE + SURFACE_PART, place,
                   step->basin.physics.per_substeps * (plain.layer[UPPER] - previous.layer[UPPER]));
}

INLINE void begin_flux(const Step* step, const Row* row, Place place, int direction,
                       const MomentumTerms* terms, Layers previous, Layers current, Layers plain) {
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
  const real scale = flux_scale_m_s(step, row, direction);
  store_wave_plane(step, WAVE_PLANE + FLUX_PART + direction, place,
                   scale * fast_change(fast_m, current, previous));
  store_wave_plane(step, DRIVE_PLANE + FLUX_PART + direction, place,
                   scale * physics->per_substeps * fast_change(fast_m, previous, plain));
  store_wave_plane(
      step, STIFFNESS_PLANE + direction, place,
      substep_s(step) * substep_s(step) * row->face_aspect[direction] * total(wave_push(physics, fast_m)));
  store_layers(&step->basin, step->around.plain, transport_plane(direction), place, plain);
}
