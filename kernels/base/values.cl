// The groups of lanes that physics and storage pass to each other.
#include "kernels/base/real.cl"
#include "kernels/base/records.h"
#include "kernels/base/storm.h"

#define TWO_LAYERS (LAYERS == 2)
enum { UPPER = 0, LOWER = LAYERS - 1 };
// Planes of a time level: eta, then U, then V, each by layer. Outside frames have velocities in place of
// transports.
enum { ETA_PLANE = 0, TRANSPORT_PLANE = LAYERS, LEVEL_PLANES = 3 * LAYERS };

#define WEATHER_PLANES (HAS_SOURCES ? SOURCE_WEATHER_PLANES : AIR_WEATHER_PLANES)

#define EACH_LAYER(k) UNROLLED(k, LAYERS)
#define EACH_DIRECTION(d) UNROLLED(d, 2)

typedef struct {
  lane layer[LAYERS];
} Layers;

INLINE lane total(Layers values) {
  return TWO_LAYERS ? values.layer[UPPER] + values.layer[LOWER] : values.layer[UPPER];
}

INLINE Layers midway(Layers before, Layers after) {
  EACH_LAYER(k) { after.layer[k] = HALF * (before.layer[k] + after.layer[k]); }
  return after;
}

INLINE Layers thinner(Layers before, Layers after) {
  EACH_LAYER(k) { after.layer[k] = lesser(before.layer[k], after.layer[k]); }
  return after;
}

// What lies under a column. Each terrace of a sub-grid gives a line in eta, and the lowest line is how far
// the level stands above that of a flat cell with the same volume.
typedef struct {
  lane depth;
#if SUBGRID
  lane base_m[TERRACES], slope[TERRACES - 1];  // the last terrace covers the whole cell, and has no slope
#endif
#if HAS_DILUTION
  lane dilution_m_s2;  // the reduced gravity that the water on it has lost
#endif
} Bed;

// The narrowest way between two cells of a sub-grid, from its lowest terrace up.
typedef struct {
  lane sill_m[TERRACES];
  lane width[TERRACES];  // as shares of the face's
  lane room;             // the most flow area, over the cells' mean thickness; 0 if the face is plain
  lane throat;           // the share of the way that is as narrow as this
} Section;

typedef struct {
  Layers eta;           // m
  Layers transport[2];  // m²/s, through the west and south faces
} Level;

typedef struct {
  lane stress[2];  // N/m²
  lane pressure;   // Pa above the reference
} Air;

// What changes from one step to the next.
typedef struct {
  real span_s;  // from the previous level to the next
  real filter;
  real ramp;

  real dither_per_s;  // see `dither` in frames.cl
  real step_s;
  real time_s;           // of the current level
  real frame_progress;   // from 0 at the frame before to 1 at the one after
  real frame_weight[2];  // of the frames before and after, with the ramp in them
} StepWeights;
