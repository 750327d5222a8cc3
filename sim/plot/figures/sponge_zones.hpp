// The zones inside open sides, where the model damps the sea. A map marks them, since they look like results.
#pragma once

#include "sim/plot/drawing/canvas.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

/// The parts of the view that they cover, by the config that the file holds. Boxes may overlap.
std::vector<Box> sponge_boxes(const MapSource& source, const Viewport& view);

/// A pale veil with dots.
void draw_sponges(Canvas& canvas, const std::vector<Box>& boxes);

}  // namespace swsim::plot
