// The substeps on a GPU. A work-group holds a tile and its halo in registers for all the rounds of a pass.
// Each work-item has a patch of LANES columns by PATCH_ROWS rows, and the group is GROUP_WIDTH patches wide
// and PATCHES high. Each round spoils one more cell on every side, so the halo is as wide as there are
// rounds. The host defines IN_ZONE for tiles that may reach the zone of an open side.
#include "kernels/split/waves.cl"
#include "kernels/step/exchange_gpu.cl"

// What the patches pass north and south.
typedef struct {
  lane felt[PATCHES][GROUP_WIDTH];  // of each patch's last row
  lane flux[PATCHES][GROUP_WIDTH];  // through its first row's south faces
} Seams;

INLINE Place patch_place(const Pass* pass, int column, int south, int r) {
  const Place place = {column, row_of(&pass->basin, south + r)};
  return place;
}

INLINE void make_rounds(const Pass* pass, struct Exchange* exchange, local Seams* seams, int column,
                        int south, Wave wave[PATCH_ROWS]) {
  const int item = get_local_id(0), patch = get_local_id(1);
  real per_area_m2[PATCH_ROWS];
  UNROLLED(r, PATCH_ROWS) { per_area_m2[r] = per_area_of(pass, patch_place(pass, column, south, r).row); }

  _Pragma("nounroll") for (int n = 0; n < pass->round_count; ++n) {
    const Round round = round_of(pass->first_round + n, pass->substeps);
    seams->flux[patch][item] = wave[0].part[FLUX_PART + Y];
    barrier(CLK_LOCAL_MEM_FENCE);
    lane first_felt, felt_south;
    UNROLLED(r, PATCH_ROWS) {
      const Place place = patch_place(pass, column, south, r);
      const bool relaxes = IN_ZONE && relaxes_at(pass, place);
      lane east_flux, felt_west;
      from_east(exchange, 0, 1, &wave[r].part[FLUX_PART + X], 0, &east_flux);
      const lane north_flux = r + 1 < PATCH_ROWS ? wave[r + 1].part[FLUX_PART + Y]
                                                 : seams->flux[min(patch + 1, PATCHES - 1)][item];
      const lane felt =
          move_surface(pass, round, place, relaxes, &wave[r], per_area_m2[r], east_flux, north_flux);
      from_west(exchange, 1, 1, &felt, &felt_west);
      move_flux(pass, round, place, relaxes, &wave[r], X, felt_west, felt);
      if (r == 0) {
        first_felt = felt;
      } else {
        move_flux(pass, round, place, relaxes, &wave[r], Y, felt_south, felt);
      }
      felt_south = felt;
    }
    seams->felt[patch][item] = felt_south;
    barrier(CLK_LOCAL_MEM_FENCE);
    const Place first = patch_place(pass, column, south, 0);
    move_flux(pass, round, first, IN_ZONE && relaxes_at(pass, first), &wave[0], Y,
              seams->felt[max(patch - 1, 0)][item], first_felt);
  }
}

// A group fills a multiprocessor, so no other can load while it computes. It therefore has the cache fetch
// the tile that will follow it. Each work-item asks for one 128-byte line of one plane in each row.
INLINE void fetch_tile(const Pass* pass, Tile tile, int patch) {
#if WARP_SHUFFLES && !IN_ZONE
  enum { LINE = 128 / sizeof(real), LINES = GROUP_WIDTH * LANES / LINE + 1 };
  const int n = get_local_id(0) / LINES;
  const int plane = n < WAVE_PARTS ? pass->source + n : DRIVE_PLANE + n - WAVE_PARTS;
  Basin basin = pass->basin;
  basin.member = tile.member;
  const int column = column_of(&basin, tile.west - pass->round_count +
                                           min((int)get_local_id(0) % LINES * LINE, GROUP_WIDTH * LANES - 1));
  UNROLLED(r, PATCH_ROWS) {
    const Place place = {column, row_of(&basin, tile.south - pass->round_count + patch * PATCH_ROWS + r)};
    if (plane < (pass->first_round > 0 ? OUTFLOW_PLANE : CARRIED_PLANE)) {
      fetch(&basin, pass->waves, WAVE_PLANES, plane, 1, place);
    }
  }
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, PATCHES, 1))) void make_substeps(
    PASS_PARAMETERS, global const Tile* tiles) {
  local Seams seams;
#if WARP_SHUFFLES
  const int patch = first_item_bits(get_local_id(1));
  struct Exchange exchange;
#else
  const int patch = get_local_id(1);
  local real edges[PATCHES][2][GROUP_WIDTH];
  struct Exchange exchange = {edges[patch]};
#endif
  const Tile tile = tiles[get_group_id(0)];

  const Pass pass = PASS(tile.member);
  const int i = tile.west - (round_count + LANES - 1) / LANES * LANES + (int)get_local_id(0) * LANES;
  const int column = column_of(&pass.basin, i);
  const int south = tile.south - round_count + patch * PATCH_ROWS;

  Wave wave[PATCH_ROWS];
  UNROLLED(r, PATCH_ROWS) {
    wave[r] = load_wave(&pass, patch_place(&pass, column, south, r), tile_holds(tile, i, south + r));
  }
  if (get_group_id(0) + COMPUTE_UNITS < get_num_groups(0)) {
    fetch_tile(&pass, tiles[get_group_id(0) + COMPUTE_UNITS], patch);
  }
  make_rounds(&pass, &exchange, &seams, column, south, wave);
  UNROLLED(r, PATCH_ROWS) {
    if (tile_holds(tile, i, south + r)) {
      const Place place = {column, south + r};
      store_wave(&pass, place, &wave[r]);
    }
  }
}
