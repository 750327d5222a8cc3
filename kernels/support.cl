// The kernels that run between steps. They are one program, which depends on the precision alone, so that a
// driver builds and caches it once.
#include "kernels/forcing/outside.cl"
#include "kernels/observe/derived.cl"
#include "kernels/observe/diagnostics.cl"
#include "kernels/smoothing/surfaces.cl"
#include "kernels/smoothing/velocities.cl"
#include "kernels/step/start.cl"
