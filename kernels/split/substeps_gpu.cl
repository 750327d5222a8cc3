// The substeps on a GPU, for a grid too small to march through. A work-group holds a tile and its halo in
// registers for all the rounds of a pass. Each work-item has a patch of LANES columns by PATCH_ROWS rows, and
// the group is GROUP_WIDTH patches wide and PATCHES high.
#include "kernels/split/gpu_tile.cl"

// What the patches pass north and south.
typedef struct {
  lane felt[PATCHES][GROUP_WIDTH];  // of each patch's last row
  lane flux[PATCHES][GROUP_WIDTH];  // through its first row's south faces
} Seams;

INLINE Place patch_place(const Pass* pass, int column, int south, int r) {
  const Place place = {column, row_of(&pass->basin, south + r)};
  return place;
}

enum { NVIDIA_LOCAL_BYTES = 48 * 1024 - 64 };  // less what the driver takes

// The patches that relax keep what they need for that in local memory, as far as it has slots. The others
// load it in every round, which triples a tile's time.
enum {
  SLOT_BYTES = PATCH_ROWS * WAVE_PARTS * sizeof(Relaxation),
  SLOTS = !HAS_OPEN_SIDES ? 1
          : WARP_SHUFFLES ? (NVIDIA_LOCAL_BYTES - sizeof(Seams)) / SLOT_BYTES
                          : 4,
  NO_RELAXATION = -1
};
typedef struct {
  Relaxation of[PATCH_ROWS][WAVE_PARTS][SLOTS];
  int patches;
} Zone;

// Returns the patch's slot, which may be beyond the last.
INLINE int enter_zone(const Pass* pass, local Zone* zone, int column, int south) {
  if (!HAS_OPEN_SIDES) {
    return NO_RELAXATION;
  }
  if (get_local_id(0) + get_local_id(1) == 0) {
    zone->patches = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  bool is_near = false;
  UNROLLED(r, PATCH_ROWS) { is_near |= near_open_side(&pass->basin, patch_place(pass, column, south, r)); }
  if (WARP_SHUFFLES && !is_near) {  // PoCL 6 cannot compile this short cut
    return NO_RELAXATION;
  }
  Relaxation own[PATCH_ROWS][WAVE_PARTS];
  lane pulls = ZERO;
  UNROLLED(r, PATCH_ROWS) {
    UNROLLED(n, WAVE_PARTS) {
      own[r][n] = load_relaxation(pass, patch_place(pass, column, south, r), n);
      pulls += own[r][n].pull;
    }
  }
  const int slot = any_lane(pulls > ZERO) ? atomic_inc(&zone->patches) : NO_RELAXATION;
  if ((uint)slot < SLOTS) {
    UNROLLED(r, PATCH_ROWS) {
      UNROLLED(n, WAVE_PARTS) { zone->of[r][n][slot] = own[r][n]; }
    }
  }
  return slot;
}

// Of the parts from `first` to `last`. It adds the surface's change to `rise_m`.
INLINE void relax_patch(const Pass* pass, Round round, local const Zone* zone, int slot, int column,
                        int south, int first, int last, Wave wave[PATCH_ROWS], lane rise_m[PATCH_ROWS]) {
  UNROLLED(has_slot, 2) {
    if (round.drift != ZERO && (has_slot ? (uint)slot < SLOTS : slot >= SLOTS)) {
      UNROLLED(r, PATCH_ROWS) {
        _Pragma("unroll") for (int n = first; n <= last; ++n) {
          const Relaxation own =
              has_slot ? zone->of[r][n][slot] : load_relaxation(pass, patch_place(pass, column, south, r), n);
          const lane added = relax_part(own, round, &wave[r], n);
          rise_m[r] = n == SURFACE_PART ? rise_m[r] + added : rise_m[r];
        }
      }
    }
  }
}

INLINE void make_rounds(const Pass* pass, struct Exchange* exchange, local Seams* seams,
                        local const Zone* zone, int slot, int column, int south, int rounds,
                        Wave wave[PATCH_ROWS]) {
  const int item = get_local_id(0), patch = get_local_id(1);
  real per_area_m2[PATCH_ROWS];
  UNROLLED(r, PATCH_ROWS) { per_area_m2[r] = per_area_of(pass, patch_place(pass, column, south, r).row); }

  _Pragma("nounroll") for (int n = 0; n < pass->round_count; ++n) {
    const Round round = round_of(pass->first_round + n, pass->substeps);

    seams->flux[patch][item] = wave[0].part[FLUX_PART + Y];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (WARP_SHUFFLES && n >= rounds) {  // a warp may wait at another barrier than the others
      barrier(CLK_LOCAL_MEM_FENCE);
      continue;
    }
    lane rise_m[PATCH_ROWS], felt[PATCH_ROWS];
    UNROLLED(r, PATCH_ROWS) {
      lane east_flux;
      from_east(exchange, r % 2, 1, &wave[r].part[FLUX_PART + X], 0, &east_flux);
      const lane north_flux = r + 1 < PATCH_ROWS ? wave[r + 1].part[FLUX_PART + Y]
                                                 : seams->flux[min(patch + 1, PATCHES - 1)][item];
      rise_m[r] = drift(&wave[r], round, per_area_m2[r], east_flux, north_flux);
    }
    relax_patch(pass, round, zone, slot, column, south, SURFACE_PART, SURFACE_PART, wave, rise_m);
    UNROLLED(r, PATCH_ROWS) { felt[r] = felt_surface(&wave[r], round, rise_m[r]); }
    seams->felt[patch][item] = felt[PATCH_ROWS - 1];
    UNROLLED(r, PATCH_ROWS) {
      lane felt_west;
      from_west(exchange, (PATCH_ROWS + r) % 2, 1, &felt[r], &felt_west);
      kick(&wave[r], round, X, felt_west, felt[r]);
      if (r > 0) {
        kick(&wave[r], round, Y, felt[r - 1], felt[r]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    kick(&wave[0], round, Y, seams->felt[max(patch - 1, 0)][item], felt[0]);
    relax_patch(pass, round, zone, slot, column, south, FLUX_PART + X, FLUX_PART + Y, wave, rise_m);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, PATCHES, 1))) void make_substeps(
    PASS_PARAMETERS, global const Tile* tiles) {
  local Seams seams;
  local Zone zone;
  const int patch = UNIFORM(get_local_id(1));
#if WARP_SHUFFLES
  struct Exchange exchange;
#else
  local real edges[PATCHES][2][GROUP_WIDTH];
  struct Exchange exchange = {edges[patch]};
#endif
  const Tile tile = tiles[get_group_id(0)];

  const Pass pass = PASS(tile.member);
  const int2 corner = halo_corner(&pass, tile);
  const int i = corner.x + (int)get_local_id(0) * LANES;
  const int column = column_of(&pass.basin, i);
  const int south = corner.y + patch * PATCH_ROWS;

  const int slot = enter_zone(&pass, &zone, column, south);
  Wave wave[PATCH_ROWS];
  UNROLLED(r, PATCH_ROWS) {
    wave[r] = load_wave(&pass, patch_place(&pass, column, south, r), tile_holds(tile, i, south + r));
  }
  make_rounds(&pass, &exchange, &seams, &zone, slot, column, south,
              useful_rounds(&pass, tile.south, tile.north, south, PATCH_ROWS), wave);
  UNROLLED(r, PATCH_ROWS) {
    if (tile_holds(tile, i, south + r)) {
      const Place place = {column, south + r};
      store_wave(&pass, place, &wave[r]);
    }
  }
}
