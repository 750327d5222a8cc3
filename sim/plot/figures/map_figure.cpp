#include "sim/plot/figures/map_figure.hpp"

#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/figures/arrows.hpp"
#include "sim/plot/figures/contours.hpp"
#include "sim/plot/figures/map_cells.hpp"
#include "sim/plot/figures/sponge_zones.hpp"

namespace swsim::plot {
namespace {

/// The part of the grid's `extent` between two edges of --region.
Interval cropped(Interval extent, const std::string& low, const std::string& high, Dimension dimension,
                 bool cyclic) {
  Interval asked{parse_quantity(low, dimension), parse_quantity(high, dimension)};
  if (cyclic) {
    asked.high += asked.high < asked.low ? 360 : 0;
    const double turns = std::round((extent.low + extent.high - asked.low - asked.high) / 720);
    asked = {asked.low + 360 * turns, asked.high + 360 * turns};
  }
  const Interval shared{std::max(asked.low, extent.low), std::min(asked.high, extent.high)};
  if (shared.span() < 1e-5 * extent.span()) {
    throw InputError(
        "--region takes WEST,EAST,SOUTH,NORTH, and {} to {} holds none of the grid's {:g} to {:g}", low, high,
        extent.low, extent.high);
  }
  return shared;
}

/// Around the paths, with room to see the coast, and not much longer than wide.
MapLayout layout_around(const DrifterPaths& drifters, const MapSource& source) {
  const auto reach = drifters.reach();
  const std::array axes{source.depth().x, source.depth().y};
  std::array shown{extent_of(axes[0]), extent_of(axes[1])};
  const double cells = std::max(reach[0].span() / axes[0].spacing, reach[1].span() / axes[1].spacing);
  for (std::size_t d = 0; d < shown.size(); ++d) {
    const double middle = (reach[d].low + reach[d].high) / 2;
    const double half = std::max(0.65 * reach[d].span(), std::max(0.45 * cells, 2.0) * axes[d].spacing);
    if (shown[d].holds(middle)) {
      shown[d] = {std::max(middle - half, shown[d].low), std::min(middle + half, shown[d].high)};
    }
  }
  return lay_out_map(shown[0], shown[1], source.on_sphere());
}

MapLayout layout_for(const MapSource& source, const std::vector<std::string>& region) {
  const auto [x, y] = source.extent();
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

void visit_cells(const MapField& field, const Viewport& view, const auto& visit) {
  const VisibleCells columns(field.x, view.x);
  const VisibleCells rows(field.y, view.y);
  for (int j = rows.first; j < rows.end; ++j) {
    for (int i = columns.first; i < columns.end; ++i) {
      visit(i, j);
    }
  }
}

bool gaps_are_sea(const MapSource& source) {
  return source.meaning().is_of("flood_depth_max") || source.name() == flood_arrival_name;
}

const char* gap_label(const MapSource& source) {
  const Meaning& meaning = source.meaning();
  if (gaps_are_sea(source)) {
    return "Sea";
  }
  if (meaning.is_of("arrival_time")) {
    return source.is_difference() ? "Not reached in both" : "Not reached";
  }
  return source.layer() == 1 ? "No lower layer" : "No value";
}

/// The surface over land lies far below the sea in a polder, and far above it where rain or a river runs
/// down. Such levels are beyond the scale, which is for the sea and its floods.
Interval levels_in_scale(const MapSource& source, const MapFrame& frame, const Viewport& view) {
  const Interval all{-HUGE_VAL, HUGE_VAL};
  const MappedRun& run = source.map().run();
  if (!source.meaning().traits().surface_height || !source.map().subject().is_value() ||
      source.is_difference() || !run.ground_m || run.ground_m->values.size() != frame.field.values.size()) {
    return all;
  }
  Interval sea;
  visit_cells(frame.field, view,
              [&](int i, int j) { sea.include(frame.sea.at(i, j) > 0 ? frame.field.at(i, j) : NAN); });
  if (sea.empty()) {
    return all;
  }
  Interval coast = sea;
  visit_cells(frame.field, view, [&](int i, int j) {
    coast.include(run.ground_m->at(i, j) < sea.high ? frame.field.at(i, j) : NAN);
  });
  return {std::min(sea.low, 0.0), run.settings && has_sources(*run.settings) ? coast.high : all.high};
}

/// For the colour bar, when the heading tells the rest.
std::string short_name(const MapSource& source) {
  if (source.name() == flood_arrival_name) {
    return source.map().subject().long_name;
  }
  const std::string name =
      source.is_chance() ? "chance" : legend_of({source.meaning().source, Statistic::none});
  return source.is_difference() ? "difference in " + name : name;
}

ColourScale colours_for(const MapSource& source, const ValueSpread& spread, const Request& request) {
  if (source.is_phase() && request.range.empty()) {
    return {ColourMap::cyclic(), {0, 360}};
  }
  std::optional<Interval> range = asked_range(request.range);
  if (!range && source.is_difference()) {
    range = centred_range(spread.usual());
  } else if (!range && source.map().relief() != nullptr && !source.is_chance() && spread.bulk > 0) {
    range = rounded_outward({0, spread.bulk}, 8);  // a few pits among the pixels dwarf all others
  }
  ColourScale scale = choose_colour_scale(source.meaning(), spread, range);
  if (source.name() == flood_arrival_name) {
    scale.colours = ColourMap::reversed();
  }
  return scale;
}

}  // namespace

std::optional<TimeAxis> frame_times(const MapSource& source, const DrifterPaths* drifters) {
  return source.time_axis() || drifters == nullptr ? source.time_axis() : drifters->times();
}

MapFigure::MapFigure(const MapSource& source, const MapMarkers& markers, const Request& request,
                     std::string title, const std::vector<std::size_t>& records, const DrifterPaths* drifters)
    : source_(source),
      drifters_(drifters),
      plain_sea_(drifters != nullptr && request.variables.empty() && request.contours.empty()),
      title_(std::move(title)),
      is_product_(!request.title && is_forecast_product(source.meaning())),
      layout_(plain_sea_ && request.region.empty() ? layout_around(*drifters, source)
                                                   : layout_for(source, request.region)),
      contents_(scan_frames(source, records, request.arrows)),
      scale_(colours_for(source, contents_.spread, request)),
      markers_(markers),
      sponges_(request.no_markers ? std::vector<Box>{} : sponge_boxes(source, layout_.view)),
      contour_levels_(request.levels) {
  if (!request.contours.empty()) {
    choose_contours(request.contours, records);
  }
  Canvas trial({1, 1}, Format::png, 1);  // to count the rows of the key
  layout_.size.height += draw_key(trial) - layout_.key_y;
}

void MapFigure::choose_contours(const std::string& name, const std::vector<std::size_t>& records) {
  const MapSource& contoured =
      name == source_.name() ? contoured_.emplace(source_) : contoured_.emplace(source_.file(), name);
  if (contoured.time_axis() && !source_.time_axis()) {
    throw InputError("--contours {} varies in time, and {} does not; swap the two", contoured.name(),
                     source_.name());
  }
  if (contour_levels_.empty()) {
    contour_levels_ = usual_contour_levels(scan_frames(contoured, records, false).spread.usual(),
                                           contoured.is_phase(), contoured.is_duration());
  }
}

MapFigure::Contents MapFigure::scan_frames(const MapSource& source, const std::vector<std::size_t>& records,
                                           bool arrows) const {
  Contents contents;
  for (const std::size_t record : records) {
    const MapFrame frame = source.read(record, layout_.view);
    const Interval in_scale = levels_in_scale(source, frame, layout_.view);
    const MapField& field = frame.field;
    visit_cells(frame.dry, layout_.view, [&](int i, int j) {
      contents.land |= frame.dry.at(i, j) > 0;
      contents.lacks_relief |= std::isnan(frame.dry.at(i, j));
    });
    std::vector<double> shown;
    visit_cells(field, layout_.view, [&](int i, int j) {
      if (std::isfinite(field.at(i, j))) {
        contents.spread.with_outliers.include(field.at(i, j));
        shown.insert(shown.end(), in_scale.holds(field.at(i, j)) ? 1 : 0, field.at(i, j));
      } else if (frame.dry.nearest(field.x.centre(i), field.y.centre(j)) == 0) {
        contents.gaps = true;
      }
    });
    contents.spread.add_frame(shown);
    if (arrows) {
      const double speed = reference_speed(sample_arrows(source.read_currents(record), layout_.view));
      contents.reference_speed = std::max(contents.reference_speed, speed);
    }
  }
  return contents;
}

void MapFigure::draw(Canvas& canvas, std::size_t record) const {
  const Viewport& view = layout_.view;
  const MapFrame frame = source_.read(record, view);
  canvas.clip(view.box);
  if (contents_.gaps) {
    draw_gaps(canvas, view.box);
  }
  if (!plain_sea_) {
    draw_field(canvas, view, frame.field, scale_);
  }
  draw_sponges(canvas, sponges_);
  draw_land(canvas, view, frame.dry);
  draw_coastline(canvas, view, frame.sea);
  if (contents_.reference_speed > 0) {
    draw_arrows(canvas, sample_arrows(source_.read_currents(record), view), contents_.reference_speed);
  }
  MapLabels labels(view.box);
  if (contoured_) {
    draw_contours(canvas, view, contoured_->read(record, view).field, contour_levels_, contoured_->is_phase(),
                  contoured_->is_duration(), labels);
  }
  const auto times = frame_times(source_, drifters_);
  const auto date = times ? std::optional(times->date_at(times->seconds()[record])) : std::nullopt;
  if (drifters_ != nullptr && date) {
    drifters_->draw(canvas, view, *date);
  }
  markers_.draw(canvas, view, date, labels);
  canvas.clip(std::nullopt);
  draw_axes(canvas);
  draw_heading(canvas, view.box, is_product_ ? quantity_text(source_.description(), "") : title_,
               caption(record), layout_.size.width);
  if (!plain_sea_) {
    draw_colour_bar(canvas, layout_.colour_bar, scale_,
                    is_product_ ? short_name(source_) : source_.description(),
                    source_.is_chance() ? "%" : source_.units());
  }
  draw_key(canvas);
}

std::string MapFigure::caption(std::size_t record) const {
  std::string text = source_.caption(record);
  if (drifters_ != nullptr) {
    text = (source_.time_axis() ? text : time_caption(drifters_->times(), record)) + ", " +
           drifters_->count_text();
  }
  return is_product_ && !title_.empty() ? title_ + ": " + text : text;
}

void MapFigure::draw_gaps(Canvas& canvas, const Box& box) const {
  canvas.fill(box, absent_colour);
  if (!gaps_are_sea(source_)) {
    draw_hatching(canvas, box);
  }
}

void MapFigure::draw_axes(Canvas& canvas) const {
  const auto& [box, x, y] = layout_.view;
  const int across = std::max(2, static_cast<int>(box.width / 52));
  const int up = std::max(2, static_cast<int>(box.height / 42));
  const bool sphere = source_.on_sphere();
  const bool kilometres = std::max(x.magnitude(), y.magnitude()) >= 5000;
  canvas.outline(box);
  const auto ticks = [&](int intervals) {
    return sphere ? longitude_scale(layout_.view.x, intervals)
                  : distance_scale(layout_.view.x, intervals, "x", kilometres);
  };
  draw_axis(canvas, box, Edge::bottom, uncrowded_scale(canvas, box.width, across, ticks));
  draw_axis(canvas, box, Edge::left, sphere ? latitude_scale(y, up) : distance_scale(y, up, "y", kilometres));
}

double MapFigure::draw_key(Canvas& canvas) const {
  KeyRow key(canvas, {layout_.view.box.left, layout_.key_y}, layout_.size.width - 10);
  if (contents_.land) {
    key.add_swatch(land_colour, "Land");
  }
  if (contents_.lacks_relief) {
    key.add_swatch(background_colour, "No relief");
  }
  if (contents_.gaps) {
    const Box swatch = key.add(gap_label(source_));
    draw_gaps(canvas, swatch);
    canvas.outline(swatch);
  }
  if (!sponges_.empty()) {
    const Box swatch = key.add("Edge of the model: not reliable");
    draw_sponges(canvas, {swatch});
    canvas.outline(swatch);
  }
  if (contoured_) {  // durations carry their units on the lines
    const std::string units = contoured_->is_duration() ? "" : contoured_->units();
    canvas.stroke(key.add_line(quantity_text(contoured_->description(), units)), {.width = 0.7});
  }
  markers_.add_to_key(canvas, layout_.view, key);
  if (drifters_ != nullptr) {
    drifters_->add_to_key(canvas, key);
  }
  if (std::abs(layout_.stretch - 1) > 0.01) {
    const bool tall = layout_.stretch > 1;
    key.add(fmt::format("{} stretched {} times", tall ? "Height" : "Width",
                        number_text(tall ? layout_.stretch : 1 / layout_.stretch, 3)),
            0);
  }
  if (contents_.reference_speed > 0) {
    constexpr double width = 110;
    const Point start = key.reserve(width);
    draw_arrow_key(canvas, {std::max(layout_.view.box.right(), start.x + width), start.y},
                   contents_.reference_speed);
  }
  return key.y();
}

}  // namespace swsim::plot
