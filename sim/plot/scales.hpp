// Where the ticks of an axis go, and what they say. `intervals` is the most that there is room for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/plot/geometry.hpp"

namespace swsim::plot {

struct Tick {
  double value;
  std::string label;
};

struct Scale {
  Range range;
  std::vector<Tick> ticks;
  std::string title;
};

/// The smallest of 1, 2 and 5 times a power of ten that is `least` or more.
double round_step(double least);

/// The range widened to round numbers. One that is empty or a single value gains a width.
Range rounded_outward(Range range, int intervals);

/// A large or small power of ten moves from the labels to the title.
Scale number_scale(Range range, int intervals, const std::string& name, std::string_view units);

/// For a range in metres, labelled in metres or kilometres.
Scale distance_scale(Range range, int intervals, const std::string& name, bool kilometres);

Scale longitude_scale(Range range, int intervals);
Scale latitude_scale(Range range, int intervals);

struct TimeUnit {
  double seconds;
  std::string_view name;
};

/// The unit in which to count a run of this length.
TimeUnit time_unit_for(double seconds);

/// For a range in seconds. Hours step by parts of a day, and minutes by parts of an hour.
Scale time_scale(Range range, int intervals, const std::string& name);

}  // namespace swsim::plot
