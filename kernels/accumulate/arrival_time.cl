// The time at which the surface first departs from rest, or at which ground that began dry is first under
// water. Until then it holds FILL_VALUE, which is negative on such ground to tell the two apart.
INLINE lane arrival_time(lane so_far, const Sample* sample) {
  const lane earliest = sample->first ? where(sample->wet > ZERO, FILL_VALUE, -FILL_VALUE) : so_far;
  const lane flood_m =  // the film that rain leaves is no arrival
      HAS_SOURCES ? where(sample->depth > sample->physics->least_flood_m, sample->depth, ZERO)
                  : sample->depth;
  // The sea rests at the background level, and lakes at still water.
  const lane moved_m = lesser(fabs(sample->eta), fabs(sample->surface - sample->physics->background_m));
  const lane rise_m = WET_DRY ? where(earliest < ZERO, flood_m, moved_m) : moved_m;
  const real time_s = sample->time_s + sample->physics->arrival_origin_s;
  return where((sample->wet > ZERO) & (rise_m > sample->physics->arrival_threshold_m),
               lesser(WET_DRY ? fabs(earliest) : earliest, (lane)time_s), earliest);
}
