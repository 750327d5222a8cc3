INLINE lane arrival_time(lane so_far, const Sample* sample) {
  const lane earliest = sample->first ? (lane)FILL_VALUE : so_far;
  return where((sample->wet > ZERO) & (fabs(sample->eta) > sample->physics->arrival_threshold_m),
               lesser(earliest, (lane)sample->time_s), earliest);
}
