// Finding a cell in the buffers of a batch. Beyond a wall lies land, and beyond a periodic side the other
// side.
#include "kernels/base/values.cl"

// Every kernel over a batch starts with these parameters, and gathers them with BASIN.
#define BASIN_PARAMETERS                                                                                \
  const Layout layout, global const Physics *members, global const Row *rows, global const real *depth, \
      global const real *relief
#ifdef FIXED_LAYOUT
#define BASIN(member) \
  { {FIXED_LAYOUT}, member, members[member], rows, depth, relief }
#else
#define BASIN(member) \
  { layout, member, members[member], rows, depth, relief }
#endif

// A kernel that is given a `step_s` leaves alone the members whose step has another length. One that
// works on tiles is not given theirs.
#define SITS_OUT(member) (members[member].step_s != step_s)

typedef struct {
  Layout layout;
  int member;
  Physics physics;
  global const Row* rows;
  global const real *depth, *relief;
} Basin;

// Where a lane is stored.
typedef struct {
  int column, row;
} Place;

// One cell along a direction.
INLINE int2 unit(int direction) { return direction == X ? (int2)(1, 0) : (int2)(0, 1); }

INLINE int column_of(const Basin* basin, int i) {
  const Layout layout = basin->layout;
  return layout.periodic_x           ? wrapped(i, layout.nx)
         : (uint)i < (uint)layout.nx ? i
                                     : layout.pitch - WIDEST_LANE;
}

INLINE int row_of(const Basin* basin, int j) {
  const Layout layout = basin->layout;
  return layout.periodic_y ? wrapped(j, layout.ny) : (uint)j < (uint)layout.ny ? j : layout.ny;
}

INLINE Place place_of(const Basin* basin, int i, int j) {
  const Place place = {column_of(basin, i), row_of(basin, j)};
  return place;
}

INLINE uint line_of(const Basin* basin, int row) { return basin->member * (basin->layout.ny + 1) + row; }

INLINE size_t offset_of(const Basin* basin, int planes, int plane, Place place) {
  const uint pitch = basin->layout.pitch;
  return (size_t)line_of(basin, place.row) * (planes * pitch) + place.column + (size_t)plane * pitch;
}

INLINE Row metrics_of(const Basin* basin, int row) { return basin->rows[line_of(basin, row)]; }

INLINE lane load(const Basin* basin, global const real* buffer, int planes, int plane, Place place) {
  global const real* const first = buffer + offset_of(basin, planes, plane, place);
#if RAGGED_SEAM  // a periodic row is no whole number of lanes, so lanes may be unaligned or span the seam
  if (place.column + LANES <= basin->layout.nx) {
    return JOIN(vload, LANES)(0, first);
  }
  LaneParts parts;
  _Pragma("nounroll") for (int n = 0; n < LANES; ++n) {
    parts.each[n] = first[(place.column + n) % basin->layout.nx - place.column];
  }
  return parts.all;
#else
  return *(global const lane*)first;
#endif
}

// What `store` wrote there. It reads nothing across a periodic seam, where another work-item may be writing.
INLINE lane load_own(const Basin* basin, global const real* buffer, int planes, int plane, Place place) {
  return *(global const lane*)(buffer + offset_of(basin, planes, plane, place));
}

// `place` lies inside the grid, at a multiple of LANES.
INLINE void store(const Basin* basin, global real* buffer, int planes, int plane, Place place, lane value) {
  *(global lane*)(buffer + offset_of(basin, planes, plane, place)) = value;
}

INLINE void fetch_address(global const void* address) {
#if ON_NVIDIA
  __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(address));
#elif !ON_GPU && LANES > 1 && defined(__x86_64__)
  __builtin_prefetch((const void*)(size_t)address, 0, 2);
#endif
}

// Has the cache fetch some planes of a lane that will be needed soon.
INLINE void fetch(const Basin* basin, global const real* buffer, int planes, int first, int count,
                  Place place) {
  UNROLLED(n, count) { fetch_address(buffer + offset_of(basin, planes, first + n, place)); }
}

// For a sweep from south to north. A CPU's own prefetching loses track among so many short rows.
INLINE void fetch_north(const Basin* basin, global const real* buffer, int planes, int first, int count,
                        Place place) {
  fetch(basin, buffer, planes, planes + first, count, place);
}

INLINE lane load_depth(const Basin* basin, Place place) { return load(basin, basin->depth, 1, 0, place); }

// The basin as it finds its cells in the relief.
INLINE Basin in_relief(const Basin* basin) {
  Basin shared = *basin;
  shared.member = (int)basin->physics.relief_copy;
  return shared;
}

// `read` gives a plane of the relief.
#if SUBGRID
#define READ_TERRACES(bed, read)                                    \
  UNROLLED(n, TERRACES) { (bed).base_m[n] = read(BASE_PLANE + n); } \
  UNROLLED(n, TERRACES - 1) { (bed).slope[n] = read(SLOPE_PLANE + n); }
#else
#define READ_TERRACES(bed, read)
#endif
#define READ_SECTION(section, direction, read)                   \
  if (SUBGRID) {                                                 \
    const int first = SECTION_PLANE + (direction)*SECTION_PARTS; \
    UNROLLED(n, TERRACES) {                                      \
      (section).sill_m[n] = read(first + SILL_PART + n);         \
      (section).width[n] = read(first + WIDTH_PART + n);         \
    }                                                            \
    (section).room = read(first + ROOM_PART);                    \
    (section).throat = read(first + THROAT_PART);                \
  }
#define RELIEF_AT_PLACE(plane) load(&shared, basin->relief, RELIEF_PLANES, plane, place)

INLINE Bed load_bed(const Basin* basin, Place place) {
  const Basin shared = in_relief(basin);
  Bed bed = {load_depth(basin, place)};
  READ_TERRACES(bed, RELIEF_AT_PLACE)
  return bed;
}

INLINE Section load_section(const Basin* basin, Place place, int direction) {
  const Basin shared = in_relief(basin);
  Section section = {0};
  READ_SECTION(section, direction, RELIEF_AT_PLACE)
  return section;
}

INLINE lane column_numbers(int first) {
  LaneParts numbers;
  UNROLLED(n, LANES) { numbers.each[n] = n; }
  return numbers.all + (real)first;
}

// 1, or 0 where the west or south face is a wall or lies beyond one.
INLINE lane face_inside(const Basin* basin, const Row* row, int direction, int column) {
  if (direction == Y || basin->layout.periodic_x) {
    return (lane)(direction == Y ? row->south_face_open : ONE);
  }
  const lane i = column_numbers(column);
  return where((i > ZERO) & (i < (real)basin->layout.nx), ONE, ZERO);
}

INLINE bool owns_row(const Basin* basin, int row) {
  return row >= basin->layout.own_south && row < basin->layout.own_north;
}

INLINE bool tile_holds(Tile tile, int i, int j) {
  return i >= tile.west && i < tile.east && j >= tile.south && j < tile.north;
}

// Whether any of a lane's cells lies in the zone of an open side.
INLINE bool near_open_side(const Basin* basin, Place place) {
  const Layout layout = basin->layout;
  return place.column < layout.interior_west || place.column + LANES > layout.interior_east ||
         place.row < layout.interior_south || place.row >= layout.interior_north;
}

// 1 on the west or south faces between two cells that no side holds firmly, else 0.
INLINE lane between_free_cells(const Basin* basin, Place place, int direction) {
  const Layout layout = basin->layout;
  const lane i = column_numbers(place.column);
  const bool in_rows = place.row >= layout.free_south + (direction == Y) && place.row < layout.free_north;
  return where((i >= (real)(layout.free_west + (direction == X))) & (i < (real)layout.free_east),
               in_rows ? ONE : ZERO, ZERO);
}

// 1 on the west or south faces that lead in from a level side's edge cells, -1 on those that lead out, else
// 0.
INLINE lane beside_level_side(const Basin* basin, Place place, int direction) {
  const Layout layout = basin->layout;
  const int sides = layout.level_sides >> 2 * direction;
  const lane index = direction == X ? column_numbers(place.column) : (lane)((real)place.row);
  const real last = (direction == X ? layout.nx : layout.ny) - 1;
  return where(index == ONE, (real)(sides & 1), ZERO) - where(index == last, (real)(sides >> 1 & 1), ZERO);
}

// 1, or 0 where a layer's face must not count as rough: on a wall, and where water leaves by a level side.
// Its edge cell would take the outflow for a bore, and dam it.
INLINE Layers may_be_rough(const Basin* basin, const Row* row, int direction, Place place,
                           bool has_level_sides, Layers transport) {
  const lane inside = face_inside(basin, row, direction, place.column);
  EACH_LAYER(k) {
    transport.layer[k] =
        has_level_sides
            ? where(beside_level_side(basin, place, direction) * transport.layer[k] < ZERO, ZERO, inside)
            : inside;
  }
  return transport;
}

INLINE int transport_plane(int direction) { return TRANSPORT_PLANE + LAYERS * direction; }

INLINE Layers load_layers(const Basin* basin, global const real* level, int plane, Place place) {
  Layers values;
  EACH_LAYER(k) { values.layer[k] = load(basin, level, LEVEL_PLANES, plane + k, place); }
  return values;
}

INLINE void store_layers(const Basin* basin, global real* level, int plane, Place place, Layers values) {
  EACH_LAYER(k) { store(basin, level, LEVEL_PLANES, plane + k, place, values.layer[k]); }
}

INLINE Level load_level(const Basin* basin, global const real* level, Place place) {
  Level values;
  values.eta = load_layers(basin, level, ETA_PLANE, place);
  EACH_DIRECTION(d) { values.transport[d] = load_layers(basin, level, transport_plane(d), place); }
  return values;
}

INLINE void store_level(const Basin* basin, global real* level, Place place, Level values) {
  store_layers(basin, level, ETA_PLANE, place, values.eta);
  EACH_DIRECTION(d) { store_layers(basin, level, transport_plane(d), place, values.transport[d]); }
}
