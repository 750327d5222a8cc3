// A bottom current that has taken in lighter water.
#include "kernels/base/values.cl"

typedef struct {
  lane lost_m_s2;  // of the reduced gravity
  lane interface_m;
} Dilute;

// The force that this adds to the lower layer, times the spacing. `wetted_m` is the face's thickness.
INLINE lane dilution_push(const Dilute cells[2], lane before_m, lane after_m, lane wetted_m) {
  return HALF * ((cells[BEFORE].lost_m_s2 * before_m + cells[AFTER].lost_m_s2 * after_m) *
                     (cells[AFTER].interface_m - cells[BEFORE].interface_m) +
                 HALF * (before_m + after_m) * wetted_m * (cells[AFTER].lost_m_s2 - cells[BEFORE].lost_m_s2));
}
