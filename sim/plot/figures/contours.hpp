// Contour lines of a field, by marching squares between cell centres.
#pragma once

#include "sim/io/results/stored_map.hpp"
#include "sim/plot/drawing/axes.hpp"

namespace swsim::plot {

/// In the field's coordinates. Lines end at cells that have no value. A phase, in degrees, wraps at 360.
std::vector<Path> contour_lines(const MapField& field, double level, bool is_phase);

/// About a dozen round levels within the range of the data; for a phase, every 30 degrees. Those of
/// a duration, in seconds, are round on a clock.
std::vector<double> usual_contour_levels(Interval data, bool is_phase, bool is_duration = false);

/// Negative levels are dashed, and long lines are labelled.
void draw_contours(Canvas& canvas, const Viewport& view, const MapField& field,
                   const std::vector<double>& levels, bool is_phase, bool is_duration, MapLabels& labels);

}  // namespace swsim::plot
