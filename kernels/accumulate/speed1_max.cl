INLINE lane speed1_max(lane so_far, const Sample* sample) {
  const lane fastest = sample->first ? (lane)(-FILL_VALUE) : so_far;
  return where(sample->wet > ZERO, greater(fastest, sample->speed), fastest);
}
