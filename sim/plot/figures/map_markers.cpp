#include "sim/plot/figures/map_markers.hpp"

#include "sim/analysis/distance.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/station_choice.hpp"
#include "sim/storms/cyclone.hpp"

namespace swsim::plot {

MapMarkers::MapMarkers(const MapSource& source, const Request& request, const Viewport& view)
    : view_(view), on_sphere_(source.on_sphere()) {
  settings_ = request.no_markers ? std::nullopt : settings_if_readable(source.file());
  if (!settings_) {
    return;
  }
  const auto& stations = settings_->output.stations;
  std::vector<std::string> names(stations.size());
  std::ranges::transform(stations, names.begin(), &Station::name);
  for (const std::size_t index : choose_stations(source.file().path(), names, request.stations)) {
    if (const Point place = place_of(stations[index].position); view.box.holds(place)) {
      stations_.emplace_back(names[index], place);
    }
  }

  const auto& cyclone = settings_->forcing.cyclone;
  if (!cyclone) {
    return;
  }
  // Each member of an ensemble has its own shift and delay, so statistics show the track as it was given.
  shows_centre_ = !source.file().has("member");
  const Grid grid(*settings_);
  const double half_turn = on_sphere_ ? 180 * view.box.width / view.x.span() : HUGE_VAL;
  for (const TrackPoint& row : cyclone->track) {
    const Point place =
        place_of(shows_centre_ ? vortex_at(settings_->forcing, grid, row.time_s + cyclone->delay_s).centre
                               : row.centre);
    if (track_.empty() || std::abs(place.x - track_.back().back().x) > half_turn) {
      track_.emplace_back();
    }
    track_.back().push_back(place);
  }
}

Point MapMarkers::place_of(Position position) const {
  const double middle = (view_.x.low + view_.x.high) / 2;
  return view_.place(on_sphere_ ? wrapped_near(position.x, middle) : position.x, position.y);
}

void MapMarkers::draw(Canvas& canvas, std::optional<Date> date, MapLabels& labels) const {
  draw_track_line(canvas, track_);
  if (settings_ && settings_->forcing.cyclone && shows_centre_ && date) {
    const auto& cyclone = *settings_->forcing.cyclone;
    const auto time_s = static_cast<double>((*date - settings_->time.start).count());
    if (Interval{cyclone.track.front().time_s, cyclone.track.back().time_s}.holds(time_s - cyclone.delay_s)) {
      const Point centre = place_of(vortex_at(settings_->forcing, Grid(*settings_), time_s).centre);
      canvas.dot(centre, 11, background_colour);
      canvas.dot(centre, 9, text_colour);
      canvas.dot(centre, 4, background_colour);
    }
  }
  for (const auto& [name, place] : stations_) {
    draw_station_marker(canvas, place);
    labels.reserve({place.x - 3, place.y - 3, 6, 6});
  }
  constexpr std::size_t most_names = 30;
  for (const auto& [name, place] : stations_.size() <= most_names ? stations_ : decltype(stations_){}) {
    for (const Point offset :
         {Point{7, 0}, Point{-7, 0}, Point{0, -12}, Point{0, 12}, Point{7, 12}, Point{-7, -12}}) {
      const TextStyle style{.anchor = 0.5 - offset.x / 14, .size = 10};
      if (labels.write(canvas, name, {place.x + offset.x, place.y + offset.y}, style)) {
        break;
      }
    }
  }
}

void draw_track_line(Canvas& canvas, const std::vector<Path>& track) {
  canvas.stroke(track, {.colour = background_colour, .width = 2.6, .opacity = 0.7});
  canvas.stroke(track, {.width = 1.2, .dash = 6});
}

void draw_station_marker(Canvas& canvas, Point place) {
  canvas.dot(place, 6, text_colour);
  canvas.dot(place, 4, background_colour);
}

}  // namespace swsim::plot
