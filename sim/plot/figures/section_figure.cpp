#include "sim/plot/figures/section_figure.hpp"

namespace swsim::plot {
namespace {

constexpr int section_intervals = 8;

/// The area from the foot of the view up to the heights.
Path area_under(const Viewport& view, const std::vector<double>& distances,
                const std::vector<double>& heights) {
  Path outline{view.place(view.x.high, view.y.low), view.place(view.x.low, view.y.low)};
  for (std::size_t n = 0; n < heights.size(); ++n) {
    const double height = std::isfinite(heights[n]) ? heights[n] : view.y.low;
    outline.push_back(view.place(distances[n], std::clamp(height, view.y.low, view.y.high)));
  }
  return outline;
}

}  // namespace

SectionFigure::SectionFigure(const SectionSource& source, const Request& request, std::string title,
                             const std::vector<std::size_t>& records)
    : source_(source), title_(std::move(title)) {
  Interval surface{0, 0};
  Interval all{0, 0};
  for (const std::size_t record : records) {
    const SectionProfile profile = source.read(record);
    for (std::size_t n = 0; n < profile.bed.size(); ++n) {
      surface.include(profile.surface[n]);
      all.include(profile.surface[n]);
      all.include(profile.bed[n]);
    }
  }
  // Land far above the sea would leave no room for the water.
  all.high = std::min(all.high, surface.high + (surface.high - all.low) / 4);
  const Interval along{0, source.distances_m().back()};
  surface_view_ = {{88, 62, 680, 130}, along, rounded_outward(surface, 4)};
  layers_view_ = {{88, 212, 680, 300}, along, asked_range(request.range).value_or(rounded_outward(all, 40))};
}

void SectionFigure::draw_panel(Canvas& canvas, const Viewport& view, const SectionProfile& profile) const {
  const auto& distances = source_.distances_m();
  canvas.fill(std::vector<Path>{area_under(view, distances, profile.surface)}, layer_colour(0));
  canvas.fill(std::vector<Path>{area_under(view, distances, profile.interface)}, layer_colour(1));
  canvas.fill(std::vector<Path>{area_under(view, distances, profile.bed)}, land_colour);
  canvas.clip(view.box);
  canvas.stroke(lines_through(view, distances, profile.surface), {.colour = colours_.at(0)});
  canvas.clip(std::nullopt);
  canvas.outline(view.box);
}

void SectionFigure::draw(Canvas& canvas, std::size_t record) const {
  const SectionProfile profile = source_.read(record);
  draw_panel(canvas, surface_view_, profile);
  draw_panel(canvas, layers_view_, profile);
  draw_axis(canvas, surface_view_.box, Edge::left, number_scale(surface_view_.y, 5, "surface", "m"), 62);
  draw_axis(canvas, layers_view_.box, Edge::left,
            distance_scale(layers_view_.y, section_intervals, "height above still water", false), 62);
  draw_axis(
      canvas, layers_view_.box, Edge::bottom,
      distance_scale(layers_view_.x, 12, "distance from " + source_.route(), layers_view_.x.high >= 5000));
  draw_heading(canvas, surface_view_.box, title_, source_.surface().caption(record), size().width);

  KeyRow key(canvas, {layers_view_.box.left, size().height - 16});
  key.add_swatch(layer_colour(0), source_.has_lower_layer() ? "Upper layer" : "Water");
  if (source_.has_lower_layer()) {
    key.add_swatch(layer_colour(1), "Lower layer");
  }
  key.add_swatch(land_colour, "Bed");
}

}  // namespace swsim::plot
