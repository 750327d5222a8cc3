#include "sim/plot/figures/arrows.hpp"

#include "sim/plot/drawing/colour_scale.hpp"
#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

constexpr double arrow_spacing = 20;  // points
constexpr double reference_arrow_length = 1.3 * arrow_spacing;

/// The cells of one direction that share an arrow.
struct CellBlock {
  int first;
  int end;
  double middle;
};

std::vector<CellBlock> cell_blocks(const CellAxis& cells, Interval shown, double points) {
  const double cell_points = points * cells.spacing / shown.span();
  const int stride = static_cast<int>(std::ceil(arrow_spacing / cell_points - 0.25));
  const int end = cells.cell_at(shown.high) + 1;
  std::vector<CellBlock> blocks;
  for (int first = cells.cell_at(shown.low); first < end; first = blocks.back().end) {
    const int last = std::min(first + std::max(stride, 1), end);
    blocks.push_back({first, last, (cells.edge(first) + cells.edge(last)) / 2});
  }
  return blocks;
}

/// Nothing where most of the block is dry.
std::optional<Arrow> mean_arrow(const Currents& currents, CellBlock columns, CellBlock rows,
                                const Viewport& view) {
  double u = 0;
  double v = 0;
  int wet = 0;
  for (int j = rows.first; j < rows.end; ++j) {
    for (int i = columns.first; i < columns.end; ++i) {
      if (std::isfinite(currents.u.at(i, j) + currents.v.at(i, j))) {
        u += currents.u.at(i, j);
        v += currents.v.at(i, j);
        ++wet;
      }
    }
  }
  if (2 * wet <= (columns.end - columns.first) * (rows.end - rows.first)) {
    return std::nullopt;
  }
  return Arrow{view.place(columns.middle, rows.middle), u / wet, v / wet};
}

Path arrow_outline(const Arrow& arrow, double reference_m_s) {
  const double speed = std::hypot(arrow.u, arrow.v);
  const double half = reference_arrow_length * speed / reference_m_s / 2;
  const double head = std::min(6.0, half);
  const double shaft = head / 10;
  const auto at = [&](double along, double across) {
    return Point{arrow.place.x + (along * arrow.u - across * arrow.v) / speed,
                 arrow.place.y - (along * arrow.v + across * arrow.u) / speed};
  };
  return {at(-half, shaft),
          at(half - head, shaft),
          at(half - head, 0.42 * head),
          at(half, 0),
          at(half - head, -0.42 * head),
          at(half - head, -shaft),
          at(-half, -shaft),
          at(-half, shaft)};
}

}  // namespace

std::vector<Arrow> sample_arrows(const Currents& currents, const Viewport& view) {
  std::vector<Arrow> arrows;
  for (const CellBlock& rows : cell_blocks(currents.u.y, view.y, view.box.height)) {
    for (const CellBlock& columns : cell_blocks(currents.u.x, view.x, view.box.width)) {
      if (const auto arrow = mean_arrow(currents, columns, rows, view)) {
        arrows.push_back(*arrow);
      }
    }
  }
  return arrows;
}

double reference_speed(const std::vector<Arrow>& arrows) {
  std::vector<double> speeds(arrows.size());
  std::ranges::transform(arrows, speeds.begin(),
                         [](const Arrow& arrow) { return std::hypot(arrow.u, arrow.v); });
  // The second bound keeps the arrows of a narrow, fast jet short enough.
  return std::max(magnitude_quantile(speeds, 0.97), magnitude_quantile(speeds, 1) / 2);
}

void draw_arrows(Canvas& canvas, const std::vector<Arrow>& arrows, double reference_m_s) {
  std::vector<Path> outlines;
  for (const Arrow& arrow : arrows) {
    if (std::hypot(arrow.u, arrow.v) > 0.12 * reference_m_s) {  // a shorter one cannot be read
      outlines.push_back(arrow_outline(arrow, reference_m_s));
    }
  }
  canvas.stroke(outlines,
                {.colour = background_colour, .width = 0.9});  // an outline, to show on dark colours
  canvas.fill(outlines, text_colour);
}

void draw_arrow_key(Canvas& canvas, Point end, double reference_m_s) {
  const double speed = round_step(0.6 * reference_m_s);
  const std::string label = number_text(speed) + " " + units_text("m s-1");
  const TextStyle style{.anchor = 1, .size = 12};
  canvas.write(label, end, style);
  const double tip = end.x - canvas.width_of(label, style.size) - 6;
  draw_arrows(canvas, {{{tip - reference_arrow_length * speed / reference_m_s / 2, end.y}, speed, 0}},
              reference_m_s);
}

}  // namespace swsim::plot
