// Where the ticks of an axis go, and what they say. `intervals` is the most that there is room for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/dates.hpp"
#include "sim/plot/drawing/geometry.hpp"

namespace swsim::plot {

struct Tick {
  double value;
  std::string label;
};

struct Scale {
  Interval range;
  std::vector<Tick> ticks;
  std::string title;
};

/// The smallest of 1, 2 and 5 times a power of ten that is `least` or more.
double round_step(double least);

/// The range widened to round numbers. One that is empty or a single value gains a width.
Interval rounded_outward(Interval range, int intervals);

/// A large or small power of ten moves from the labels to the title. Seconds are labelled as by time_scale(),
/// and with `units` of "%" the range is of fractions.
Scale number_scale(Interval range, int intervals, const std::string& name, std::string_view units);

/// For a range in metres, labelled in metres or kilometres.
Scale distance_scale(Interval range, int intervals, const std::string& name, bool kilometres);

Scale longitude_scale(Interval range, int intervals);
Scale latitude_scale(Interval range, int intervals);

struct TimeUnit {
  double seconds;
  std::string_view name;
};

/// The unit in which to count a run of this length.
TimeUnit time_unit_for(double seconds);

/// The smallest step of at least `least_s` that suits a clock, as 15 min or 6 h do.
double round_time_step_s(double least_s);

/// For a range in seconds. Hours step by parts of a day, and minutes by parts of an hour.
Scale time_scale(Interval range, int intervals, const std::string& name);

/// For a range in seconds since `start`, labelled with dates or times of day in UTC.
Scale date_scale(Interval range, int intervals, Date start);

/// The value of --range, if it was given.
std::optional<Interval> asked_range(const std::vector<double>& ends);

}  // namespace swsim::plot
