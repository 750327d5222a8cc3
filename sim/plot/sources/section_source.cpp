#include "sim/analysis/distance.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/core/quantity.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/figures/section_figure.hpp"

namespace swsim::plot {
namespace {

const std::string& surface_name_in(const OutputReader& file) {
  const auto* const surface = find_value_or_mean(file, "eta1");
  if (surface == nullptr || !file.has("depth")) {
    throw InputError("--section needs depth and eta1, which {} lacks; add eta1 to output.variables",
                     file.path().string());
  }
  return surface->name;
}

std::string position_text(Point point, bool on_sphere) {
  if (!on_sphere) {
    return fmt::format("({}, {})", format_quantity(point.x, Dimension::length),
                       format_quantity(point.y, Dimension::length));
  }
  const double lon = std::remainder(point.x, 360);
  return fmt::format("{}°{} {}°{}", number_text(std::abs(lon), 5), lon < 0 ? 'W' : 'E',
                     number_text(std::abs(point.y), 5), point.y < 0 ? 'S' : 'N');
}

Point section_end(const MapSource& source, const std::string& x_text, const std::string& y_text) {
  const Dimension dimension = source.on_sphere() ? Dimension::angle : Dimension::length;
  Point end{parse_quantity(x_text, dimension), parse_quantity(y_text, dimension)};
  const Interval x = extent_of(source.depth().x);
  const Interval y = extent_of(source.depth().y);
  if (source.on_sphere() && !x.holds(end.x)) {
    end.x = wrapped_near(end.x, (x.low + x.high) / 2);
  }
  constexpr double slack = 1e-5;
  if (!Interval{-slack, 1 + slack}.holds(x.fraction(end.x)) ||
      !Interval{-slack, 1 + slack}.holds(y.fraction(end.y))) {
    throw InputError("--section: {},{} is outside the grid, which spans {:g} to {:g} and {:g} to {:g}",
                     x_text, y_text, x.low, x.high, y.low, y.high);
  }
  return end;
}

}  // namespace

SectionSource::SectionSource(const OutputReader& file, const std::vector<std::string>& ends)
    : surface_(file, surface_name_in(file)) {
  if (ends.size() != 4) {
    throw InputError("--section takes the two ends of a line: X0,Y0,X1,Y1");
  }
  const Point from = section_end(surface_, ends[0], ends[1]);
  const Point to = section_end(surface_, ends[2], ends[3]);
  const MapField& depth = surface_.depth();
  const double cells = std::hypot((to.x - from.x) / depth.x.spacing, (to.y - from.y) / depth.y.spacing);
  if (cells < 1) {
    throw InputError(
        "--section: the two ends must be at least a cell apart; lengths are in metres, or as 50km");
  }
  const bool sphere = surface_.on_sphere();
  route_ = position_text(from, sphere) + " to " + position_text(to, sphere);
  constexpr int steps = 2400;  // a few to each point of the figure's width
  for (int step = 0; step <= steps; ++step) {
    const Point point{std::lerp(from.x, to.x, 1.0 * step / steps),
                      std::lerp(from.y, to.y, 1.0 * step / steps)};
    distances_m_.push_back(step == 0 ? 0
                                     : distances_m_.back() + distance_m({points_.back().x, points_.back().y},
                                                                        {point.x, point.y}, sphere));
    points_.push_back(point);
  }
  bed_m_ = sample(read_bed_elevation(file).value_or(depth));
  choose_lower_layer(file);
}

void SectionSource::choose_lower_layer(const OutputReader& file) {
  if (const auto* const thickness = find_value_or_mean(file, "h2")) {
    lower_.emplace(file, thickness->name);
    return;
  }
  const auto* const interface = find_value_or_mean(file, "eta2");
  const auto settings = settings_if_readable(file);
  const double upper_m = settings ? settings->layers.upper_thickness_m : 0;
  if (interface != nullptr && settings) {
    lower_.emplace(file, interface->name);
    resting_interface_m_ = -upper_m;
  } else if (interface != nullptr || (upper_m > 0 && std::ranges::min(bed_m_) < -upper_m)) {
    throw InputError(
        "--section needs h2, or eta2 and the run's config, which {} lacks; add h2 to output.variables",
        file.path().string());
  }
}

std::vector<double> SectionSource::sample(const MapField& field) const {
  std::vector<double> values(points_.size());
  std::ranges::transform(points_, values.begin(),
                         [&](Point point) { return field.nearest(point.x, point.y); });
  return values;
}

SectionProfile SectionSource::read(std::size_t record) const {
  SectionProfile profile{bed_m_, bed_m_, sample(surface_.read_cells(record).field)};
  if (lower_) {
    std::ranges::transform(sample(lower_->read(record)), bed_m_, profile.interface.begin(),
                           [&](double value, double bed_m) {
                             return std::isnan(value) ? bed_m : resting_interface_m_.value_or(bed_m) + value;
                           });
  }
  return profile;
}

}  // namespace swsim::plot
