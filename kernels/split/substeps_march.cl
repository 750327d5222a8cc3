// The substeps on a GPU that has many cells for each multiprocessor. A work-group marches north through a
// tile, which it cuts into bands of two rows. Each of its BANDS rows of work-items holds one band in
// registers for all the rounds of a pass, and then takes the next that is free. At every beat a band is one
// round behind its southern neighbour:
//
//   north   band b + 3   loads
//           band b + 2   makes round 0
//           band b + 1   makes round 1
//   south   band b       makes round 2, and is then stored
//
// So a tile may have any height, and loads overlap arithmetic.
#include "kernels/split/gpu_tile.cl"

// In the first half of a beat a band's first row takes the surface from the south, and answers with its flux.
// With that, the last row there can move in the second half.
enum { FIRST_ROW, LAST_ROW, BAND_ROWS };
typedef struct {
  lane felt[BANDS][GROUP_WIDTH];
  lane flux[BANDS][GROUP_WIDTH];
} Seams;

// No registers are left for what a zone needs to relax. A band that only crosses the zone of one side keeps
// that in local memory. Otherwise it loads it in every round, and must then queue behind the loads of others.
enum { NO_ZONE, ZONE_IN_SLOTS, ZONE_IN_MEMORY };
enum { ZONE_PLANES = OPEN_WAVE_PLANES - PULL_PLANE, SLOTS = HAS_OPEN_SIDES && WARP_SHUFFLES ? 7 : 1 };
typedef union {
  lane lanes[SLOTS];
  real columns[SLOTS * LANES];
} ZoneRow;
typedef ZoneRow Zone[BAND_ROWS][ZONE_PLANES];

// A work-item's way through a tile. Little of this can be kept beside a band.
typedef struct {
  Pass pass;
  int column;
  bool owns_column;
  int own_south, own_north;
  int south, bands;  // with the halo
  int seat;          // among the rows of work-items
  local Seams* seams;
  local Zone* zone;
  struct Exchange exchange;
} March;

// A work-item's lane of a band.
typedef struct {
  int south;
  Wave wave[BAND_ROWS];
  real per_area_m2[BAND_ROWS];
  lane felt;  // of the row that moved last
  bool relaxes;
  int slot;
} Band;

INLINE Place place_in(const March* march, int j) {
  const Place place = {march->column, row_of(&march->pass.basin, j)};
  return place;
}

INLINE int south_of(const March* march, int band_number) { return march->south + band_number * BAND_ROWS; }

// Until the tile's own rows are done.
INLINE int beats_of(const March* march) {
  return ((uint)(march->own_north - 1 - march->south) / BAND_ROWS) + march->pass.round_count;
}

INLINE bool owns(const March* march, int j) {
  return march->owns_column & (j >= march->own_south) & (j < march->own_north);
}

INLINE bool is_near_a_side(const March* march, int south) {
  const Basin* const basin = &march->pass.basin;
  return HAS_OPEN_SIDES && march->column < basin->layout.nx &&
         near_open_side(basin, place_in(march, south)) |
             near_open_side(basin, place_in(march, south + LAST_ROW));
}

// It reads the targets too, which brings them into the innermost cache.
INLINE bool relaxes_in(const March* march, int south) {
  lane pulls = ZERO;
  if (is_near_a_side(march, south)) {
    UNROLLED(r, BAND_ROWS) {
      UNROLLED(n, WAVE_PARTS) {
        const Relaxation own = load_relaxation(&march->pass, place_in(march, south + r), n);
        pulls += own.pull + ZERO * (FIRST_OF(own.target) + FIRST_OF(own.trend));
      }
    }
    return any_lane(pulls > ZERO);
  }
  return false;
}

INLINE void load_band(const March* march, Band* band) {
  UNROLLED(r, BAND_ROWS) {
    const Place place = place_in(march, band->south + r);
    band->wave[r] = load_wave(&march->pass, place, owns(march, band->south + r));
    band->per_area_m2[r] = per_area_of(&march->pass, place.row);
  }
}

INLINE void store_band(const March* march, const Band* band) {
  UNROLLED(r, BAND_ROWS) {
    if (owns(march, band->south + r)) {
      store_wave(&march->pass, (Place){march->column, band->south + r}, &band->wave[r]);
    }
  }
}

INLINE lane relax_in_band(const March* march, Round round, int zone, Band* band, int r, int n) {
#define KEPT(plane) (*march->zone)[r][(plane)-PULL_PLANE + n].lanes[band->slot]
  const Relaxation own = zone == ZONE_IN_SLOTS
                             ? (Relaxation){KEPT(PULL_PLANE), KEPT(TARGET_PLANE), KEPT(TREND_PLANE)}
                             : load_relaxation(&march->pass, place_in(march, band->south + r), n);
#undef KEPT
  return relax_part(own, round, &band->wave[r], n);
}

INLINE void move_row(March* march, Round round, int zone, Band* band, int r, lane north_flux) {
  const bool relaxes = zone != NO_ZONE && band->relaxes && round.drift != ZERO;
  Wave* const wave = &band->wave[r];
  lane east_flux, felt_west;
  from_east(&march->exchange, 0, 1, &wave->part[FLUX_PART + X], 0, &east_flux);
  lane rise_m = drift(wave, round, band->per_area_m2[r], east_flux, north_flux);
  if (relaxes) {
    rise_m += relax_in_band(march, round, zone, band, r, SURFACE_PART);
  }
  const lane felt = felt_surface(wave, round, rise_m);
  from_west(&march->exchange, 1, 1, &felt, &felt_west);
  kick(wave, round, X, felt_west, felt);
  kick(wave, round, Y, band->felt, felt);
  if (relaxes) {
    EACH_DIRECTION(d) { relax_in_band(march, round, zone, band, r, FLUX_PART + d); }
  }
  band->felt = felt;
}

INLINE void answer_south(const March* march, const Band* band) {
  march->seams->flux[march->seat][get_local_id(0)] = band->wave[FIRST_ROW].part[FLUX_PART + Y];
}

INLINE void first_half(March* march, Round round, int zone, Band* band) {
  band->felt = march->seams->felt[(march->seat + BANDS - 1) % BANDS][get_local_id(0)];
  move_row(march, round, zone, band, FIRST_ROW, band->wave[LAST_ROW].part[FLUX_PART + Y]);
  answer_south(march, band);
}

INLINE void second_half(March* march, Round round, int zone, Band* band) {
  move_row(march, round, zone, band, LAST_ROW,
           march->seams->flux[(march->seat + 1) % BANDS][get_local_id(0)]);
  march->seams->felt[march->seat][get_local_id(0)] = band->felt;
}

#if WARP_SHUFFLES
#include "kernels/split/march_warps.cl"
#else

// All work-items must reach every barrier, so a band that waits for its turn moves a copy.
INLINE void make_bands(March* march) {
  const Pass* const pass = &march->pass;
  Band band;
  _Pragma("nounroll") for (int beat = 0, number = march->seat - BANDS; beat < beats_of(march); ++beat) {
    if (number < 0 || beat == number + pass->round_count) {
      number += BANDS;
      band.south = south_of(march, number);
      band.relaxes = relaxes_in(march, band.south);
      load_band(march, &band);
    }
    const Round round = round_of(pass->first_round + beat - number, pass->substeps);
    Band moved = band;
    barrier(CLK_LOCAL_MEM_FENCE);
    first_half(march, round, ZONE_IN_MEMORY, &moved);
    if (beat < number) {
      answer_south(march, &band);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    second_half(march, round, ZONE_IN_MEMORY, &moved);
    if (beat >= number) {
      band = moved;
    }
    if (beat == number + pass->round_count - 1) {
      store_band(march, &band);
    }
  }
}

#endif

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, BANDS, 1))) void make_substeps(
    PASS_PARAMETERS, global const Tile* tiles) {
  local Seams seams;
  local Zone zones[BANDS];
  const Tile tile = tiles[get_group_id(0)];
  const Pass pass = PASS(tile.member);
  const int2 corner = halo_corner(&pass, tile);
  const int i = corner.x + (int)get_local_id(0) * LANES;
  const int north =
      min(tile.north + round_count, pass.basin.layout.periodic_y ? INT_MAX : pass.basin.layout.ny + 1);
  const int seat = UNIFORM(get_local_id(1));
  March march = {pass,
                 column_of(&pass.basin, i),
                 tile_holds(tile, i, tile.south),
                 tile.south,
                 tile.north,
                 corner.y,
                 (north - corner.y + BAND_ROWS - 1) / BAND_ROWS,
                 seat,
                 &seams,
                 zones + seat};
#if !WARP_SHUFFLES
  local real edges[BANDS][2][GROUP_WIDTH];
  march.exchange.edges = edges[seat];
#endif

  // The first and last bands read a seam that nobody writes, and a wall stops any number but NaN.
  seams.felt[seat][get_local_id(0)] = seams.flux[seat][get_local_id(0)] = ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);
  make_bands(&march);
}
