// Storm tracks, stations, levees, sections and rivers, from the config that a file holds.
#pragma once

#include "sim/plot/drawing/axes.hpp"
#include "sim/plot/sources/map_source.hpp"

namespace swsim::plot {

class MapMarkers {
 public:
  /// The source must outlive this.
  MapMarkers(const MapSource& source, const Request& request, Reporter& reporter);

  /// With the storm's centre at `date`, if there is one.
  void draw(Canvas& canvas, const Viewport& view, std::optional<Date> date, MapLabels& labels) const;
  /// Of those that the view shows.
  void add_to_key(Canvas& canvas, const Viewport& view, KeyRow& key) const;

 private:
  /// In the order in which they are drawn.
  enum class Kind { member_track, track, levee, gate, section, river, station };

  /// A line, or a single place.
  struct Marker {
    std::vector<Position> points;
    std::string name{};
  };

  void add_levees(const Settings& settings, Reporter& reporter);
  void add_member_tracks(const OutputReader& file, const Settings& settings);
  Point place_of(Position position, const Viewport& view) const;
  /// The pieces of a marker that reach into the view.
  std::vector<Path> paths_of(const Marker& marker, const Viewport& view) const;
  std::vector<Path> paths_of(Kind kind, const Viewport& view) const;
  static void draw_paths(Canvas& canvas, Kind kind, const std::vector<Path>& paths);
  void draw_names(Canvas& canvas, const Viewport& view, Kind kind, MapLabels& labels) const;

  bool on_sphere_;
  const Settings* storm_ = nullptr;  ///< of a single run that has one
  std::map<Kind, std::vector<Marker>> markers_;
};

}  // namespace swsim::plot
