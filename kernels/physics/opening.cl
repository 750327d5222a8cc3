// How a sub-grid or a levee narrows a face, and drags the flow through it. It is a part of face.cl.
//
// On a plain face every factor is exactly 1 and every addend exactly 0. So a tile of flat cells has the same
// bits whether its kernel is built with SUBGRID or without.

// What the substeps of a split step need.
typedef struct {
  lane ratio;       // the flow area over the two cells' mean thickness; 0 if the face is shut
  lane per_wet[2];  // of the cells before and after
} Narrows;

typedef struct {
  Narrows narrows;
  lane evenness;   // the depth over the highest terrace, as a share of that over the lowest
  lane bed_share;  // of a plain face's drag on the bed
  lane depth_m;    // the hydraulic depth, for Manning's law
  lane head_loss;  // at a weir or an inlet, as a quadratic drag coefficient
} Opening;

// Without a sub-grid there is no factor to multiply by.
INLINE lane narrowed(lane factor, lane value) { return SUBGRID ? factor * value : value; }

INLINE Opening opening_of(const Physics* physics, const Row* row, int direction, const Section* section,
                          Water before, Water after) {
  Opening opening = {{ONE, {ONE, ONE}}, ONE, ONE, ZERO, ZERO};
#if SUBGRID
  const real film_m = (real)1e-9;  // keeps a dry section finite
  const lane level_m = greater(before.level_m, after.level_m);
  lane depth_m[TERRACES];
  lane area_m = ZERO, moment_m2 = (real)1e-30f;
  UNROLLED(n, TERRACES) {
    depth_m[n] = greater(level_m - section->sill_m[n], (lane)film_m);
    const lane part_m = section->width[n] * depth_m[n];
    area_m += part_m;
    moment_m2 = multiply_add(part_m, depth_m[n], moment_m2);
  }
  const lane per_depth_m = area_m * reciprocal(moment_m2);
  const lane width = area_m * per_depth_m;
  const lane column_m = divisor(physics, total(face_thickness(before.thickness, after.thickness)));
  const lane ratio = lesser(area_m * reciprocal(column_m), section->room);
  const lane flow_m = column_m * ratio;

  // The jet loses its speed beyond the section (Borda and Carnot). Where the fall passes a third of the
  // depth, the flow is critical, as over a broad-crested weir.
  const lane r = lesser(ratio, (lane)ONE);
  const lane fall = fabs(after.level_m - before.level_m) * per_depth_m;
  const lane heads =
      (ONE - r) *
      multiply_add(ONE + r, greater(multiply_add((real)3, fall, ONE), (real)6.75f * fall), -2 * r);

  const lane room = section->room;
  const Opening narrow = {
      {where(room > ZERO, where(flow_m > 10 * film_m, ratio, ZERO), ONE), {before.per_wet, after.per_wet}},
      where(room > ZERO, (depth_m[TERRACES - 1] - film_m) * reciprocal(depth_m[0]), ONE),
      where(room > ZERO, width * multiply_add(ONE - section->throat, r * r, section->throat), ONE),
      where(room > ZERO, flow_m * reciprocal(width), column_m),
      heads * flow_m * (HALF * row->per_spacing_m[direction])};
  opening = narrow;
#endif
  return opening;
}
