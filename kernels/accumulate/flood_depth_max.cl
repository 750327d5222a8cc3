// The host starts it as missing in the sea and as 0 on land. The diagnostics tell flooded land by that.
INLINE lane flood_depth_max(lane so_far, const Sample* sample) { return greater(so_far, sample->depth); }
