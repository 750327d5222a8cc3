#include "sim/plot/figures/sponge_zones.hpp"

#include "sim/analysis/run_settings.hpp"
#include "sim/model/grid.hpp"

namespace swsim::plot {
namespace {

/// One side of the grid, with coordinates across it.
struct GridSide {
  Side kind;
  bool runs_north;
  double edge;
  double inward;  ///< one cell of the run, away from the side
};

/// Each line of cells is damped from the side inward, for `width_cells` or up to the first land.
void add_sponge_of(const GridSide& side, int width_cells, const MapField& depth, const Viewport& view,
                   std::vector<Box>& boxes) {
  const CellAxis& along = side.runs_north ? depth.y : depth.x;
  for (int line = 0; line < along.count; ++line) {
    const auto is_sea = [&](int cells) {
      const double across = side.edge + (cells + 0.5) * side.inward;
      return (side.runs_north ? depth.nearest(across, along.centre(line))
                              : depth.nearest(along.centre(line), across)) > 0;
    };
    int cells = 0;
    while (cells < width_cells && is_sea(cells)) {
      ++cells;
    }
    const auto corner = [&](double across, int index) {
      return side.runs_north ? view.place(across, along.edge(index)) : view.place(along.edge(index), across);
    };
    const Point a = corner(side.edge, line);
    const Point b = corner(side.edge + cells * side.inward, line + 1);
    const double left = std::max(std::min(a.x, b.x), view.box.left);
    const double top = std::max(std::min(a.y, b.y), view.box.top);
    const Box box{left, top, std::min(std::max(a.x, b.x), view.box.right()) - left,
                  std::min(std::max(a.y, b.y), view.box.bottom()) - top};
    if (box.width > 1e-6 && box.height > 1e-6) {
      boxes.push_back(box);
    }
  }
}

Path outline_of(const Box& box) {
  return {{box.left, box.top}, {box.right(), box.top}, {box.right(), box.bottom()}, {box.left, box.bottom()}};
}

}  // namespace

std::vector<Box> sponge_boxes(const MapSource& source, const Viewport& view) {
  const auto settings = settings_if_readable(source.file());
  if (!settings) {
    return {};
  }
  const Grid grid(*settings);
  const BoundarySettings& sides = settings->boundaries;
  std::vector<Box> boxes;
  for (const GridSide& side : {GridSide{sides.west, true, grid.x_face(0), grid.spacing.x},
                               GridSide{sides.east, true, grid.x_face(grid.nx), -grid.spacing.x},
                               GridSide{sides.south, false, grid.y_face(0), grid.spacing.y},
                               GridSide{sides.north, false, grid.y_face(grid.ny), -grid.spacing.y}}) {
    if (side.kind == Side::open) {
      add_sponge_of(side, sides.sponge_width_cells, source.depth(), view, boxes);
    }
  }
  return boxes;
}

void draw_sponges(Canvas& canvas, const std::vector<Box>& boxes) {
  constexpr double pitch = 5;
  const auto first_dot = [](double edge) { return static_cast<int>(std::ceil(edge / pitch)); };
  std::vector<Path> veil;
  std::vector<Path> dots;
  for (const Box& box : boxes) {
    veil.push_back(outline_of(box));
    for (int row = first_dot(box.top); row < first_dot(box.bottom()); ++row) {
      for (int column = first_dot(box.left); column < first_dot(box.right()); ++column) {
        dots.push_back(outline_of({column * pitch, row * pitch, 1, 1}));
      }
    }
  }
  canvas.fill(veil, absent_colour, 0.6);
  canvas.fill(dots, coast_colour);
}

}  // namespace swsim::plot
