// True convolution of plain fields, indexed [field][row][column].
#include "kernels/base/real.cl"
#include "kernels/base/records.h"

// The index that stands in for one any distance beyond an edge, or -1 for the constant.
INLINE int extended(int index, int count, int edge) {
  if (index >= 0 && index < count) {
    return index;
  }
  const int period = edge == EDGE_REFLECT ? 2 * count : count;
  const int folded = wrapped(index, period);
  switch (edge) {
    case EDGE_REFLECT:
      return folded < count ? folded : period - 1 - folded;
    case EDGE_WRAP:
      return folded;
    case EDGE_NEAREST:
      return clamp(index, 0, count - 1);
    default:
      return -1;
  }
}

// A separable pass is the case of one row or one column of weights.
kernel void convolve(const int nx, const int ny, global const real* source, global const real* weights,
                     const int width, const int height, const int edge, const real edge_value,
                     global real* result) {
  const int i = get_global_id(0);
  const int j = get_global_id(1);
  if (i >= nx || j >= ny) {
    return;
  }
  const size_t field = get_global_id(2) * nx * ny;
  real sum = 0;
  for (int b = 0; b < height; ++b) {
    const int row = extended(j + height / 2 - b, ny, edge);
    for (int a = 0; a < width; ++a) {
      const int column = extended(i + width / 2 - a, nx, edge);
      const real value = row < 0 || column < 0 ? edge_value : source[field + (size_t)row * nx + column];
      sum += weights[b * width + a] * value;
    }
  }
  result[field + (size_t)j * nx + i] = sum;
}
