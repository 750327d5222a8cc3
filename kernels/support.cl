// The kernels that run between steps. They are one program, which depends on no term of the equations, so
// that a driver builds and caches it once.
#include "kernels/forcing/outside.cl"
#include "kernels/forcing/scatter.cl"
#include "kernels/forcing/tidal_potential.cl"
#include "kernels/observe/derived.cl"
#include "kernels/observe/totals.cl"
#include "kernels/smoothing/velocities.cl"
#include "kernels/step/levels.cl"
#include "kernels/step/start.cl"
