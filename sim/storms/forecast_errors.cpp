#include "sim/storms/forecast_errors.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "sim/model/grid.hpp"
#include "sim/storms/cyclone_relations.hpp"
#include "sim/storms/tracks/forecast.hpp"

namespace swsim {
namespace {

constexpr double knot_spacing_s = error_knot_spacing_h * 3600;
constexpr double degree_m = earth_radius_m * radians_per_degree;

/// At leads of 0, 12, 24, 36, 48, 72, 96 and 120 hours.
using ByLead = std::array<double, 8>;
/// For a present wind under 50 kt, up to 95 kt, and above.
using ByStrength = std::array<ByLead, 3>;

// The National Hurricane Center's mean absolute errors in the Atlantic from 2015 to 2019, as P-Surge has
// them.
constexpr ByStrength along_nmi{{{0, 17.8, 26.7, 37.8, 51.1, 69.2, 108.6, 125.0},
                                {0, 12.7, 19.4, 27.5, 37.3, 57.8, 80.2, 108.1},
                                {0, 8.6, 14.6, 23.4, 33.6, 49.3, 70.9, 83.6}}};
constexpr ByStrength across_nmi{{{0, 16.2, 23.1, 29.0, 38.0, 56.9, 93.0, 119.7},
                                 {0, 11.6, 16.8, 21.1, 27.8, 47.5, 68.6, 103.5},
                                 {0, 7.8, 12.7, 17.9, 25.0, 40.5, 60.7, 80.0}}};
constexpr ByStrength wind_kt{{{0, 4.0, 6.2, 8.4, 10.5, 14.3, 18.3, 19.9},
                              {0, 5.8, 8.5, 10.0, 11.3, 13.1, 13.5, 12.6},
                              {0, 7.9, 11.5, 13.3, 12.7, 13.4, 13.5, 13.6}}};
// Standard deviations of logarithms: of the wind radii, and of what else moves the radius of maximum wind.
constexpr ByLead size_deviations{0, 0.22, 0.28, 0.29, 0.30, 0.30, 0.30, 0.30};
constexpr ByLead core_deviations{0, 0.30, 0.37, 0.39, 0.40, 0.40, 0.40, 0.40};

/// The table's last value holds beyond its end.
double at_knot(const ByLead& table, std::size_t knot) {
  const std::size_t column = std::min(knot, 2 + knot / 2);
  if (column + 1 >= table.size()) {
    return table.back();
  }
  return std::lerp(table.at(column), table.at(column + 1), knot > 4 && knot % 2 == 1 ? 0.5 : 0.0);
}

/// Over the Atlantic's, as fitted to the official forecasts of 2014 to 2020.
struct BasinFactors {
  double position = 1;
  double wind = 1;
};

BasinFactors factors_of(CycloneBasin basin) {
  switch (basin) {
    case CycloneBasin::east_pacific:
      return {0.9, 1.1};
    case CycloneBasin::west_pacific:
      return {1.4, 1.2};
    case CycloneBasin::southern:
      return {1.7, 1.4};
    default:
      return {};
  }
}

/// Eastward and northward parts.
using Offset = std::complex<double>;

/// A unit vector, from the knot before to the knot after.
Offset heading_at(const std::vector<TrackPoint>& hourly, std::size_t knot, bool spherical) {
  const auto centre = [&](std::size_t at) {
    return hourly[std::min(at * static_cast<std::size_t>(error_knot_spacing_h), hourly.size() - 1)].centre;
  };
  const Position from = centre(knot > 0 ? knot - 1 : 0);
  const Position to = centre(knot + 1);
  const double narrowing = spherical ? std::cos(centre(knot).y * radians_per_degree) : 1;
  return std::polar(1.0, std::atan2(to.y - from.y, (to.x - from.x) * narrowing));
}

/// By kind: metres, metres a second, and logarithms.
using Departure = std::array<double, error_kind_count>;

/// The errors of position point east and north, and are stretched along the heading. Were they to point along
/// and across it, a turn of the forecast would swing the members round.
std::vector<Departure> departures_at_knots(const std::vector<TrackPoint>& hourly,
                                           const ForecastSpread& spread, const UnitErrors& errors,
                                           bool spherical) {
  const TrackPoint& present = hourly.front();
  const long present_kt = std::lround(one_minute_wind_m_s(present) / knot_m_s);
  const std::size_t strength = (present_kt >= 50 ? 1 : 0) + (present_kt > 95 ? 1 : 0);
  const bool goes_by_place = spread.basin == CycloneBasin::automatic && spherical;
  const BasinFactors basin = factors_of(goes_by_place ? basin_at(present.centre) : spread.basin);
  const double per_mean_error = spread.spread * std::sqrt(std::numbers::pi / 2);  // of a normal distribution
  std::vector<Departure> departures;
  for (std::size_t knot = 0; knot < errors.front().size(); ++knot) {
    const Offset heading = heading_at(hourly, knot, spherical);
    const Offset unit = Offset(errors[east_error][knot], errors[north_error][knot]) * std::conj(heading);
    const Offset shift_m = 1852 * per_mean_error * basin.position * heading *
                           Offset(unit.real() * at_knot(along_nmi.at(strength), knot),
                                  unit.imag() * at_knot(across_nmi.at(strength), knot));
    departures.push_back({shift_m.real(), shift_m.imag(),
                          knot_m_s * per_mean_error * basin.wind * at_knot(wind_kt.at(strength), knot) *
                              errors[wind_error][knot],
                          spread.spread * at_knot(size_deviations, knot) * errors[size_error][knot],
                          spread.spread * at_knot(core_deviations, knot) * errors[core_error][knot]});
  }
  return departures;
}

/// The limits yield to a forecast that is itself beyond them.
void apply_departure(TrackPoint& row, const Departure& departure, bool spherical) {
  const auto limited = [](double value, double forecast, double least, double most) {
    return std::clamp(value, std::min(least, forecast), std::max(most, forecast));
  };
  if (spherical) {
    row.centre.y = limited(row.centre.y + departure[north_error] / degree_m, row.centre.y, -80, 80);
    row.centre.x += departure[east_error] / (degree_m * std::cos(row.centre.y * radians_per_degree));
  } else {
    row.centre = {row.centre.x + departure[east_error], row.centre.y + departure[north_error]};
  }
  const double forecast_m_s = row.max_wind_m_s;
  row.max_wind_m_s =
      limited(forecast_m_s + departure[wind_error], forecast_m_s, tracks::weakest_storm_m_s, 175 * knot_m_s);
  const double core_factor = std::pow(row.max_wind_m_s / forecast_m_s, -1.3) *
                             std::exp(0.6 * departure[size_error] + departure[core_error]);
  row.max_wind_radius_m = limited(row.max_wind_radius_m * core_factor, row.max_wind_radius_m,
                                  tracks::least_core_m, tracks::greatest_core_m);
  const double size_factor = std::exp(departure[size_error]);
  for (QuadrantRadii& radii_m : row.wind_radii_m) {
    for (double& radius_m : radii_m) {
      radius_m = limited(radius_m * size_factor, radius_m, 0, 2e6);
    }
  }
}

}  // namespace

std::size_t error_knot_count(const std::vector<TrackPoint>& forecast) {
  return static_cast<std::size_t>(std::ceil(forecast.back().time_s / knot_spacing_s)) + 1;
}

CycloneBasin basin_at(Position place_deg) {
  const double lon_deg = std::remainder(place_deg.x, 360.0);
  if (place_deg.y < 0) {
    return CycloneBasin::southern;
  }
  if (lon_deg > 30) {
    return CycloneBasin::west_pacific;
  }
  const double isthmus_lat_deg = 22 - 0.75 * (lon_deg + 100);  // a line down Central America
  return lon_deg < -100 || place_deg.y < isthmus_lat_deg ? CycloneBasin::east_pacific
                                                         : CycloneBasin::atlantic;
}

std::vector<TrackPoint> track_with_errors(const CycloneSettings& cyclone, const ForecastSpread& spread,
                                          const UnitErrors& errors, const tracks::LandMask& land,
                                          bool spherical) {
  const auto lead_0 = cyclone.track.begin() + static_cast<std::ptrdiff_t>(cyclone.lead_0_row.value());
  std::vector<TrackPoint> hourly = tracks::forecast_at_sea(cyclone.forecast, land, spherical);
  const std::vector<Departure> knots = departures_at_knots(hourly, spread, errors, spherical);
  std::vector<double> persistence;
  for (TrackPoint& row : hourly) {
    const std::size_t knot =
        std::min(static_cast<std::size_t>(row.time_s / knot_spacing_s), knots.size() - 2);
    const double share = row.time_s / knot_spacing_s - static_cast<double>(knot);
    const auto official = std::ranges::lower_bound(lead_0, cyclone.track.end() - 1,
                                                   lead_0->time_s + row.time_s, {}, &TrackPoint::time_s);
    row.outer_pressure_pa = official->outer_pressure_pa;
    row.outer_radius_m = official->outer_radius_m;
    Departure departure{};
    std::ranges::transform(knots[knot], knots[knot + 1], departure.begin(),
                           [share](double from, double to) { return std::lerp(from, to, share); });
    apply_departure(row, departure, spherical);
    // A storm that turns out stronger than forecast also lasts longer over land.
    persistence.push_back(spread.spread *
                          std::lerp(errors[wind_error][knot], errors[wind_error][knot + 1], share));
  }
  hourly = tracks::with_landfall(std::move(hourly), cyclone.forecast.front(), land, persistence);

  std::vector<TrackPoint> track(cyclone.track.begin(), lead_0 + 1);
  std::transform(hourly.begin() + 1, hourly.end(), std::back_inserter(track), [&](TrackPoint row) {
    row.time_s += lead_0->time_s;
    if (cyclone.profile != CycloneProfile::wind_radii) {
      row.wind_radii_m = {};
    }
    return row;
  });
  return track;
}

}  // namespace swsim
