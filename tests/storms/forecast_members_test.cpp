// The storms of an ensemble that is drawn from one forecast.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "sim/ensemble/forecast_draws.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/storms/cyclone.hpp"
#include "tests/storms/samples.hpp"

namespace swsim::test {
namespace {

/// A storm of 100 kt goes north for five days. Lead 0 is row 1, six hours into the run.
Settings northward(const Overrides& overrides = {}) {
  return parsed(R"(
grid: {lon: [-70, -60], lat: [15, 45], resolution: 1}
bathymetry: {depth: 1000}
time: {start: 2008-09-10, duration: 5 days}
forcing:
  cyclone:
    track:
      issued: 2008-09-10 06:00
      rows:
        - [0 h, -65.5, 19, 95 kt, 950 hPa, 40 km]
        - [6 h, -65, 20, 100 kt, 945 hPa, 40 km, {r34: 200 km, r64: 70 km, outer_pressure: 1008 hPa, outer_radius: 500 km}]
        - [54 h, -65, 28, 100 kt, null, null]
        - [126 h, -65, 40, 100 kt, null, null]
ensemble: {members: 1000, forecast: {}}
)",
                overrides);
}

const std::string coast = "bathymetry.depth=22.9 - lat";

Track track_of_member(const Settings& settings, int number) {
  return MemberSettings(settings).of(number).forcing.cyclone.value().track;
}

using Measurement = std::function<double(const TrackPoint&)>;

/// Of 300 members.
std::vector<TrackPoint> rows_at_lead(const Settings& settings, std::size_t hours) {
  MemberSettings members(settings);
  std::vector<TrackPoint> rows(300);
  std::ranges::generate(rows, [&, number = 0]() mutable {
    return members.of(number++).forcing.cyclone.value().track.at(1 + hours);
  });
  return rows;
}

double mean_size(const std::vector<TrackPoint>& rows, const Measurement& measure) {
  double sum = 0;
  for (const TrackPoint& row : rows) {
    sum += std::abs(measure(row));
  }
  return sum / static_cast<double>(rows.size());
}

}  // namespace

TEST_CASE("members stray from a forecast by the errors of its basin") {
  const auto [key, factor, wind_factor] =
      GENERATE(table<std::string, double, double>({{"basin=auto", 1, 1}, {"basin=east_pacific", 0.9, 1.1}}));
  const auto rows = rows_at_lead(northward({"ensemble.forecast." + key}), 48);
  CHECK_THAT(mean_size(rows, [](auto& row) { return 60 * (row.centre.y - 28); }),
             WithinRel(factor * 33.6, 0.03));
  CHECK_THAT(mean_size(rows,
                       [](auto& row) {
                         return 60 * (row.centre.x + 65) * std::cos(row.centre.y * radians_per_degree);
                       }),
             WithinRel(factor * 25.0, 0.03));
  CHECK_THAT(mean_size(rows, [](auto& row) { return std::log(mean_gale_radius_m(row) / 200e3); }),
             WithinRel(0.3 * std::sqrt(2 / std::numbers::pi), 0.03));
  CHECK_THAT(mean_size(rows, [](auto& row) { return row.max_wind_m_s / knot_m_s - 100; }),
             WithinRel(wind_factor * 12.7, 0.03));
}

TEST_CASE("errors have unit variance at each lead, and a memory that grows with lead") {
  const auto [first, second] = GENERATE(table<std::size_t, std::size_t>({{1, 1}, {9, 9}, {1, 4}, {2, 8}}));
  constexpr int count = 2000;
  double own = 0;
  double crossed = 0;
  for (int member = 0; member < count; ++member) {
    const UnitErrors errors = draw_forecast_errors(7, member, 11);
    own += errors[wind_error][first] * errors[wind_error][second] / count;
    crossed += errors[wind_error][first] * errors[east_error][second] / count;
  }
  CHECK_THAT(own, WithinAbs(std::exp((std::sqrt(12.0 * first) - std::sqrt(12.0 * second)) / 5), 0.08));
  CHECK_THAT(crossed, WithinAbs(0, 0.08));
}

TEST_CASE("the surge model's own error scales the members' stress and moves their level, from lead 0 on") {
  MemberSettings members(
      northward({"ensemble.forecast.model_error=0.2", "ensemble.forecast.level_error=15cm"}));
  constexpr int count = 200;
  double variance = 0;
  double level_variance_m2 = 0;
  for (int number = 0; number < count; ++number) {
    const Settings member = members.of(number);
    level_variance_m2 += std::pow(member.forcing.cyclone.value().later_rise_m, 2) / count;
    const auto scale = [&](double hours) {
      return vortex_at(member.forcing, Grid(member), hours * 3600).wind_scale;
    };
    REQUIRE(scale(6) == 1);
    variance += std::pow(2 * std::log(scale(12)), 2) / count;
  }
  CHECK_THAT(std::sqrt(variance), WithinRel(0.2, 0.06));
  CHECK_THAT(std::sqrt(level_variance_m2), WithinRel(0.15, 0.06));
}

TEST_CASE("a storm that is already inland decays at a rate of its own") {
  const auto rows = rows_at_lead(northward({"bathymetry.depth=10 - lat"}), 24);
  const double usual_kt = 26.7 + 73.3 * std::exp(-0.095 * 24);
  const auto stronger =
      std::ranges::count_if(rows, [&](auto& row) { return row.max_wind_m_s > usual_kt * knot_m_s; });
  CHECK_THAT(stronger, WithinAbs(150, 30));
  CHECK(mean_size(rows, [&](auto& row) { return row.max_wind_m_s / knot_m_s - usual_kt; }) > 5);
}

TEST_CASE("with no spread, a member is the official forecast") {
  const Settings settings = northward({coast, "ensemble.forecast.spread=0"});
  CHECK(track_of_member(settings, 5) == settings.forcing.cyclone->track);
}

TEST_CASE("a member follows from its number and the seed, and has the official storm up to lead 0") {
  const Settings settings = northward({coast});
  MemberSettings members(settings);
  const Settings other = members.of(8);
  const Settings member = members.of(3);
  const Track& track = member.forcing.cyclone->track;
  CHECK(track == track_of_member(northward({coast, "ensemble.members=4"}), 3));
  CHECK(track != other.forcing.cyclone->track);
  CHECK(track != track_of_member(northward({coast, "ensemble.seed=1"}), 3));
  const auto state = [](const Settings& of, double time_s) {
    const Vortex storm = vortex_at(of.forcing, Grid(of), time_s);
    return std::tuple(storm.centre.x, storm.centre.y, storm.velocity_m_s, storm.max_wind_m_s, storm.radius_m,
                      storm.shape, storm.pressure_drop_pa, storm.quadrants[1][3].log_factor);
  };
  REQUIRE(member.forcing.cyclone->lead_0_s() == 6 * 3600);
  for (const double time_s : {0, 7000, 21600, 21601}) {
    CHECK((state(member, time_s) == state(settings, time_s)) == (time_s <= 21600));
  }
}

TEST_CASE("a member's config holds its own storm, and the forecast that gives the others") {
  const std::string profile = GENERATE("wind_radii", "holland");
  const Settings settings = northward({coast, "forcing.cyclone.profile=" + profile,
                                       "ensemble.vary={forcing.cyclone.wind_factor: {uniform: [0.9, 1.1]}}"});
  const Settings member = MemberSettings(settings).of(GENERATE(1, 2));
  const Settings stored = parsed(MemberConfigs(settings).text_of(member));
  CHECK(member.forcing.cyclone->wind_factor != 1);
  CHECK(stored == member);
  CHECK(track_of_member(stored, 9) == track_of_member(settings, 9));
}

TEST_CASE("a forecast on a plane has its errors in metres, and lands on the plane's coast") {
  const Settings settings =
      plane_with({"forcing.cyclone.track={issued: 2008-09-10, rows: [[0, 0, 0, 50, 950 hPa, 30 km], [24 h, "
                  "480 km, 0, 50, null, null]]}",
                  "bathymetry.depth=250e3 - x", "ensemble={members: 300, forecast: {}}"});
  CHECK_THAT(settings.forcing.cyclone->track.at(12).max_wind_m_s, WithinAbs(50, 0.01));
  CHECK(settings.forcing.cyclone->track.back().max_wind_m_s < 30);
  CHECK_THAT(mean_size(rows_at_lead(settings, 23), [](auto& row) { return row.centre.y; }),
             WithinRel(12.7 * nmi_m, 0.03));
}

TEST_CASE("the basin is told by the storm's place") {
  using enum CycloneBasin;
  const auto [place, basin] = GENERATE(table<Position, CycloneBasin>({{{-94.5, 19}, atlantic},
                                                                      {{-82, 11}, atlantic},
                                                                      {{340, 12}, atlantic},
                                                                      {{-95, 15}, east_pacific},
                                                                      {{-155, 20}, east_pacific},
                                                                      {{130, 20}, west_pacific},
                                                                      {{-170, -15}, southern}}));
  CHECK(basin_at(place) == basin);
}

TEST_CASE("a track that is no forecast has no members to draw") {
  CHECK_THROWS_WITH(northward({track_key("issued=null")}), mentions("ensemble.forecast: needs a forecast"));
}

}  // namespace swsim::test
