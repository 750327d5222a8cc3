// The ticks, titles and headings around a picture.
#pragma once

#include <string>

#include "sim/plot/canvas.hpp"
#include "sim/plot/scales.hpp"

namespace swsim::plot {

enum class Edge { left, right, bottom };

/// Draws the ticks outside that edge of the box, with their labels and the scale's title beyond them.
/// `title_distance` from the edge lines up the titles of several boxes; 0 puts it next to the labels.
void draw_axis(Canvas& canvas, const Box& box, Edge edge, const Scale& scale, double title_distance = 0);

/// Writes text that must fit in `room`: smaller if it has to be, and at last cut short.
void write_within(Canvas& canvas, std::string text, Point place, TextStyle style, double room);

}  // namespace swsim::plot
