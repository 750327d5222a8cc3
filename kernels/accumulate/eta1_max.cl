INLINE lane eta1_max(lane so_far, const Sample* sample) {
  const lane highest = sample->first ? (lane)(-FILL_VALUE) : so_far;
  return where(sample->wet > ZERO, greater(highest, sample->surface), highest);
}
