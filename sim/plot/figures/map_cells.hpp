// The cells of a map: values, gaps and land.
#pragma once

#include "sim/plot/drawing/colour_scale.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

/// The pattern that stands for water in which a variable has no value.
void draw_hatching(Canvas& canvas, const Box& box);

/// Leaves clear the cells that have no value.
void draw_field(Canvas& canvas, const Viewport& view, const MapField& field, const ColourScale& scale);

void draw_land(Canvas& canvas, const Viewport& view, const MapField& dry);

/// The coast at rest, which also shows on flooded land.
void draw_coastline(Canvas& canvas, const Viewport& view, const MapField& depth);

}  // namespace swsim::plot
