#include "sim/plot/sources/map_source.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/plot/drawing/labels.hpp"

namespace swsim::plot {
namespace {

std::shared_ptr<const ResultMap> map_on_cells(const OutputReader& file, const std::string& name) {
  MapChoice choice;
  choice.on_cells = true;
  Unheard reporter;
  return std::make_shared<const ResultMap>(file.path(), name, choice, reporter);
}

std::string description_of_map(const MapSubject& subject) {
  const Meaning& meaning = subject.meaning;
  if (subject.name == flood_arrival_name && meaning.statistic == Statistic::none) {
    return subject.long_name;
  }
  if (meaning.source != nullptr && meaning.statistic != Statistic::other) {
    return legend_of(meaning, subject.level);
  }
  const std::string name = axis_name(subject.name, subject.long_name);
  return subject.level_name.empty()
             ? name
             : fmt::format("{}, {} {}", name, subject.level_name, number_text(subject.level));
}

/// Every `stride`th pixel of the cells from `first` up to `end`.
CellAxis thinned_pixels(const CellAxis& cells, int first, int end, int n, int stride) {
  return {cells.edge(first), cells.spacing * stride / n, ((end - first) * n + stride - 1) / stride};
}

}  // namespace

const ResultVariable* find_value_or_mean(const OutputReader& file, const std::string& source) {
  const auto* found = find_by_meaning(file, source, Statistic::none);
  found = found != nullptr ? found : find_by_meaning(file, source, Statistic::mean);
  return found != nullptr && is_map(file, *found) ? found : nullptr;
}

VisibleCells::VisibleCells(const CellAxis& axis, Interval shown)
    : first(axis.cell_at(shown.low + 1e-6 * shown.span())),
      end(axis.cell_at(shown.high - 1e-6 * shown.span()) + 1) {}

MapSource::MapSource(const std::string& name, const Request& request, Reporter& reporter)
    : MapSource(std::make_shared<const ResultMap>(request.input, name, request, reporter),
                request.magnification.value_or(2)) {
  if (!map_->lost_detail().empty()) {
    reporter.note(map_->lost_detail() + "\nThe figure shows the cells' means instead.");
  }
}

MapSource::MapSource(const OutputReader& file, const std::string& name)
    : MapSource(map_on_cells(file, name), 1) {}

MapSource::MapSource(std::shared_ptr<const ResultMap> map, double magnification)
    : map_(std::move(map)),
      magnification_(magnification),
      units_(shown_units(name(), map_->subject().units)),
      description_((is_difference() ? "difference in " : "") + description_of_map(map_->subject())) {
  const auto& [file, settings, depth, ground] = map_->run();
  const std::size_t cells = depth ? 0 : static_cast<std::size_t>(map_->x().count) * map_->y().count;
  depth_ = depth.value_or(MapField{map_->x(), map_->y(), std::vector<double>(cells, 1)});
  for (const std::string& tracer : settings ? tracer_variables(*settings) : std::vector<std::string>{}) {
    if (file.has(name()) && file.text_attribute("swsim_variable", name()).value_or(name()) == tracer) {
      tracer_layer_ = info_of(tracer).layer;
    }
  }
  const bool is_value = map_->subject().is_value();
  const bool gaps_are_land = !depth && meaning().source != nullptr && layer() == 0 &&
                             !meaning().is_of("flood_depth_max") && !meaning().is_of("arrival_time");
  gaps_are_dry_ = is_value && (meaning().traits().surface_height || gaps_are_land);
  zeros_are_dry_ = is_value && meaning().is_of("water_depth") && !is_difference();
}

std::array<Interval, 2> MapSource::extent() const {
  const bool on_pixels = map_->relief() != nullptr;
  return {extent_of(on_pixels ? map_->x() : depth_.x), extent_of(on_pixels ? map_->y() : depth_.y)};
}

std::string MapSource::caption(std::size_t record) const {
  const OutputReader& own = file();
  const auto& times = time_axis();
  std::string text = times ? time_caption(*times, record) : "";
  const auto& settings = map_->run().settings;
  if (const double after_s = settings ? settings->output.peaks_after_s : 0;
      times && after_s > 0 && times->seconds()[record] > after_s && meaning().source != nullptr &&
      meaning().source->derivation == Derivation::accumulated) {
    text = fmt::format("{} to {}", date_text(times->date_at(after_s)),
                       date_text(times->date_at(times->seconds()[record])));
  }
  if (times && own.has(time_bounds_name)) {
    const std::vector<double> ends_s = own.read(time_bounds_name, {record});
    text = fmt::format("Mean of {} to {}", format_quantity(ends_s.back() - ends_s.front(), Dimension::time),
                       date_text(times->date_at(ends_s.back())));
  }
  if (is_difference()) {
    const auto& other = map_->other_run()->file.path();
    const bool is_namesake = own.path().filename() == other.filename();
    return fmt::format("{} minus {}{}{}", (is_namesake ? own.path() : own.path().filename()).string(),
                       (is_namesake ? other : other.filename()).string(), text.empty() ? "" : ", ", text);
  }
  if (meaning().statistic == Statistic::eof && own.has("explained_variance")) {
    const std::vector<double> modes = own.read(StoredMap(own, name()).level_dimension());
    const auto mode = std::ranges::find(modes, map_->subject().level) - modes.begin();
    return fmt::format("{}% of the variance {}",
                       number_text(100 * own.read("explained_variance").at(mode), 3),
                       own.text_attribute("eof_samples").value_or(""));
  }
  if (times && own.has("member")) {
    const std::size_t members = own.read("member").size();
    text += fmt::format(", {} member{}", members, members == 1 ? "" : "s");
    text += own.text_attribute("assimilated_file") ? ", updated by gauges" : "";
    text += settings && settings->ensemble && settings->ensemble->forecast ? "; no official forecast" : "";
  }
  return text;
}

bool MapSource::shows_dry_ground(double value) const {
  return (gaps_are_dry_ && std::isnan(value)) || (zeros_are_dry_ && value == 0);
}

MapFrame MapSource::read(std::size_t record, const Viewport& view) const {
  if (map_->relief() == nullptr) {
    return read_cells(record);
  }
  if (!last_pixels_ || last_pixels_->first != record) {
    last_pixels_ = {record, read_pixels(record, view)};
  }
  return last_pixels_->second;
}

MapFrame MapSource::read_pixels(std::size_t record, const Viewport& view) const {
  const VisibleCells columns(depth_.x, view.x);
  const VisibleCells rows(depth_.y, view.y);
  const auto& [all, n] = map_->relief()->lattice();
  const CellBox cells{std::max(columns.first, all.west), std::min(columns.end, all.east),
                      std::max(rows.first, all.south), std::min(rows.end, all.north)};
  const int width = (cells.east - cells.west) * n;
  const int height = (cells.north - cells.south) * n;
  const int stride = std::max(
      static_cast<int>(std::min(width / view.box.width, height / view.box.height) / magnification_), 1);
  MapField blank{thinned_pixels(depth_.x, cells.west, cells.east, n, stride),
                 thinned_pixels(depth_.y, cells.south, cells.north, n, stride),
                 {}};
  blank.values.resize(static_cast<std::size_t>(blank.x.count) * blank.y.count);
  MapFrame frame{blank, blank, blank};
  const auto read_band = map_->pixel_bands(record);
  for (const CellBox& box : map_->relief()->bands_of(cells)) {
    const PixelBand band = read_band(box);
    for (std::size_t shown = 0; shown < blank.values.size(); ++shown) {
      const int row = std::min(static_cast<int>(shown / blank.x.count) * stride + stride / 2, height - 1) -
                      (box.south - cells.south) * n;
      if (row >= 0 && row < (box.north - box.south) * n) {
        const std::size_t pixel = static_cast<std::size_t>(row) * width +
                                  std::min<int>(shown % blank.x.count * stride + stride / 2, width - 1);
        const auto [is_sea, is_dry, has_relief] = band.cover[pixel];
        frame.field.values[shown] = is_dry ? NAN : band.values[pixel];
        frame.dry.values[shown] = has_relief ? static_cast<double>(is_dry) : NAN;
        frame.sea.values[shown] = has_relief ? static_cast<double>(is_sea) : NAN;
      }
    }
  }
  return frame;
}

MapFrame MapSource::read_cells(std::size_t record) const {
  CellRecord found = map_->read_cells(record);
  MapFrame frame{std::move(found.values), depth_, depth_};
  MapField& field = frame.field;
  std::ranges::for_each(field.values, [&](double& value) { value *= units_.factor; });

  const auto is_wet = [&](double x, double y) {
    const std::size_t cell =
        static_cast<std::size_t>(field.y.cell_at(y)) * field.x.count + field.x.cell_at(x);
    return std::isfinite(field.values[cell]) && (field.values[cell] != 0 || (tracer_layer_ && !is_chance()) ||
                                                 (is_difference() && found.is_wet[cell]));
  };
  // A cell lies between two faces, and these two points fall in both. On centres they fall in one cell.
  const double near_x = depth_.x.spacing / 4;
  const double near_y = depth_.y.spacing / 4;
  // A blank record is from before the variable was added to the run.
  const bool is_blank = std::ranges::all_of(field.values, [](double value) { return std::isnan(value); });
  auto dry = frame.dry.values.begin();
  for (int j = 0; j < depth_.y.count; ++j) {
    for (int i = 0; i < depth_.x.count; ++i) {
      const double x = depth_.x.centre(i);
      const double y = depth_.y.centre(j);
      const bool is_dry = depth_.at(i, j) > 0
                              ? !is_blank && shows_dry_ground(field.nearest(x - near_x, y - near_y))
                              : !is_wet(x - near_x, y - near_y) && !is_wet(x + near_x, y + near_y);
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
  if (!time_axis()) {
    throw InputError("--arrows needs a variable that varies in time, and {} does not", name());
  }
  if (is_difference()) {
    throw InputError("--arrows shows the currents of one run, and does not go with --minus");
  }
  const auto* const u = find_value_or_mean(file(), fmt::format("u{}", layer() + 1));
  const auto* const v = find_value_or_mean(file(), fmt::format("v{}", layer() + 1));
  if (u == nullptr || v == nullptr || u->dimensions != v->dimensions) {
    throw InputError("--arrows needs u{0} and v{0}, which {1} lacks; add them to output.variables",
                     layer() + 1, file().path().string());
  }
  return {StoredMap(file(), u->name).read(record), StoredMap(file(), v->name).read(record)};
}

}  // namespace swsim::plot
