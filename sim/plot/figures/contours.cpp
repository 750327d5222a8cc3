#include "sim/plot/figures/contours.hpp"

#include <array>
#include <map>

#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

/// Where a contour crosses the side of a square of four cell centres. Neighbouring squares share a side's id.
struct Crossing {
  std::size_t side;
  Point place;
};

/// Each piece runs with the higher values on its left, so that a side starts at most one piece.
struct ContourPiece {
  Point start;
  Crossing end;
};
using ContourPieces = std::map<std::size_t, ContourPiece>;

void add_contour_pieces(const MapField& field, int i, int j, double level, bool is_phase,
                        ContourPieces& pieces) {
  const std::array<std::array<int, 2>, 4> corners{{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}};
  std::array<double, 4> excess{};
  std::ranges::transform(corners, excess.begin(), [&](const auto& corner) {
    const double difference = field.at(corner[0], corner[1]) - level;
    return is_phase ? std::remainder(difference, 360) : difference;
  });
  const auto [least, most] = std::ranges::minmax(excess);
  const double sum = excess[0] + excess[1] + excess[2] + excess[3];
  if (!std::isfinite(sum) || least > 0 || most <= 0 || (is_phase && most - least > 180)) {
    return;
  }
  const auto crossing = [&](std::size_t from) {
    const std::size_t to = (from + 1) % 4;
    const auto [i0, j0] = corners.at(from);
    const auto [i1, j1] = corners.at(to);
    const double share = excess.at(from) / (excess.at(from) - excess.at(to));
    const std::size_t cell = static_cast<std::size_t>(std::min(j0, j1)) * field.x.count + std::min(i0, i1);
    return Crossing{2 * cell + from % 2,
                    {std::lerp(field.x.centre(i0), field.x.centre(i1), share),
                     std::lerp(field.y.centre(j0), field.y.centre(j1), share)}};
  };
  const auto above = [&](std::size_t corner) { return excess.at(corner % 4) > 0; };
  // At a saddle, the mean decides whether the two high corners are joined.
  const std::size_t turn = sum > 0 ? 1 : 3;
  for (std::size_t side = 0; side < 4; ++side) {
    if (above(side) && !above(side + 1)) {
      std::size_t exit = side;
      while (above(exit) || !above(exit + 1)) {
        exit = (exit + turn) % 4;
      }
      const Crossing start = crossing(side);
      pieces[start.side] = {start.place, crossing(exit)};
    }
  }
}

Path take_joined_pieces(ContourPieces& pieces, std::size_t first_side) {
  Path line{pieces.at(first_side).start};
  for (auto piece = pieces.extract(first_side); piece; piece = pieces.extract(piece.mapped().end.side)) {
    line.push_back(piece.mapped().end.place);
  }
  return line;
}

void label_contour(Canvas& canvas, const Path& line, const std::string& text, MapLabels& labels) {
  constexpr double label_spacing = 260;
  double since_label = label_spacing - 60;  // so that short lines have none
  for (std::size_t n = 1; n < line.size(); ++n) {
    since_label += std::hypot(line[n].x - line[n - 1].x, line[n].y - line[n - 1].y);
    if (since_label > label_spacing && labels.write(canvas, text, line[n], {.anchor = 0.5, .size = 10})) {
      since_label = 0;
    }
  }
}

}  // namespace

std::vector<Path> contour_lines(const MapField& field, double level, bool is_phase) {
  ContourPieces pieces;
  for (int j = 0; j + 1 < field.y.count; ++j) {
    for (int i = 0; i + 1 < field.x.count; ++i) {
      add_contour_pieces(field, i, j, level, is_phase, pieces);
    }
  }
  ContourPieces open_ends = pieces;
  for (const auto& [side, piece] : pieces) {
    open_ends.erase(piece.end.side);
  }
  std::vector<Path> lines;
  for (const auto& [side, piece] : open_ends) {
    lines.push_back(take_joined_pieces(pieces, side));
  }
  while (!pieces.empty()) {  // the rest are closed loops
    lines.push_back(take_joined_pieces(pieces, pieces.begin()->first));
  }
  return lines;
}

std::vector<double> usual_contour_levels(Interval data, bool is_phase, bool is_duration) {
  std::vector<double> levels;
  if (is_phase) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
      levels.push_back(degrees);
    }
  } else if (data.span() > 1e-12 * data.magnitude() && data.span() > 1e-290) {
    const double step = is_duration ? round_time_step_s(data.span() / 16) : round_step(data.span() / 16);
    for (auto count = std::llround(std::floor(data.low / step)) + 1; count * step < data.high; ++count) {
      levels.push_back(count * step);
    }
  }
  return levels;
}

void draw_contours(Canvas& canvas, const Viewport& view, const MapField& field,
                   const std::vector<double>& levels, bool is_phase, bool is_duration, MapLabels& labels) {
  std::vector<std::vector<Path>> lines_by_level;
  for (const double level : levels) {
    auto& lines = lines_by_level.emplace_back(contour_lines(field, level, is_phase));
    for (Path& line : lines) {
      std::ranges::for_each(line, [&](Point& point) { point = view.place(point.x, point.y); });
    }
    canvas.stroke(lines, {.colour = background_colour, .width = 1.6, .opacity = 0.45});
    canvas.stroke(lines, {.width = 0.7, .dash = level < 0 ? 3.0 : 0.0});
  }
  for (std::size_t n = 0; n < levels.size(); ++n) {
    const std::string text =
        is_duration ? duration_text(levels[n]) : number_text(levels[n]) + (is_phase ? "°" : "");
    for (const Path& line : lines_by_level[n]) {
      label_contour(canvas, line, text, labels);
    }
  }
}

}  // namespace swsim::plot
