#include "sim/plot/sources/map_source.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/sources/legends.hpp"

namespace swsim::plot {
namespace {

bool holds_water(double value) { return std::isfinite(value) && value != 0; }

/// The option that picks among a variable's levels, and its value.
std::pair<std::string, std::optional<double>> level_option(Statistic statistic, const Request& request) {
  switch (statistic) {
    case Statistic::quantile:
      return {"quantile", request.quantile};
    case Statistic::eof:
      return {"mode", request.mode};
    default:
      return {"threshold", request.threshold};
  }
}

}  // namespace

const ResultVariable* find_value_or_mean(const OutputReader& file, const std::string& source) {
  const auto* found = find_by_meaning(file, source, Statistic::none);
  found = found != nullptr ? found : find_by_meaning(file, source, Statistic::mean);
  return found != nullptr && is_map(file, *found) ? found : nullptr;
}

MapSource::MapSource(const OutputReader& file, const std::string& name, const Request& request)
    : file_(file),
      map_(file, name),
      meaning_(meaning_of(file, name)),
      description_(meaning_.source != nullptr && meaning_.statistic != Statistic::other
                       ? legend_of(meaning_)
                       : axis_name(name, map_.variable().long_name)) {
  if (!map_.time_dimension().empty()) {
    time_axis_.emplace(file, map_.time_dimension());
  }
  choose_level(request);
  const auto depth = read_fixed_map(file, "depth");
  const std::size_t cells = static_cast<std::size_t>(map_.x().count) * map_.y().count;
  depth_ = depth.value_or(MapField{map_.x(), map_.y(), std::vector<double>(depth ? 0 : cells, 1)});

  const bool is_a_level =
      meaning_.statistic < Statistic::exceedance && meaning_.statistic != Statistic::standard_deviation;
  const bool gaps_are_land = !depth && meaning_.source != nullptr && meaning_.layer() == 0 &&
                             !meaning_.is_of("flood_depth_max") && !meaning_.is_of("arrival_time");
  gaps_are_dry_ = is_a_level && (meaning_.traits().surface_height || gaps_are_land);
  zeros_are_dry_ = is_a_level && meaning_.is_of("water_depth");
}

void MapSource::choose_level(const Request& request) {
  const auto [kind, wanted] = level_option(meaning_.statistic, request);
  const int given = (request.threshold ? 1 : 0) + (request.quantile ? 1 : 0) + (request.mode ? 1 : 0);
  if (given > (wanted && !map_.level_dimension().empty() ? 1 : 0)) {
    throw InputError(
        "--threshold is for V_exceedance, --quantile for V_quantile and --mode for V_eof, not for {}",
        name());
  }
  if (map_.level_dimension().empty()) {
    return;
  }
  const ResultVariable& axis = file_.variable(map_.level_dimension());
  const std::vector<double> levels = file_.read(axis.name);
  const auto found = std::ranges::find_if(levels, [asked = wanted](double level) {
    return !asked || std::abs(level - *asked) <= 1e-6 * std::abs(level);
  });
  if (found == levels.end()) {
    std::string listed;
    for (const double level : levels) {
      listed += fmt::format(" {:g}", level);
    }
    throw InputError("{} has no {} {:g}; it has:{}", name(), kind, wanted.value_or(0), listed);
  }
  level_ = found - levels.begin();
  description_ = meaning_.source != nullptr && meaning_.statistic != Statistic::other
                     ? legend_of(meaning_, *found)
                     : fmt::format("{}, {} {}", description_, axis.name, number_text(*found));
}

std::string MapSource::caption(std::size_t record) const {
  if (meaning_.statistic == Statistic::eof && file_.has("explained_variance")) {
    return fmt::format("{}% of the variance {}",
                       number_text(100 * file_.read("explained_variance", {level_}).at(0), 3),
                       file_.text_attribute("eof_samples").value_or(""));
  }
  std::string text = time_axis_ ? time_caption(*time_axis_, record) : "";
  if (time_axis_ && file_.has(time_bounds_name)) {
    const std::vector<double> ends_s = file_.read(time_bounds_name, {record});
    text = fmt::format("Mean of {} to {}", format_quantity(ends_s.back() - ends_s.front(), Dimension::time),
                       date_text(time_axis_->date_at(ends_s.back())));
  }
  if (time_axis_ && file_.has("member")) {
    const std::size_t members = file_.read("member").size();
    text += fmt::format(", {} member{}", members, members == 1 ? "" : "s");
    text += file_.text_attribute("assimilated_file") ? ", updated by gauges" : "";
  }
  return text;
}

bool MapSource::shows_dry_ground(double value) const {
  return (gaps_are_dry_ && std::isnan(value)) || (zeros_are_dry_ && value == 0);
}

MapFrame MapSource::read(std::size_t record) const {
  MapFrame frame{map_.read(record, level_), depth_};
  MapField& field = frame.field;
  // A cell lies between two faces, and these two points fall in both. On centres they fall in one cell.
  const double near_x = depth_.x.spacing / 4;
  const double near_y = depth_.y.spacing / 4;
  // A blank record is from before the variable was added to the run.
  const bool is_blank = std::ranges::all_of(field.values, [](double value) { return std::isnan(value); });
  auto dry = frame.dry.values.begin();
  for (int j = 0; j < depth_.y.count; ++j) {
    for (int i = 0; i < depth_.x.count; ++i) {
      const double first = field.nearest(depth_.x.centre(i) - near_x, depth_.y.centre(j) - near_y);
      const double second = field.nearest(depth_.x.centre(i) + near_x, depth_.y.centre(j) + near_y);
      const bool is_dry = depth_.at(i, j) > 0 ? !is_blank && shows_dry_ground(first)
                                              : !holds_water(first) && !holds_water(second);
      *dry++ = is_dry ? 1 : 0;
    }
  }
  if (field.x.count == depth_.x.count && field.y.count == depth_.y.count) {
    std::ranges::transform(field.values, frame.dry.values, field.values.begin(),
                           [](double value, double is_dry) { return is_dry > 0 ? std::nan("") : value; });
  }
  return frame;
}

Currents MapSource::read_currents(std::size_t record) const {
  if (!time_axis_) {
    throw InputError("--arrows needs a variable that varies in time, and {} does not", name());
  }
  const int layer = meaning_.layer() + 1;
  const auto* const u = find_value_or_mean(file_, fmt::format("u{}", layer));
  const auto* const v = find_value_or_mean(file_, fmt::format("v{}", layer));
  if (u == nullptr || v == nullptr || u->dimensions != v->dimensions) {
    throw InputError("--arrows needs u{0} and v{0}, which {1} lacks; add them to output.variables", layer,
                     file_.path().string());
  }
  return {StoredMap(file_, u->name).read(record), StoredMap(file_, v->name).read(record)};
}

}  // namespace swsim::plot
