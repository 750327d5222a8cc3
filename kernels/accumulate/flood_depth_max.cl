// Missing on ground that began wet. The diagnostics tell flooded ground by that.
INLINE lane flood_depth_max(lane so_far, const Sample* sample) {
  return sample->first ? where(sample->depth > ZERO, FILL_VALUE, ZERO) : greater(so_far, sample->depth);
}
