// The groups of lanes that physics and storage pass to each other.
#include "kernels/base/real.cl"
#include "kernels/base/records.h"
#include "kernels/base/storm.h"

#define EACH_LAYER(k) UNROLLED(k, 2)
#define EACH_DIRECTION(d) UNROLLED(d, 2)

typedef struct {
  lane layer[2];
} Layers;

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
  real frame_weight[2];  // of the frames before and after, with the ramp in them
} StepWeights;
