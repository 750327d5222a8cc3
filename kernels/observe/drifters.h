// The drifters' records, which the host compiles too, as it does kernels/base/records.h.
// NOLINTBEGIN(modernize-use-using, modernize-avoid-c-arrays)

// A place is a cell and a fraction of it, since one float32 could not take a small step far from the origin.
typedef struct {
  real cell[2];
  real part[2];      // from 0 at the west or south face to 1 at the other
  real velocity[2];  // at its last step, in cells a second
  real status;
} Drifter;

enum { AFLOAT, STRANDED, DEPARTED };
// No current of a stable sea takes a drifter across more rows in one step.
enum { MOST_DRIFTED_ROWS = 8 };
// Every slab has all the drifters, and the one with the lowest claim on each has moved it rightly.
enum { MOST_DRAWS = 100, NO_CLAIM = MOST_DRAWS + 2 };

// Where a slab's rows lie in the grid's.
typedef struct {
  int first_row, grid_rows, periodic;
  int reach;  // the most rows that a drifter crosses in one step
} SlabRows;

typedef struct {
  real cell[2], part[2];  // of the middle
  real per_spacing_m[2];  // there
  real radius_m, windage, diffusivity_m2_s;
  real max_wind_drag;
} ReleaseReals;

typedef struct {
  long first_drifter, count;
  long added_at, start, duration;  // in steps
  long layer;
  long key;  // of its random numbers
} ReleaseIntegers;

// NOLINTEND(modernize-use-using, modernize-avoid-c-arrays)
