#include "sim/plot/figures/map_markers.hpp"

#include "sim/analysis/distance.hpp"
#include "sim/analysis/station_choice.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/fields/subgrid/levees.hpp"
#include "sim/storms/cyclone.hpp"

namespace swsim::plot {
namespace {

constexpr Colour levee_colour = 0x8c3b00;
constexpr Colour gate_colour = 0xff7f00;
constexpr Colour section_colour = 0xc000a0;
constexpr Colour river_colour = 0x0060d0;

std::vector<Position> track_of(const Settings& settings, bool is_shifted) {
  const Grid grid(settings);
  const CycloneSettings& cyclone = settings.forcing.cyclone.value();
  std::vector<Position> centres(cyclone.track.size());
  std::ranges::transform(cyclone.track, centres.begin(), [&](const TrackPoint& row) {
    return is_shifted ? vortex_at(settings.forcing, grid, row.time_s + cyclone.delay_s).centre : row.centre;
  });
  return centres;
}

/// The pale edge keeps it apart from any colour under it.
void draw_edged_line(Canvas& canvas, const std::vector<Path>& paths, const Pen& pen) {
  canvas.stroke(paths, {.colour = background_colour, .width = pen.width + 1.4, .opacity = 0.7});
  canvas.stroke(paths, pen);
}

void draw_river_mouth(Canvas& canvas, Point place) {
  for (const auto& [radius, colour] : {std::pair{6.5, background_colour}, {4.5, river_colour}}) {
    canvas.fill(std::vector<Path>{{{place.x - radius, place.y},
                                   {place.x, place.y - radius},
                                   {place.x + radius, place.y},
                                   {place.x, place.y + radius}}},
                colour);
  }
}

bool reaches_into(const Path& path, const Box& box) {
  Interval x;
  Interval y;
  for (const Point point : path) {
    x.include(point.x);
    y.include(point.y);
  }
  return x.high >= box.left && x.low <= box.right() && y.high >= box.top && y.low <= box.bottom();
}

}  // namespace

MapMarkers::MapMarkers(const MapSource& source, const Request& request, Reporter& reporter)
    : on_sphere_(source.on_sphere()) {
  const OutputReader& file = source.file();
  const auto& settings = source.map().run().settings;
  if (request.tracks) {
    if (!settings || !settings->forcing.cyclone || !settings->ensemble ||
        !file.text_attribute("members_used") || !file.has("member")) {
      throw InputError("--tracks needs the statistics of an ensemble with a cyclone, which {} does not hold",
                       file.path().string());
    }
    add_member_tracks(file, *settings);
  }
  if (request.no_markers || !settings) {
    return;
  }
  const auto& stations = settings->output.stations;
  std::vector<std::string> names(stations.size());
  std::ranges::transform(stations, names.begin(), &Station::name);
  for (const std::size_t index : choose_stations(file.path(), names, request.stations)) {
    markers_[Kind::station].push_back({{stations[index].position}, names[index]});
  }
  for (const River& river : settings->rivers) {
    markers_[Kind::river].push_back({{river.position}, river.name});
  }
  for (const FluxSection& section : settings->output.sections) {
    markers_[Kind::section].push_back({section.points, section.name});
  }
  add_levees(*settings, reporter);
  if (const MappedRun* const other = source.map().other_run(); other != nullptr && other->settings) {
    add_levees(*other->settings, reporter);
  }
  if (settings->forcing.cyclone) {
    // Each member of an ensemble has its own shift and delay, so statistics show the track as it was given.
    storm_ = file.has("member") ? nullptr : &*settings;
    markers_[Kind::track].push_back({track_of(*settings, storm_ != nullptr)});
  }
}

void MapMarkers::add_levees(const Settings& settings, Reporter& reporter) {
  const Grid grid(settings);
  try {
    for (const Levee& levee : levees_of(settings.bathymetry, grid)) {
      Marker& line = markers_[levee.closed_s.empty() ? Kind::levee : Kind::gate].emplace_back();
      for (const auto& [place, crest_m] : levee.points) {
        line.points.push_back(
            {grid.origin.x + place.x * grid.spacing.x, grid.origin.y + place.y * grid.spacing.y});
      }
    }
  } catch (const InputError& error) {
    reporter.note(fmt::format("The levees are not drawn: {}", error.what()));
  }
}

void MapMarkers::add_member_tracks(const OutputReader& file, const Settings& settings) {
  constexpr std::size_t most_tracks = 300;
  std::vector<double> numbers = file.read("member");
  numbers.resize(std::min(numbers.size(), most_tracks));
  MemberSettings members(settings);
  for (const double number : numbers) {
    markers_[Kind::member_track].push_back({track_of(members.of(static_cast<int>(number)), true)});
  }
}

Point MapMarkers::place_of(Position position, const Viewport& view) const {
  const double middle = (view.x.low + view.x.high) / 2;
  return view.place(on_sphere_ ? wrapped_near(position.x, middle) : position.x, position.y);
}

std::vector<Path> MapMarkers::paths_of(const Marker& marker, const Viewport& view) const {
  const double half_turn = on_sphere_ ? 180 * view.box.width / view.x.span() : HUGE_VAL;
  std::vector<Path> paths;
  for (const Position position : marker.points) {
    const Point place = place_of(position, view);
    if (paths.empty() || std::abs(place.x - paths.back().back().x) > half_turn) {
      paths.emplace_back();
    }
    paths.back().push_back(place);
  }
  std::erase_if(paths, [&](const Path& path) { return !reaches_into(path, view.box); });
  return paths;
}

std::vector<Path> MapMarkers::paths_of(Kind kind, const Viewport& view) const {
  std::vector<Path> paths;
  for (const Marker& marker : markers_.at(kind)) {
    std::ranges::move(paths_of(marker, view), std::back_inserter(paths));
  }
  return paths;
}

void MapMarkers::draw_paths(Canvas& canvas, Kind kind, const std::vector<Path>& paths) {
  switch (kind) {
    case Kind::track:
      return draw_edged_line(canvas, paths, {.width = 1.2, .dash = 6});
    case Kind::levee:
      return draw_edged_line(canvas, paths, {.colour = levee_colour, .width = 1.4});
    case Kind::gate:
      return draw_edged_line(canvas, paths, {.colour = gate_colour, .width = 2.4});
    case Kind::section:
      return draw_edged_line(canvas, paths, {.colour = section_colour, .width = 1.2, .dash = 2.5});
    default:
      break;
  }
  for (const Path& path : paths) {
    if (kind == Kind::member_track) {  // one by one, so that they darken where they crowd
      canvas.stroke({path}, {.width = 0.6, .opacity = 0.4});
    } else if (kind == Kind::river) {
      draw_river_mouth(canvas, path.front());
    } else {
      canvas.dot(path.front(), 6, text_colour);
      canvas.dot(path.front(), 4, background_colour);
    }
  }
}

void MapMarkers::draw_names(Canvas& canvas, const Viewport& view, Kind kind, MapLabels& labels) const {
  std::vector<std::pair<std::string, Point>> names;
  for (const Marker& marker : markers_.at(kind)) {
    if (const auto paths = paths_of(marker, view); !marker.name.empty() && !paths.empty()) {
      const Point place = names.emplace_back(marker.name, paths.front().back()).second;
      labels.reserve({place.x - 3, place.y - 3, 6, 6});
    }
  }
  constexpr std::size_t most_names = 30;
  names.resize(names.size() <= most_names ? names.size() : 0);
  for (const auto& [name, place] : names) {
    for (const Point offset :
         {Point{7, 0}, Point{-7, 0}, Point{0, -12}, Point{0, 12}, Point{7, 12}, Point{-7, -12}}) {
      const TextStyle style{.anchor = 0.5 - offset.x / 14, .size = 10};
      if (labels.write(canvas, name, {place.x + offset.x, place.y + offset.y}, style)) {
        break;
      }
    }
  }
}

void MapMarkers::draw(Canvas& canvas, const Viewport& view, std::optional<Date> date,
                      MapLabels& labels) const {
  for (const auto& group : markers_) {
    draw_paths(canvas, group.first, paths_of(group.first, view));
  }
  if (storm_ != nullptr && date) {
    const auto& cyclone = storm_->forcing.cyclone.value();
    const auto time_s = static_cast<double>((*date - storm_->time.start).count());
    if (Interval{cyclone.track.front().time_s, cyclone.track.back().time_s}.holds(time_s - cyclone.delay_s)) {
      const Point centre = place_of(vortex_at(storm_->forcing, Grid(*storm_), time_s).centre, view);
      canvas.dot(centre, 11, background_colour);
      canvas.dot(centre, 9, text_colour);
      canvas.dot(centre, 4, background_colour);
    }
  }
  for (const Kind kind : {Kind::station, Kind::river, Kind::section}) {
    if (markers_.contains(kind)) {
      draw_names(canvas, view, kind, labels);
    }
  }
}

void MapMarkers::add_to_key(Canvas& canvas, const Viewport& view, KeyRow& key) const {
  constexpr std::array names{"Possible tracks", "Storm track", "Levee",  "Gate",
                             "Section",         "River",       "Station"};
  for (const auto& [kind, markers] : markers_) {
    const char* const name = names.at(static_cast<std::size_t>(kind));
    if (!paths_of(kind, view).empty()) {
      draw_paths(canvas, kind,
                 kind < Kind::river ? key.add_line(name) : std::vector<Path>{{key.add(name, 8).centre()}});
    }
  }
}

}  // namespace swsim::plot
