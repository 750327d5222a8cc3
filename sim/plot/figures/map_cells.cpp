#include "sim/plot/figures/map_cells.hpp"

namespace swsim::plot {
namespace {

/// No more pixels than this along a side: more than any figure shows, and fewer than cairo refuses.
constexpr int largest_raster = 4096;

void paint_cells(Canvas& canvas, const Viewport& view, const MapField& field, const auto& colour_at) {
  const VisibleCells columns(field.x, view.x);
  const VisibleCells rows(field.y, view.y);
  const long nx = columns.end - columns.first;
  const long ny = rows.end - rows.first;
  Raster raster{static_cast<int>(std::min<long>(nx, largest_raster)),
                static_cast<int>(std::min<long>(ny, largest_raster)),
                {}};
  for (int row = 0; row < raster.height; ++row) {
    for (int column = 0; column < raster.width; ++column) {
      raster.pixels.push_back(
          colour_at(columns.first + column * nx / raster.width, rows.end - 1 - row * ny / raster.height));
    }
  }
  const Point north_west = view.place(field.x.edge(columns.first), field.y.edge(rows.end));
  const Point south_east = view.place(field.x.edge(columns.end), field.y.edge(rows.first));
  canvas.paint(raster,
               {north_west.x, north_west.y, south_east.x - north_west.x, south_east.y - north_west.y});
}

}  // namespace

void draw_hatching(Canvas& canvas, const Box& box) {
  constexpr int pitch = 6;
  std::vector<Path> lines;
  for (int offset = pitch; offset < box.width + box.height; offset += pitch) {
    const Point low{std::max(0.0, offset - box.height), std::min<double>(offset, box.height)};
    const Point high{std::min<double>(offset, box.width), std::max(0.0, offset - box.width)};
    lines.push_back({{box.left + low.x, box.top + low.y}, {box.left + high.x, box.top + high.y}});
  }
  canvas.stroke(lines, {.colour = land_colour, .width = 0.6});
}

void draw_field(Canvas& canvas, const Viewport& view, const MapField& field, const ColourScale& scale) {
  paint_cells(canvas, view, field, [&](int i, int j) {
    return std::isfinite(field.at(i, j)) ? scale.colour_of(field.at(i, j)) : Raster::clear;
  });
}

void draw_land(Canvas& canvas, const Viewport& view, const MapField& dry) {
  paint_cells(canvas, view, dry, [&](int i, int j) {
    const Colour ground = dry.at(i, j) > 0 ? land_colour : background_colour;
    return dry.at(i, j) == 0 ? Raster::clear : ground;
  });
}

void draw_coastline(Canvas& canvas, const Viewport& view, const MapField& depth) {
  const VisibleCells columns(depth.x, view.x);
  const VisibleCells rows(depth.y, view.y);
  const auto corner = [&](int i, int j) { return view.place(depth.x.edge(i), depth.y.edge(j)); };
  const auto is_coast = [](double one, double other) {
    return (one > 0 && other <= 0) || (one <= 0 && other > 0);
  };
  std::vector<Path> faces;
  for (int j = rows.first; j < rows.end; ++j) {
    for (int i = columns.first; i < columns.end; ++i) {
      if (i > 0 && is_coast(depth.at(i, j), depth.at(i - 1, j))) {
        faces.push_back({corner(i, j), corner(i, j + 1)});
      }
      if (j > 0 && is_coast(depth.at(i, j), depth.at(i, j - 1))) {
        faces.push_back({corner(i, j), corner(i + 1, j)});
      }
    }
  }
  canvas.stroke(faces, {.colour = coast_colour, .width = 0.7});
}

}  // namespace swsim::plot
