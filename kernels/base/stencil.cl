// Reading a stored level around one cell, for kernels that run one work-item a cell: x, y, member.
#include "kernels/base/storage.cl"
#include "kernels/physics/column.cl"
#include "kernels/physics/face.cl"

INLINE int2 own_cell(void) { return (int2)(get_global_id(0), get_global_id(1)); }
INLINE bool beyond_grid(const Basin* basin, int2 cell) {
  return cell.x >= basin->layout.nx || cell.y >= basin->layout.ny;
}

// One cell along a direction.
INLINE int2 along(int direction) { return direction == X ? (int2)(1, 0) : (int2)(0, 1); }
INLINE Place place_at(const Basin* basin, int2 cell) { return place_of(basin, cell.x, cell.y); }

// For a layer known only at run time, which as an index would push the pair out of registers.
INLINE real layer_of(Layers values, int layer) {
  return layer == UPPER ? values.layer[UPPER] : values.layer[LOWER];
}

INLINE Layers rest_at(const Basin* basin, int2 cell) {
  return rest_thickness(&basin->physics, load_depth(basin, place_at(basin, cell)));
}

INLINE real value_at(const Basin* basin, global const real* level, int plane, int2 cell) {
  return load(basin, level, LEVEL_PLANES, plane, place_at(basin, cell));
}

INLINE Layers thickness_at(const Basin* basin, global const real* level, int2 cell) {
  return thickness(rest_at(basin, cell), load_layers(basin, level, ETA_PLANE, place_at(basin, cell)));
}

// The thickness above which a layer counts as present.
INLINE real wet_threshold(const Physics* physics) { return WET_DRY ? physics->dry_thickness_m : ZERO; }

INLINE bool is_wet(const Basin* basin, global const real* level, int2 cell) {
  return total(WET_DRY ? thickness_at(basin, level, cell) : rest_at(basin, cell)) >
         wet_threshold(&basin->physics);
}

INLINE bool layer_is_present(const Basin* basin, global const real* level, int2 cell, int layer) {
  const Layers h = WET_DRY ? thickness_at(basin, level, cell) : rest_at(basin, cell);
  return layer < LAYERS && layer_of(h, layer) > wet_threshold(&basin->physics);
}

// On the west or south face of `cell`.
INLINE Layers velocity_at(const Basin* basin, global const real* level, int2 cell, int direction) {
  return velocity_between(&basin->physics, thickness_at(basin, level, cell - along(direction)),
                          thickness_at(basin, level, cell),
                          load_layers(basin, level, transport_plane(direction), place_at(basin, cell)));
}

// Bounds the transports through a face by the thickness of its two cells.
INLINE Layers bounded_at(const Basin* basin, int2 cell, int direction, Layers before, Layers after,
                         Layers transport) {
  const Place place = place_at(basin, cell);
  const Row row = metrics_of(basin, place.row);
  const Layers sides[2] = {before, after};
  return bounded(&basin->physics, &row, direction, face_inside(basin, &row, direction, place.column), sides,
                 transport);
}
