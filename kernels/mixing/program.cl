// The kernels of the mixing step.
#include "kernels/mixing/entrainment.cl"
#include "kernels/mixing/exchange.cl"
#include "kernels/mixing/tracers.cl"
