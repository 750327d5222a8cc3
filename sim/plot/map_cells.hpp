// The cells of a map: water, water that lacks the layer, and land.
#pragma once

#include "sim/plot/colour_scale.hpp"
#include "sim/plot/map_source.hpp"

namespace swsim::plot {

/// The part of an axis that a view shows, whole cells at its ends.
struct VisibleCells {
  VisibleCells(const CellAxis& axis, Range shown);

  int first;
  int end;
};

/// The pattern that stands for water without the layer.
void draw_hatching(Canvas& canvas, const Box& box);

/// Leaves clear the cells that have no value.
void draw_field(Canvas& canvas, const Viewport& view, const Field& field, const ColourScale& scale);

/// With its coastline.
void draw_land(Canvas& canvas, const Viewport& view, const MapSource& source);

}  // namespace swsim::plot
