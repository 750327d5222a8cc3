#include "sim/analysis/compare/map_sampler.hpp"

#include "sim/analysis/distance.hpp"

namespace swsim {
namespace {

bool is_of_ensemble(const OutputReader& file) { return file.text_attribute("members_used").has_value(); }

}  // namespace

bool MapSampler::can_read(const OutputReader& file, const std::string& source) {
  return file.has(is_of_ensemble(file) ? statistic_name(source, Statistic::mean) : source);
}

MapSampler::MapSampler(const OutputReader& file, const std::string& source) {
  using enum Statistic;
  for (const Statistic statistic :
       is_of_ensemble(file) ? std::vector{mean, standard_deviation, minimum, maximum} : std::vector{none}) {
    const std::string name = statistic == none ? source : statistic_name(source, statistic);
    if (!fields_.empty() && !file.has(name)) {
      fields_.resize(1);
      break;
    }
    const StoredMap map(file, name);
    const std::size_t records = map.time_dimension().empty() ? 1 : map.variable().shape.front();
    if (records == 0) {
      throw InputError("{} holds no record yet", file.path().string());
    }
    on_sphere_ = map.on_sphere();
    fields_.push_back(map.read(records - 1));
  }
  if (fields_.size() > 1 && when_dry(source) == WhenDry::on_ground) {
    ground_ = read_bed_elevation(file);
  }
}

Position MapSampler::near_grid(Position position) const {
  const double middle = (fields_[0].x.first_edge + fields_[0].x.last_edge()) / 2;
  return {on_sphere_ ? wrapped_near(position.x, middle) : position.x, position.y};
}

bool MapSampler::covers(Position position) const {
  const auto holds = [](const CellAxis& axis, double at) {
    return at >= axis.first_edge - 1e-6 * axis.spacing && at <= axis.last_edge() + 1e-6 * axis.spacing;
  };
  return holds(fields_[0].x, near_grid(position).x) && holds(fields_[0].y, position.y);
}

double MapSampler::cell_size_m() const {
  return fields_[0].y.spacing * (on_sphere_ ? earth_radius_m * radians_per_degree : 1);
}

std::optional<MapSampler::Sample> MapSampler::nearest_value(Position position, double reach_m) const {
  const MapField& field = fields_[0];
  const Position place = near_grid(position);
  const CellIndex home{field.x.cell_at(place.x), field.y.cell_at(place.y)};
  if (!std::isnan(field.at(home.i, home.j))) {
    return Sample{home};
  }
  const double reach = reach_m / cell_size_m() * field.y.spacing;
  std::optional<Sample> nearest;
  for (int j = field.y.cell_at(place.y - reach); j <= field.y.cell_at(place.y + reach); ++j) {
    // Columns narrow towards a pole. Near an end of the rows, the other end may be in reach round the globe.
    const double widest_lat = std::min(std::max(std::abs(place.y), std::abs(field.y.centre(j))), 90.0);
    const double reach_x = on_sphere_ ? 2 * reach / std::cos(widest_lat * radians_per_degree) : reach;
    const bool wraps = on_sphere_ && (place.x - reach_x + 360 < field.x.last_edge() ||
                                      place.x + reach_x - 360 > field.x.first_edge);
    const int last = wraps ? field.x.count - 1 : field.x.cell_at(place.x + reach_x);
    for (int i = wraps ? 0 : field.x.cell_at(place.x - reach_x); i <= last; ++i) {
      const double apart_m = std::isnan(field.at(i, j))
                                 ? NAN
                                 : distance_m(place, {field.x.centre(i), field.y.centre(j)}, on_sphere_);
      if (apart_m <= (nearest ? nearest->distance_m : reach_m)) {
        nearest = Sample{{i, j}, apart_m};
      }
    }
  }
  return nearest;
}

Estimate MapSampler::at(CellIndex cell) const {
  const auto part = [&](std::size_t n) { return n < fields_.size() ? fields_[n].at(cell.i, cell.j) : NAN; };
  const bool some_are_dry = ground_ && std::isnan(part(2));
  return {part(0), part(1), some_are_dry ? ground_->at(cell.i, cell.j) : part(2), part(3)};
}

}  // namespace swsim
