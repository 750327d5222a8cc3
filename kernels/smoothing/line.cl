// Walking along one row or column of a buffer.
#include "kernels/base/beside.cl"

typedef struct {
  int count;
  bool periodic;
} Line;

INLINE Line line_along(const Basin* basin, int direction) {
  const Layout layout = basin->layout;
  const Line line = {direction == X ? layout.nx : layout.ny,
                     direction == X ? layout.periodic_x : layout.periodic_y};
  return line;
}

INLINE bool lies_on(Line line, int index) { return line.periodic || (uint)index < (uint)line.count; }

// The values of one plane along the line through a cell.
typedef struct {
  global const real* first;
  size_t stride;
} Strand;

INLINE Strand strand_of(const Basin* basin, global const real* buffer, int planes, int plane, int2 cell,
                        int direction) {
  const Place start = {direction == X ? 0 : cell.x, direction == X ? cell.y : 0};
  const Strand strand = {buffer + offset_of(basin, planes, plane, start),
                         direction == X ? 1 : planes * basin->layout.pitch};
  return strand;
}

// Beyond a wall it is 0.
INLINE real value_on(Line line, Strand strand, int index) {
  return lies_on(line, index) ? strand.first[wrapped(index, line.count) * strand.stride] : ZERO;
}

INLINE int index_along(int2 cell, int direction) { return direction == X ? cell.x : cell.y; }
