// The host starts it as missing in the sea and as 0 on land. The diagnostics tell flooded land by that.
INLINE lane flood_depth_max(lane so_far, const Sample* sample) {
  const lane deepest = sample->first ? where(so_far < FILL_VALUE, (lane)ZERO, so_far) : so_far;
  return greater(deepest, sample->depth);
}
