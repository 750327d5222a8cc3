#include "sim/plot/map_figure.hpp"

#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/plot/arrows.hpp"
#include "sim/plot/lettering.hpp"
#include "sim/plot/map_cells.hpp"

namespace swsim::plot {
namespace {

/// The part of the grid's `extent` between two edges of --region.
Range cropped(Range extent, const std::string& low, const std::string& high, Dimension dimension,
              bool cyclic) {
  Range asked{parse_quantity(low, dimension), parse_quantity(high, dimension)};
  if (cyclic) {
    asked.high += asked.high < asked.low ? 360 : 0;
    const double turns = std::round((extent.low + extent.high - asked.low - asked.high) / 720);
    asked = {asked.low + 360 * turns, asked.high + 360 * turns};
  }
  const Range shared{std::max(asked.low, extent.low), std::min(asked.high, extent.high)};
  if (shared.span() < 1e-5 * extent.span()) {
    throw InputError(
        "--region takes WEST,EAST,SOUTH,NORTH, and {} to {} holds none of the grid's {:g} to {:g}", low, high,
        extent.low, extent.high);
  }
  return shared;
}

MapLayout layout_for(const MapSource& source, const std::vector<std::string>& region) {
  const Range x = source.depth().x.edges;
  const Range y = source.depth().y.edges;
  const bool sphere = source.on_sphere();
  if (region.empty()) {
    return lay_out_map(x, y, sphere);
  }
  if (region.size() != 4) {
    throw InputError("--region takes four edges: WEST,EAST,SOUTH,NORTH");
  }
  const Dimension dimension = sphere ? Dimension::angle : Dimension::length;
  return lay_out_map(cropped(x, region[0], region[1], dimension, sphere),
                     cropped(y, region[2], region[3], dimension, false), sphere);
}

std::optional<Range> asked_range(const std::vector<double>& ends) {
  if (ends.empty()) {
    return std::nullopt;
  }
  const Range range{ends.front(), ends.back()};
  if (ends.size() != 2 || !std::isnormal(range.span()) || range.span() <= 1e-12 * range.magnitude()) {
    throw InputError("--range takes LOW,HIGH, with LOW below HIGH");
  }
  return range;
}

void visit_cells(const Field& field, const Viewport& view, const auto& visit) {
  const VisibleCells columns(field.x, view.x);
  const VisibleCells rows(field.y, view.y);
  for (int j = rows.first; j < rows.end; ++j) {
    for (int i = columns.first; i < columns.end; ++i) {
      visit(i, j);
    }
  }
}

}  // namespace

MapFigure::MapFigure(const MapSource& source, const Request& request, std::string title,
                     const std::vector<std::size_t>& records)
    : source_(source),
      title_(std::move(title)),
      layout_(layout_for(source, request.region)),
      contents_(survey(records, request.arrows)),
      scale_(choose_colour_scale(source.name(), contents_.spread, asked_range(request.range))) {}

MapFigure::Contents MapFigure::survey(const std::vector<std::size_t>& records, bool arrows) const {
  Contents contents;
  const Field& depth = source_.depth();
  visit_cells(depth, layout_.view, [&](int i, int j) { contents.land |= source_.is_land(i, j); });
  for (const std::size_t record : records) {
    const Field field = source_.read(record);
    std::vector<double> shown;
    visit_cells(field, layout_.view, [&](int i, int j) {
      if (std::isfinite(field.at(i, j))) {
        shown.push_back(field.at(i, j));
      } else if (i < depth.x.count && j < depth.y.count && !source_.is_land(i, j)) {
        contents.absent_layer = true;
      }
    });
    contents.spread.include(shown);
    if (arrows) {
      const double brisk = brisk_speed(sample_arrows(source_.read_currents(record), layout_.view));
      contents.brisk_speed = std::max(contents.brisk_speed, brisk);
    }
  }
  return contents;
}

void MapFigure::draw(Canvas& canvas, std::size_t record) const {
  const Viewport& view = layout_.view;
  canvas.clip(view.box);
  if (contents_.absent_layer) {
    draw_hatching(canvas, view.box);
  }
  draw_field(canvas, view, source_.read(record), scale_);
  draw_land(canvas, view, source_);
  if (contents_.brisk_speed > 0) {
    draw_arrows(canvas, sample_arrows(source_.read_currents(record), view), contents_.brisk_speed);
  }
  canvas.clip(std::nullopt);
  draw_frame(canvas, record);
  draw_colour_bar(canvas, layout_.colour_bar, scale_, source_.description(), source_.units());
  draw_key(canvas);
}

void MapFigure::draw_frame(Canvas& canvas, std::size_t record) const {
  const auto& [box, x, y] = layout_.view;
  const int across = std::max(2, static_cast<int>(box.width / 52));
  const int up = std::max(2, static_cast<int>(box.height / 42));
  const bool sphere = source_.on_sphere();
  const bool kilometres = std::max(x.high, y.high) >= 5000;
  canvas.outline(box);
  draw_axis(canvas, box, Edge::bottom,
            sphere ? longitude_scale(x, across) : distance_scale(x, across, "x", kilometres));
  draw_axis(canvas, box, Edge::left, sphere ? latitude_scale(y, up) : distance_scale(y, up, "y", kilometres));

  const double room = layout_.sheet.width - box.left - 10;
  const std::string caption = source_.caption(record);
  write_within(canvas, title_, {box.left, box.top - (caption.empty() ? 18 : 38)}, {.size = 16}, room);
  write_within(canvas, caption, {box.left, box.top - 16}, {.size = 13}, room);
}

void MapFigure::draw_key(Canvas& canvas) const {
  const TextStyle style{.size = 12};
  Box swatch{layout_.view.box.left, layout_.key_y - 6, 18, 12};
  const auto explain = [&](const std::string& label) {
    canvas.outline(swatch);
    canvas.write(label, {swatch.right() + 6, layout_.key_y}, style);
    swatch.left = swatch.right() + canvas.width_of(label, style.size) + 22;
  };
  if (contents_.land) {
    canvas.fill(swatch, land_colour);
    explain("Land");
  }
  if (contents_.absent_layer) {
    draw_hatching(canvas, swatch);
    explain(source_.of_lower_layer() ? "No lower layer" : "No value");
  }
  if (std::abs(layout_.stretch - 1) > 0.01) {
    const bool tall = layout_.stretch > 1;
    const std::string note = fmt::format("{} stretched {} times", tall ? "Height" : "Width",
                                         number_text(tall ? layout_.stretch : 1 / layout_.stretch, 3));
    canvas.write(note, {swatch.left, layout_.key_y}, style);
    swatch.left += canvas.width_of(note, style.size);
  }
  if (contents_.brisk_speed > 0) {
    const double end = std::max(layout_.view.box.right(), swatch.left + 100);
    draw_arrow_key(canvas, {end, layout_.key_y}, contents_.brisk_speed);
  }
}

}  // namespace swsim::plot
