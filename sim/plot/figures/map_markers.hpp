// The storm's track and the stations, from the config that a file holds.
#pragma once

#include "sim/model/settings/settings.hpp"
#include "sim/plot/drawing/axes.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

class MapMarkers {
 public:
  MapMarkers(const MapSource& source, const Request& request, const Viewport& view);

  /// With the storm's centre at `date`, if there is one.
  void draw(Canvas& canvas, std::optional<Date> date, MapLabels& labels) const;

  bool has_track() const { return !track_.empty(); }
  bool has_stations() const { return !stations_.empty(); }

 private:
  Point place_of(Position position) const;

  Viewport view_;
  bool on_sphere_;
  std::optional<Settings> settings_;
  bool shows_centre_ = false;
  std::vector<Path> track_;
  std::vector<std::pair<std::string, Point>> stations_;
};

void draw_track_line(Canvas& canvas, const std::vector<Path>& track);
void draw_station_marker(Canvas& canvas, Point place);

}  // namespace swsim::plot
