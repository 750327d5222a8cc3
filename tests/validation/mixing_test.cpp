// Tracers, and water that passes between the layers.
#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

/// The summed change of the dye in a turn, over its sum.
double rotation_error(const ShippedCase& run) {
  const Field first = run.field("dye1", 0);
  const Field change = difference(run.field("dye1", run.last_record()), first);
  double error = 0;
  double size = 0;
  for (std::size_t cell = 0; cell < first.size(); ++cell) {
    if (!std::isnan(change[cell])) {
      error += std::abs(change[cell]);
      size += first[cell];
    }
  }
  return error / size;
}

/// For each row, the mean cooling 450 km along the track, over an inertial period from half a day behind the
/// eye.
std::vector<double> cooling_across_track_c(const ShippedCase& run) {
  const Grid& grid = run.grid;
  const auto& track = run.settings.forcing.cyclone->track;
  const int column = static_cast<int>(450e3 / grid.dx_m(0));
  const double begin_s = grid.x_centre(column) / track[1].centre.x * track[1].time_s + 43200;
  const std::size_t first = run.record_nearest(begin_s);
  const std::size_t last = run.record_nearest(begin_s + 2 * pi / grid.coriolis_per_s(0));
  std::vector<double> cooling_c(grid.ny, run.field("temperature1", 0).front());
  for (std::size_t record = first; record < last; ++record) {
    const Field temperature_c = run.field("temperature1", record);
    for (int j = 0; j < grid.ny; ++j) {
      cooling_c[j] -= temperature_c[grid.index(column, j)] / static_cast<double>(last - first);
    }
  }
  return cooling_c;
}

double value_at_y(const std::vector<double>& by_row, const Grid& grid, double y_m) {
  const double row = (y_m - grid.y_centre(0)) / grid.dy_m();
  const auto south = static_cast<std::size_t>(row);
  return std::lerp(by_row[south], by_row[south + 1], row - std::floor(row));
}

}  // namespace

TEST_CASE("rotating_hill") {
  const double fine = rotation_error(ShippedCase("rotating_hill"));
  const double coarse =
      rotation_error(ShippedCase("rotating_hill", {"grid.nx=55", "grid.ny=55", "grid.dx=200 m"}));
  check_between("rotating hill: L1 error after a turn", fine, 0, 0.04);
  check_between("rotating hill: order", std::log2(coarse / fine), 1.8, 2.4);
}

TEST_CASE("mixed_layer") {
  const std::string scheme = EITHER_SCHEME;
  const ShippedCase run("mixed_layer", {scheme});
  const TracerSettings& heat = run.settings.tracers.front();
  const double friction_m_s = std::sqrt(0.2 / 1025);
  const double frequency_f = std::sqrt(heat.buoyancy_m_s2 * heat.lapse_per_m) * run.grid.coriolis_per_s(0);
  const double depth_m = run.field("h1", run.last_record()).front();
  check_relative("Pollard, Rhines and Thompson: depth, m",
                 friction_m_s * std::pow(8 * run.settings.mixing.richardson, 0.25) / std::sqrt(frequency_f),
                 depth_m, 0.007);
  check_relative("the layer's cooling from the first surface, C", heat.lapse_per_m * depth_m / 2,
                 20 - run.field("temperature1", run.last_record()).front(), 1e-3);

  // Kraus and Turner (1967): against a fixed jump, the square of the depth grows by 4 m u*³ t / g′.
  const ShippedCase stirred("mixed_layer",
                            {scheme, "mixing={stirring: 1.25}", "tracers.temperature={initial: 20}",
                             "layers.upper_thickness=10", "forcing.tau_x=0.41", "time.duration=2 days"});
  check_relative("Kraus and Turner: depth, m",
                 std::sqrt(100 + 4 * 1.25 * std::pow(0.02, 3) * stirred.times_s.back() / (9.81 * 2 / 1027)),
                 stirred.field("h1", stirred.last_record()).front(), 0.005);
}

TEST_CASE("stommel_arons") {
  const ShippedCase run("stommel_arons");
  const Grid& grid = run.grid;
  const double rise_m_s = run.parameter("sinking") / std::pow(grid.nx * grid.dx_m(0), 2);
  const double beta = std::get<PlaneSettings>(run.settings.grid).beta_per_m_s;
  const Field transport_m2_s = run.field("hv2", run.last_record());
  std::vector<double> ratios;
  for (int j = 5; j < grid.ny - 5; ++j) {
    for (int i = 13; i < grid.nx - 4; ++i) {
      const double northward = (transport_m2_s[grid.index(i, j)] + transport_m2_s[grid.index(i, j + 1)]) / 2;
      ratios.push_back(northward * beta / (grid.coriolis_per_s(j) * rise_m_s));
    }
  }
  check_relative("Stommel and Arons: interior transport over f w / beta", 1, mean_of(ratios), 0.06);
}

TEST_CASE("overflow") {
  const ShippedCase run("overflow");
  const auto names = run.series.read_labels("section_name");
  const auto late_mean = [&](const std::string& section) {
    std::vector<double> means;
    for (std::size_t day = 13; day <= run.last_record(); ++day) {
      means.push_back(
          run.series.read("section_flux2", {day}).at(std::ranges::find(names, section) - names.begin()));
    }
    return mean_of(means);
  };
  check_between("overflow: growth of its transport in 100 km", late_mean("100 km") / late_mean("sill"), 1.5,
                2.5);
}

TEST_CASE("cold_wake") {
  const ShippedCase eloise("cold_wake");
  const auto cooling_c = cooling_across_track_c(eloise);
  check_between("Eloise: cooling on the track, C", value_at_y(cooling_c, eloise.grid, 0), 1.6, 2.3);
  check_between("Eloise: km to the right of the greatest cooling",
                -(eloise.grid.y_centre(0) + crest_of(cooling_c) * eloise.grid.dy_m()) / 1e3, 50, 85);
  check_between("Eloise: greatest cooling, C", largest_size(cooling_c), 2.5, 4);
  check_between("Eloise: coldest water anywhere, the open sides' zones included, C",
                std::ranges::min(eloise.snapshots.read("temperature1")), 25, 29);
}

TEST_CASE("pacific_wind_burst") {
  const ShippedCase run("pacific_wind_burst", {"parameters.tau0=0.002"});  // a weak wave is linear
  const Grid& grid = run.grid;
  const auto trough_m = [&](double day) {
    auto equator = row_of(run.field("eta2", run.record_nearest(day * 86400)), grid, grid.ny / 2);
    std::ranges::for_each(equator, [](double& height_m) { height_m = std::fmin(height_m, 0); });
    return crest_of(equator) * grid.dx_m(grid.ny / 2);
  };
  check_relative("Pacific: speed of the Kelvin wave, m/s", std::sqrt(9.81 * 5 / 1028 * 150),
                 (trough_m(45) - trough_m(25)) / (20 * 86400), 0.02);
}

}  // namespace swsim::test
