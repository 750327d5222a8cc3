// Until then it is missing, with a minus sign on ground that began dry. There the water's depth counts.
INLINE lane arrival_time(lane so_far, const Sample* sample) {
  const lane earliest = sample->first ? where(sample->wet > ZERO, FILL_VALUE, -FILL_VALUE) : so_far;
  const lane rise_m = WET_DRY ? where(earliest < ZERO, sample->depth, fabs(sample->eta)) : fabs(sample->eta);
  return where((sample->wet > ZERO) & (rise_m > sample->physics->arrival_threshold_m),
               lesser(WET_DRY ? fabs(earliest) : earliest, (lane)sample->time_s), earliest);
}
