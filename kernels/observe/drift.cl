// What carries a drifter, and what stops it. The host defines WIND_IS_GIVEN.
#include "kernels/observe/derived.cl"
#include "kernels/observe/drifters.h"
#include "kernels/physics/wind_drag.cl"

// The sea as one release meets it.
typedef struct {
  const Basin* basin;
  global const real *level, *weather_before, *weather_after;
  StepWeights weights;
  ReleaseReals release;
  int layer;
  int open_sides;  // a bit each for west, east, south and north
  SlabRows slab;
} Sea;

// The row in which the slab holds one of the grid's. Across a periodic side, it is the nearest to its own.
INLINE int held_row(const Sea* sea, int j) {
  const Layout layout = sea->basin->layout;
  const int from_own = j - sea->slab.first_row - layout.own_south;
  const int margin = (sea->slab.grid_rows - (layout.own_north - layout.own_south)) / 2;
  return layout.own_south +
         (sea->slab.periodic ? wrapped(from_own + margin, sea->slab.grid_rows) - margin : from_own);
}

INLINE int grid_row(const Sea* sea, int row) {
  return wrapped(row + sea->slab.first_row, sea->slab.grid_rows);
}

INLINE int2 cell_of(const Drifter* drifter) { return (int2)((int)drifter->cell[X], (int)drifter->cell[Y]); }

INLINE bool is_inside(const Basin* basin, int2 cell) {
  const Place place = place_at(basin, cell);
  return place.column < basin->layout.nx && place.row < basin->layout.ny;
}

// A drifter at the surface floats on any water, even where the upper layer has vanished.
INLINE bool can_float(const Sea* sea, int2 cell) {
  return sea->layer == UPPER ? is_wet(sea->basin, sea->level, cell)
                             : layer_is_present(sea->basin, sea->level, cell, sea->layer);
}

// Towards the nearer neighbour, whose weight in a linear interpolation is `fabs(part - HALF)`.
INLINE int2 to_neighbour(const Drifter* drifter, int direction) {
  return (drifter->part[direction] < HALF ? -1 : 1) * unit(direction);
}

// Between a cell's two faces, in cells a second.
INLINE real current_in(const Sea* sea, int2 cell, int layer, int direction, real part) {
  const real before = layer_of(velocity_at(sea->basin, sea->level, cell, direction), layer);
  const real after = layer_of(velocity_at(sea->basin, sea->level, cell + unit(direction), direction), layer);
  return (before + part * (after - before)) *
         metrics_of(sea->basin, row_of(sea->basin, cell.y)).per_spacing_m[direction];
}

// Bilinear between the four nearest faces. Beside a coast, it slips or not as the sea does.
INLINE real current_at(const Sea* sea, const Drifter* drifter, int direction) {
  const int2 cell = cell_of(drifter);
  const int2 neighbour = cell + to_neighbour(drifter, 1 - direction);
  const int layer = layer_is_present(sea->basin, sea->level, cell, sea->layer) ? sea->layer : LOWER;
  const real own = current_in(sea, cell, layer, direction, drifter->part[direction]);
  const real beside = layer_is_present(sea->basin, sea->level, neighbour, layer)
                          ? current_in(sea, neighbour, layer, direction, drifter->part[direction])
                          : (1 - 2 * sea->basin->physics.no_slip) * own;
  return own + fabs(drifter->part[1 - direction] - HALF) * (beside - own);
}

// Bilinear between the four nearest centres, with the drifter's own cell in place of any that has no weather.
INLINE real weather_at(const Sea* sea, const Drifter* drifter, int plane) {
  real value = 0;
  UNROLLED(corner, 4) {
    int2 cell = cell_of(drifter);
    real weight = 1;
    EACH_DIRECTION(d) {
      const real of_neighbour = fabs(drifter->part[d] - HALF);
      cell += (corner >> d & 1) * to_neighbour(drifter, d);
      weight *= (corner >> d & 1) ? of_neighbour : 1 - of_neighbour;
    }
    const bool has_weather =
        is_inside(sea->basin, cell) &&
        is_active(&sea->basin->physics, load_depth(sea->basin, place_at(sea->basin, cell)));
    const Place place = place_at(sea->basin, has_weather ? cell : cell_of(drifter));
    value += weight * blended_without_ramp(
                          &sea->weights, load(sea->basin, sea->weather_before, WEATHER_PLANES, plane, place),
                          load(sea->basin, sea->weather_after, WEATHER_PLANES, plane, place));
  }
  return value;
}

// In a run that is given only a stress, the wind is the one that would exert it.
INLINE void set_velocity(const Sea* sea, Drifter* drifter) {
  EACH_DIRECTION(d) { drifter->velocity[d] = current_at(sea, drifter, d); }
  if (sea->release.windage == 0) {
    return;
  }
  real air[2];
  EACH_DIRECTION(d) { air[d] = weather_at(sea, drifter, (WIND_IS_GIVEN ? WIND_PLANE : STRESS_PLANE) + d); }
  real scale = sea->release.windage;
  if (!WIND_IS_GIVEN) {
    const real stress = fmax(square_root(air[X] * air[X] + air[Y] * air[Y]), (real)1e-12f);
    scale *= speed_of_stress(stress, sea->release.max_wind_drag) / stress;
  }
  const Row row = metrics_of(sea->basin, cell_of(drifter).y);
  EACH_DIRECTION(d) { drifter->velocity[d] += scale * air[d] * row.per_spacing_m[d]; }
}

INLINE void mark_passage(const Sea* sea, global real* passage, int2 cell) {
  cell.y = held_row(sea, grid_row(sea, cell.y));
  // Many drifters may store at once, which is safe since all store the same.
  if (passage && load(sea->basin, passage, 1, 0, place_at(sea->basin, cell)) == 0) {
    store(sea->basin, passage, 1, 0, place_at(sea->basin, cell), ONE);
  }
}

// Takes a drifter that stands on a face into the next cell, unless that ends its journey. The outer faces of
// the grid are closed even on an open side, so a drifter departs when it reaches the outermost cells there.
INLINE void cross_face(const Sea* sea, Drifter* drifter, bool northward_axis, int sign) {
  const Layout layout = sea->basin->layout;
  const int2 next = cell_of(drifter) + sign * unit(northward_axis ? Y : X);
  const int index = northward_axis ? next.y : next.x;
  const bool departs = (sea->open_sides >> (2 * northward_axis + (sign > 0)) & 1) &&
                       (sign > 0 ? index >= (northward_axis ? layout.ny : layout.nx) - 1 : index <= 0);
  const bool floats = can_float(sea, next);
  if (departs || !floats) {
    drifter->status = departs && (floats || !is_inside(sea->basin, next)) ? DEPARTED : STRANDED;
    return;
  }
  const Place place = place_at(sea->basin, next);
  drifter->cell[X] = place.column;
  drifter->cell[Y] = place.row;
  EACH_DIRECTION(d) { drifter->part[d] = d == northward_axis ? 1 - drifter->part[d] : drifter->part[d]; }
}

// Moves a drifter along a straight line of (east, north) cells, face by face, so that it jumps no coast.
// `passage` may be null.
INLINE void travel(const Sea* sea, Drifter* drifter, real east, real north, global real* passage) {
  const int most_faces = 10000;  // which only an unstable sea could reach
  real way[2] = {east, north};
  for (int faces = 0; faces < most_faces && drifter->status == AFLOAT; ++faces) {
    mark_passage(sea, passage, cell_of(drifter));
    real to_face[2];  // as a share of the way
    EACH_DIRECTION(d) {
      to_face[d] = way[d] == 0 ? 2 : ((way[d] > 0 ? ONE : ZERO) - drifter->part[d]) / way[d];
    }
    const bool northward_axis = to_face[Y] < to_face[X];
    const real share = fmin(northward_axis ? to_face[Y] : to_face[X], ONE);
    const int sign = (northward_axis ? way[Y] : way[X]) > 0 ? 1 : -1;
    EACH_DIRECTION(d) {
      drifter->part[d] =
          share < 1 && d == northward_axis ? (real)(sign > 0) : saturated(drifter->part[d] + share * way[d]);
      way[d] *= 1 - share;
    }
    if (share == 1) {
      return;
    }
    cross_face(sea, drifter, northward_axis, sign);
  }
}

// With wetting and drying, a drifter strands when its cell dries. It floats again when that cell has water,
// and so has the one whose face it lies on, if any.
INLINE void follow_the_shore(const Sea* sea, Drifter* drifter) {
  int2 blocking = cell_of(drifter);
  EACH_DIRECTION(d) {
    if (drifter->status == STRANDED && (drifter->part[d] == 0 || drifter->part[d] == 1)) {
      blocking += to_neighbour(drifter, d);
    }
  }
  drifter->status = can_float(sea, cell_of(drifter)) && can_float(sea, blocking) ? AFLOAT : STRANDED;
}
