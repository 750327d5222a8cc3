// The plain arrangement: an eta, a U and a V kernel, one work-item a cell, on tiles in local memory.
#include "kernels/observe/stored_sample.cl"
#include "kernels/step/order.cl"

#define TILE 8
#define ON_TILES __attribute__((reqd_work_group_size(TILE, TILE, 1)))

// Shares the cells of a square among the work-items.
#define EACH_OF_SQUARE(n, side) \
  for (int n = get_local_id(1) * TILE + get_local_id(0); n < (side) * (side); n += TILE * TILE)

INLINE int2 cell_in_tile(void) { return (int2)(get_local_id(0), get_local_id(1)); }
INLINE int2 cell_of_square(int n, int side) { return (int2)(n % side, n / side); }

INLINE SurfaceLeap surface_leap_at(const Step* step, global const real* previous, global const real* current,
                                   int2 cell) {
  const Basin* const basin = &step->basin;
  Layers fluxes[2][2];  // by side and direction
  UNROLLED(side, 2) {
    EACH_DIRECTION(d) {
      const Place face = place_at(basin, cell + side * unit(d));
      const Row row = metrics_of(basin, face.row);
      fluxes[side][d] = quarter_flux(&row, d, load_layers(basin, current, transport_plane(d), face));
    }
  }
  const Place place = place_at(basin, cell);
  const Row row = metrics_of(basin, place.row);
  return surface_leap(step, &row, place, load_depth(basin, place), fluxes[BEFORE], fluxes[AFTER],
                      load_layers(basin, previous, ETA_PLANE, place),
                      load_layers(basin, current, ETA_PLANE, place));
}

kernel ON_TILES void step_eta(STEP_PARAMETERS) {
  local Layers fluxes[2][TILE + 1][TILE + 1];
  const Step now = STEP(get_global_id(2), 0);
  const Basin* const basin = &now.basin;
  const int2 own = cell_in_tile();

  EACH_OF_SQUARE(n, TILE + 1) {
    const int2 at = cell_of_square(n, TILE + 1);
    const Place place = place_at(basin, own_cell() - own + at);
    const Row row = metrics_of(basin, place.row);
    EACH_DIRECTION(d) {
      fluxes[d][at.y][at.x] = quarter_flux(&row, d, load_layers(basin, current, transport_plane(d), place));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (beyond_grid(basin, own_cell()) || SITS_OUT(basin->member)) {
    return;
  }

  const Place place = place_at(basin, own_cell());
  const Row row = metrics_of(basin, place.row);
  const Layers inflow[2] = {fluxes[X][own.y][own.x], fluxes[Y][own.y][own.x]};
  const Layers outflow[2] = {fluxes[X][own.y][own.x + 1], fluxes[Y][own.y + 1][own.x]};
  const Sample sample = sample_at(basin, current, own_cell(), now.weights.time_s);
  accumulate(basin, accumulated, place, &sample);
  Layers before = load_layers(basin, previous, ETA_PLANE, place);
  Layers eta = load_layers(basin, current, ETA_PLANE, place);
  const Spot at = own_lane(basin);
  Currents currents;
  Motion onward[2];
  EACH_DIRECTION(d) {
    currents.motion[d] = face_beside(basin, previous, current, at, 0, d).motion;
    onward[d] = face_beside(basin, previous, current, at, unit(d), d).motion;
    currents.least_m[d] =
        thinner(thickness_beside(basin, current, at, -unit(d)), thickness_beside(basin, current, at, 0));
  }
  currents.channel_m =
      channel_depth_m(water_beside(basin, previous, current, at, 0), currents.motion, onward);
  step_cell(&now, &row, place, true, load_depth(basin, place), inflow, outflow, &currents,
            surface_leap_at(&now, previous, current, own_cell()), &before, &eta);
  if (!SPLIT) {
    store_layers(basin, new_previous, ETA_PLANE, place, before);
    store_layers(basin, new_current, ETA_PLANE, place, eta);
  }
}

// A transport needs faces from one cell before it to one after, and those need one more cell before.
typedef struct {
  Cell cells[TILE + 3][TILE + 3];
  Face faces[2][TILE + 2][TILE + 2];
} MomentumTile;

INLINE Cell tile_cell(local const MomentumTile* tile, int2 at) { return tile->cells[at.y + 2][at.x + 2]; }
INLINE Face tile_face(local const MomentumTile* tile, int direction, int2 at) {
  return tile->faces[direction][at.y + 1][at.x + 1];
}

INLINE Opening tile_opening(local const MomentumTile* tile, const Basin* basin, int direction, int2 at) {
  const Place place = place_at(basin, own_cell() - cell_in_tile() + at);
  const Row row = metrics_of(basin, place.row);
  const Section section = load_section(basin, place, direction);
  return opening_of(&basin->physics, &row, direction, &section, tile_cell(tile, at - unit(direction)).water,
                    tile_cell(tile, at).water);
}

INLINE void fill_tile(local MomentumTile* tile, const Step* now, int direction, global const real* previous,
                      global const real* current) {
  const Basin* const basin = &now->basin;
  const int2 origin = own_cell() - cell_in_tile();
  EACH_OF_SQUARE(n, TILE + 3) {
    const int2 at = cell_of_square(n, TILE + 3) - 2;
    const Place place = place_at(basin, origin + at);
    const Air air =
        air_now(&now->weights, load_air(basin, now->around.weather_before, now->around.weather_after, place));
    tile->cells[at.y + 2][at.x + 2] =
        cell_of(&basin->physics, bed_of(now, place), load_layers(basin, previous, ETA_PLANE, place),
                load_layers(basin, current, ETA_PLANE, place), air, direction);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_OF_SQUARE(n, TILE + 2) {
    const int2 at = cell_of_square(n, TILE + 2) - 1;
    const Place place = place_at(basin, origin + at);
    const Row row = metrics_of(basin, place.row);
    EACH_DIRECTION(d) {
      const Opening opening = tile_opening(tile, basin, d, at);
      const Layers transport = load_layers(basin, current, transport_plane(d), place);
      tile->faces[d][at.y + 1][at.x + 1] =
          face_of(&basin->physics, &row, d, may_be_rough(basin, &row, d, place, HAS_LEVEL_SIDES, transport),
                  tile_cell(tile, at - unit(d)).water, tile_cell(tile, at).water, &opening, transport,
                  load_layers(basin, previous, transport_plane(d), place));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE Row tile_row(const Basin* basin, int2 at) {
  return metrics_of(basin, row_of(basin, own_cell().y - cell_in_tile().y + at.y));
}

INLINE Centre tile_centre(local const MomentumTile* tile, const Basin* basin, int direction, int2 at) {
  const Row row = tile_row(basin, at);
  Surround faces;
  EACH_DIRECTION(d) {
    faces.before[d] = tile_face(tile, d, at).motion;
    faces.after[d] = tile_face(tile, d, at + unit(d)).motion;
  }
  return centre_of(&basin->physics, &row, direction, tile_cell(tile, at).water.thickness, &faces);
}

// At the south-west corner of the cell.
INLINE Corner tile_corner(local const MomentumTile* tile, const Basin* basin, int direction, int2 at) {
  const Row row = tile_row(basin, at);
  const int across = 1 - direction;
  return corner_of(&basin->physics, &row, direction, tile_face(tile, direction, at - unit(across)),
                   tile_face(tile, direction, at), tile_face(tile, across, at - unit(direction)).motion,
                   tile_face(tile, across, at).motion);
}

INLINE void step_transport(local MomentumTile* tile, const Step* now, int direction,
                           global const real* previous, global const real* current, global real* new_previous,
                           global real* new_current) {
  const Basin* const basin = &now->basin;
  fill_tile(tile, now, direction, previous, current);
  if (beyond_grid(basin, own_cell()) || basin->physics.step_s != now->weights.step_s) {
    return;
  }

  const int2 own = cell_in_tile();
  const int2 behind = own - unit(direction);
  const Row row = tile_row(basin, own);
  MomentumTerms terms;
  terms.face = tile_face(tile, direction, own);
  terms.opening = tile_opening(tile, basin, direction, own);
  terms.sides[BEFORE] = tile_cell(tile, behind).water.thickness;
  terms.sides[AFTER] = tile_cell(tile, own).water.thickness;
  terms.local_force = local_force(&basin->physics, &row, direction, tile_cell(tile, behind),
                                  tile_cell(tile, own), terms.face);
  terms.from_before = tile_centre(tile, basin, direction, behind).to_after;
  terms.from_after = tile_centre(tile, basin, direction, own).to_before;
  terms.corner_before = tile_corner(tile, basin, direction, own).flux[FELT_AFTER];
  terms.corner_after = tile_corner(tile, basin, direction, own + unit(1 - direction)).flux[FELT_BEFORE];

  const Place place = place_at(basin, own_cell());
  const int plane = transport_plane(direction);
  Layers before = load_layers(basin, previous, plane, place);
  Layers transport = load_layers(basin, current, plane, place);
  const SurfaceLeap surfaces[2] = {surface_leap_at(now, previous, current, own_cell() - unit(direction)),
                                   surface_leap_at(now, previous, current, own_cell())};
  step_face(now, &row, place, true, direction, &terms, surfaces, &before, &transport);
  if (!SPLIT) {
    store_layers(basin, new_previous, plane, place, before);
    store_layers(basin, new_current, plane, place, transport);
  }
}

kernel ON_TILES void step_u(STEP_PARAMETERS) {
  local MomentumTile tile;
  const Step now = STEP(get_global_id(2), 0);
  step_transport(&tile, &now, X, previous, current, new_previous, new_current);
}

kernel ON_TILES void step_v(STEP_PARAMETERS) {
  local MomentumTile tile;
  const Step now = STEP(get_global_id(2), 0);
  step_transport(&tile, &now, Y, previous, current, new_previous, new_current);
}
