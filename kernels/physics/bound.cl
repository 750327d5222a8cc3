// With WET_DRY: the bound that keeps every thickness from going negative, and makes dry high ground a wall.
//
// In one leap a cell can spare what the time filter leaves in it. Each face may keep what it carries out of
// the cell now, and add a quarter of what is left. If too little is left, all four shrink alike.
#include "kernels/physics/face.cl"

// The part of a face's quarter flux that leaves the cell on this `side` of it.
INLINE lane leaving(int side, lane flux) { return greater(side == BEFORE ? flux : -flux, (lane)ZERO); }

// `before` and `after` are the quarter fluxes of a cell's faces, by direction.
INLINE Layers quarter_outflow(const Layers before[2], const Layers after[2]) {
  Layers outflow;
  EACH_LAYER(k) {
    lane out[2];
    EACH_DIRECTION(d) { out[d] = leaving(BEFORE, after[d].layer[k]) + leaving(AFTER, before[d].layer[k]); }
    outflow.layer[k] = out[X] + out[Y];
  }
  return outflow;
}

// The most that a cell lets out through a face, as a quarter flux. It lies on this `side` of the face, which
// now carries `flux`.
INLINE Layers allowance(const Physics* physics, const Row* row, Layers thickness, Layers outflow, int side,
                        Layers flux) {
  EACH_LAYER(k) {
    const lane h = thickness.layer[k], out = outflow.layer[k];
    const lane spare = where(h > physics->dry_thickness_m, h * row->quarter_spare_m2_s, ZERO);
    const lane kept = saturated(spare * reciprocal(greater(out, (lane)1e-30f)));
    flux.layer[k] =
        multiply_add(leaving(side, flux.layer[k]), kept, (real)0.25f * greater(spare - out, (lane)ZERO));
  }
  return flux;
}

// Cuts `transport` to the `allowances` of the face's two cells. `inside` is 0 on a wall, and otherwise 1. A
// transport between two dry cells becomes +0, as in the tiles that are never stepped.
INLINE Layers bounded(const Row* row, int direction, lane inside, const Layers allowances[2],
                      Layers transport) {
  const lane per_width_m = inside * row->per_quarter_width_m[direction];
  EACH_LAYER(k) {
    transport.layer[k] = greater(lesser(transport.layer[k], allowances[BEFORE].layer[k] * per_width_m),
                                 multiply_add(-allowances[AFTER].layer[k], per_width_m, ZERO));
  }
  return transport;
}

// For bounding by a level that is filtered already, and so can give all that it has.
INLINE Layers drainable(const Physics* physics, Layers filtered_thickness) {
  EACH_LAYER(k) { filtered_thickness.layer[k] *= reciprocal((lane)(ONE - 2 * physics->filter)); }
  return filtered_thickness;
}
