// Reading a stored level around one lane or one cell, for kernels whose work-items are x, y and member.
#include "kernels/base/storage.cl"
#include "kernels/physics/face.cl"

// A lane by its first cell, and where its neighbours are stored.
typedef struct {
  int x, y;
  int west, east;  // the columns on either side
  int rows[3];     // south, its own, north
} Spot;

INLINE Spot spot_of(const Basin* basin, int x, int y) {
  const Spot spot = {x,
                     y,
                     column_of(basin, x - 1),
                     column_of(basin, x + LANES),
                     {row_of(basin, y - 1), y, row_of(basin, y + 1)}};
  return spot;
}

INLINE Spot own_lane(const Basin* basin) {
  return spot_of(basin, get_global_id(0) * LANES, get_global_id(1));
}
INLINE int2 cell_of_spot(Spot spot) { return (int2)(spot.x, spot.y); }

// The lane that lies `shift` cells from `at`, which is at most one each way.
INLINE lane load_beside(const Basin* basin, global const real* buffer, int planes, int plane, Spot at,
                        int2 shift) {
  const int row = at.rows[1 + shift.y];
  const Place straight = {at.x, row};
  const Place edge = {shift.x < 0 ? at.west : at.east, row};
  const lane own = load(basin, buffer, planes, plane, straight);
  const real beyond = buffer[offset_of(basin, planes, plane, edge)];
  return shift.x == 0 ? own : shift.x < 0 ? SHIFTED_WEST(beyond, own) : SHIFTED_EAST(own, beyond);
}

INLINE Layers layers_beside(const Basin* basin, global const real* level, int plane, Spot at, int2 shift) {
  Layers values;
  EACH_LAYER(k) { values.layer[k] = load_beside(basin, level, LEVEL_PLANES, plane + k, at, shift); }
  return values;
}

INLINE Layers thickness_beside(const Basin* basin, global const real* level, Spot at, int2 shift) {
  return thickness(rest_thickness(&basin->physics, load_beside(basin, basin->depth, 1, 0, at, shift)),
                   layers_beside(basin, level, ETA_PLANE, at, shift));
}

// Of the two cells of the face that lies `shift` from the lane's own.
INLINE void sides_beside(const Basin* basin, global const real* level, Spot at, int2 shift, int direction,
                         Layers sides[2]) {
  sides[BEFORE] = thickness_beside(basin, level, at, shift - unit(direction));
  sides[AFTER] = thickness_beside(basin, level, at, shift);
}

#define RELIEF_BESIDE(plane) load_beside(&shared, basin->relief, RELIEF_PLANES, plane, at, shift)

INLINE Bed bed_beside(const Basin* basin, Spot at, int2 shift) {
  const Basin shared = in_relief(basin);
  Bed bed = {load_beside(basin, basin->depth, 1, 0, at, shift)};
  READ_TERRACES(bed, RELIEF_BESIDE)
  return bed;
}

INLINE Layers heights_beside(const Basin* basin, global const real* level, Spot at, int2 shift) {
  return heights(&basin->physics, bed_beside(basin, at, shift),
                 layers_beside(basin, level, ETA_PLANE, at, shift));
}

INLINE Water water_beside(const Basin* basin, global const real* previous, global const real* current,
                          Spot at, int2 shift) {
  return water_of(&basin->physics, bed_beside(basin, at, shift),
                  layers_beside(basin, previous, ETA_PLANE, at, shift),
                  layers_beside(basin, current, ETA_PLANE, at, shift));
}

// These two are of the west or south face that lies `shift` from the lane's own.
INLINE Opening opening_beside(const Basin* basin, global const real* level, Spot at, int2 shift,
                              int direction) {
  const Basin shared = in_relief(basin);
  const Row row = metrics_of(basin, at.rows[1 + shift.y]);
  Section section = {0};
  READ_SECTION(section, direction, RELIEF_BESIDE)
  return opening_of(&basin->physics, &row, direction, &section,
                    water_beside(basin, level, level, at, shift - unit(direction)),
                    water_beside(basin, level, level, at, shift));
}

INLINE Face face_beside(const Basin* basin, global const real* previous, global const real* current, Spot at,
                        int2 shift, int direction) {
  const Row row = metrics_of(basin, at.rows[1 + shift.y]);
  const Opening opening = opening_beside(basin, current, at, shift, direction);
  const Layers transport = layers_beside(basin, current, transport_plane(direction), at, shift);
  return face_of(&basin->physics, &row, direction,
                 may_be_rough(basin, &row, direction, (Place){at.x + shift.x, at.y + shift.y},
                              basin->layout.level_sides != 0, transport),
                 water_beside(basin, previous, current, at, shift - unit(direction)),
                 water_beside(basin, previous, current, at, shift), &opening, transport,
                 layers_beside(basin, previous, transport_plane(direction), at, shift));
}

// For a layer known only at run time, which as an index would push the pair out of registers.
INLINE lane layer_of(Layers values, int layer) {
  return layer == UPPER ? values.layer[UPPER] : values.layer[LOWER];
}

#if LANES == 1  // a cell may then lie anywhere

INLINE int2 own_cell(void) { return (int2)(get_global_id(0), get_global_id(1)); }
INLINE bool beyond_grid(const Basin* basin, int2 cell) {
  return cell.x >= basin->layout.nx || cell.y >= basin->layout.ny;
}

INLINE Place place_at(const Basin* basin, int2 cell) { return place_of(basin, cell.x, cell.y); }

INLINE Layers rest_at(const Basin* basin, int2 cell) {
  return rest_thickness(&basin->physics, load_depth(basin, place_at(basin, cell)));
}

INLINE real value_at(const Basin* basin, global const real* level, int plane, int2 cell) {
  return load(basin, level, LEVEL_PLANES, plane, place_at(basin, cell));
}

INLINE Layers thickness_at(const Basin* basin, global const real* level, int2 cell) {
  return thickness(rest_at(basin, cell), load_layers(basin, level, ETA_PLANE, place_at(basin, cell)));
}

// Of the west or south face of `cell`: whether it lies between flat cells, and has no levee.
INLINE bool is_plain(const Basin* basin, int2 cell, int direction) {
  return load_section(basin, place_at(basin, cell), direction).room == ZERO;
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
  return velocity_between(&basin->physics, thickness_at(basin, level, cell - unit(direction)),
                          thickness_at(basin, level, cell),
                          load_layers(basin, level, transport_plane(direction), place_at(basin, cell)));
}

#endif
