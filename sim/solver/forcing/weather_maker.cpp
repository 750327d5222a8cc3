#include "sim/solver/forcing/weather_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/storms/cyclone.hpp"

namespace swsim {
namespace {

/// As the planes lie.
constexpr std::array given_weather_keys{input::tau_x,  input::tau_y,  input::pressure,
                                        input::wind_u, input::wind_v, input::rain};

int given_fields(const Terms& terms) { return records::GIVEN_RAIN_PLANE + (terms.given_rain ? 1 : 0); }

records::QuadrantFactor quadrant_record(const QuadrantFit& fit) {
  static_assert(std::tuple_size_v<QuadrantFit> == records::FIT_NODES);
  records::QuadrantFactor factor{};
  factor.inner = fit.front().log_factor;
  for (std::size_t n = 0; n + 1 < fit.size(); ++n) {
    factor.start[n] = fit.at(n).log_radius;
    factor.inverse_width[n] = 1 / std::max(fit.at(n + 1).log_radius - fit.at(n).log_radius, 1e-6);
    factor.rise[n] = fit.at(n + 1).log_factor - fit.at(n).log_factor;
  }
  return factor;
}

records::Storm storm_record(const Vortex& vortex, const Grid& grid) {
  const double unit = grid.spherical ? radians_per_degree : 1;
  const double east_of_first = vortex.centre.x - grid.x_centre(0);
  const auto period = [&](bool periodic, double length) { return periodic && !grid.spherical ? length : 0; };
  return {
      .centre = {(grid.spherical ? std::remainder(east_of_first, 360.0) : east_of_first) * unit,
                 vortex.centre.y * unit},
      .sin_latitude = std::sin(vortex.centre.y * unit),
      .cos_latitude = std::cos(vortex.centre.y * unit),
      .column_spacing = grid.spacing.x * unit,
      .period = {period(grid.periodic_x, grid.nx * grid.spacing.x),
                 period(grid.periodic_y, grid.ny * grid.spacing.y)},
      .earth_radius_m = grid.spherical ? earth_radius_m : 0,
      .velocity_m_s = {vortex.velocity_m_s[0], vortex.velocity_m_s[1]},
      .max_wind_m_s = vortex.max_wind_m_s,
      .radius_m = vortex.radius_m,
      .shape = vortex.shape,
      .pressure_drop_pa = vortex.pressure_drop_pa,
      .coriolis_per_s = grid.coriolis_at(vortex.centre.y),
      .wind_scale = vortex.wind_scale,
      .strength = vortex.strength,
      .blend_start_m = vortex.blend_m[0],
      .blend_end_m = vortex.blend_m[1],
      .eye_rain_m_s = vortex.rain.at_eye_m_s,
      .peak_rain_m_s = vortex.rain.peak_m_s,
      .rain_radius_m = vortex.rain.radius_m,
      .rain_decay_m = vortex.rain.decay_m,
      .quadrants = {quadrant_record(vortex.quadrants[0]), quadrant_record(vortex.quadrants[1]),
                    quadrant_record(vortex.quadrants[2]), quadrant_record(vortex.quadrants[3])},
  };
}

}  // namespace

int given_weather_planes(const Terms& terms) {
  const int records_held = terms.weather_files ? 2 : 1;
  return terms.given_weather ? records_held * given_fields(terms) : 0;
}

WeatherMaker::WeatherMaker(const Batch& batch) : batch_(batch), lanes_(batch.device_lanes()) {
  if (batch.terms.given_weather) {
    given_ = batch.allocate(given_weather_planes(batch.terms));
    sent_.assign(given_.count, std::vector<SharedField>(batch.size()));
    mixtures_ = batch.queue().allocate(batch.size() * given_fields(batch_.terms) * sizeof(records::Mixture));
  }
  if (batch.terms.cyclone) {
    storms_ = batch.queue().allocate(batch.size() * sizeof(records::Storm));
  }
  if (given_.buffer || storms_) {
    std::vector<double> max_drags;
    max_drags.reserve(batch.size());
    for (const Member& member : batch.members) {
      max_drags.push_back(member.settings.forcing.max_wind_drag);
    }
    max_drags_ = batch.queue().allocate(max_drags.size() * sizeof(double));
    batch.queue().write(max_drags_, narrowed(max_drags, batch.precision));

    const auto& cyclone = batch.members.front().settings.forcing.cyclone;
    const InputSpecs& given = batch.members.front().settings.fields;
    const bool blends = cyclone && cyclone->blend_radii;
    Program program = batch.program("kernels/forcing/weather.cl", lanes_);
    program.macros["AIR_DENSITY_KG_M3"] = fmt::format("((real){})", air_density_kg_m3);
    program.macros["SURFACE_SHARE_OF_GRADIENT_WIND"] =
        fmt::format("((real){})", surface_share_of_gradient_wind);
    program.macros["INFLOW_ANGLE_DEG"] = fmt::format("((real){})", inflow_angle_deg);
    program.define("GIVEN_FIELDS", given_fields(batch.terms))
        .define("STORM_RAINS", cyclone && cyclone->rains)
        .define("BLENDS_WIND", blends && (given[input::wind_u] || given[input::wind_v]))
        .define("BLENDS_PRESSURE", blends && given[input::pressure])
        .define("FITS_WIND_RADII", cyclone && cyclone->profile == CycloneProfile::wind_radii)
        .define("REACHES_MAX_WIND", cyclone && cyclone->profile != CycloneProfile::holland_gradient);
    kernel_ = batch.queue().kernel(program, "make_weather_frame");
  }
}

bool WeatherMaker::varies() const {
  return batch_.terms.cyclone || batch_.members.front().inputs->varies(FieldUse::forcing);
}

// A field from a file has two planes, which take its records in turn.
void WeatherMaker::send_given_fields(double time_s) {
  const auto earlier = sent_;
  std::vector<records::Mixture> mixtures;
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    for (int field = 0; field < given_fields(batch_.terms); ++field) {
      const SharedSource source = batch_.members[slot].inputs->source(given_weather_keys.at(field));
      const auto [before, after, weight_after] = source ? source->blend_at(time_s) : Blend{};
      const int twin = field + given_fields(batch_.terms);
      const bool in_twin = before && twin < given_.count && sent_[twin][slot] == before;
      const int before_plane = in_twin ? twin : field;
      const int after_plane = weight_after == 0 ? before_plane : field + twin - before_plane;
      sent_.at(before_plane)[slot] = before;
      sent_.at(after_plane)[slot] = weight_after == 0 ? before : after;
      mixtures.push_back({static_cast<double>(before_plane), static_cast<double>(after_plane), weight_after});
    }
  }
  for (int plane = 0; plane < given_.count; ++plane) {
    std::vector<SharedField> changed;
    std::ranges::transform(
        sent_[plane], earlier[plane], std::back_inserter(changed),
        [](const SharedField& now, const SharedField& then) { return now == then ? nullptr : now; });
    batch_.write_all(given_, plane, changed);
  }
  batch_.queue().write(mixtures_, narrowed_records(mixtures, batch_.precision));
}

void WeatherMaker::send_storms(double time_s) {
  const auto storms_at = [&batch = batch_](double at_s) {
    std::vector<records::Storm> storms;
    storms.reserve(batch.size());
    for (const Member& member : batch.members) {
      storms.push_back(storm_record(vortex_at(member.settings.forcing, batch.grid, at_s), batch.grid));
    }
    return narrowed_records(storms, batch.precision);
  };
  batch_.queue().write(
      storms_, next_storms_.valid() && time_s == next_time_s_ ? next_storms_.get() : storms_at(time_s));
  // The device waits for each frame, so those of a large batch are begun one ahead.
  if (constexpr std::size_t worth_a_thread = 64; batch_.size() >= worth_a_thread) {
    const double interval_s = batch_.settings().forcing.interval_s;
    next_time_s_ = (std::round(time_s / interval_s) + 1) * interval_s;
    next_storms_ = std::async(std::launch::async, storms_at, next_time_s_);
  }
}

void WeatherMaker::make(double time_s, const Planes& frame) {
  if (given_.buffer) {
    send_given_fields(time_s);
  }
  if (storms_) {
    send_storms(time_s);
  }
  if (given_.buffer || storms_) {
    batch_.launch(kernel_, batch_.lane_range(lanes_),
                  {given_.buffer, given_.count, mixtures_, storms_, max_drags_, frame.buffer});
  }
}

}  // namespace swsim
