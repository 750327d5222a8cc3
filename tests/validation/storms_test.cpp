// What hurricanes do to the sea: the wake behind them and the surge ahead.
#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

/// The mean of rows `south` up to `north`, for each column.
std::vector<double> mean_of_rows(const Field& field, const Grid& grid, int south, int north) {
  std::vector<double> mean(grid.nx);
  for (int j = south; j < north; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      mean[i] += field[grid.index(i, j)] / (north - south);
    }
  }
  return mean;
}

/// The mean distance between crests, from 400 km, where the storm had reached full strength, to the storm.
double wake_wavelength_km(const std::vector<double>& height, const Grid& grid) {
  std::vector<double> crests;
  for (int i = 1; grid.x_centre(i) < 2200e3; ++i) {
    if (grid.x_centre(i) > 400e3 && height[i] > std::max(height[i - 1], height[i + 1])) {
      crests.push_back(turning_point(height, i));
    }
  }
  REQUIRE(crests.size() >= 3);
  return slope_of(crests) * grid.dx_m(0) / 1e3;
}

/// Geisler (1970): the baroclinic mode's steady, linear wake under the run's last stress, moving east at U.
/// The interface rises at w, where (U² − c²) w_xx = c² w_yy − f² w + U (div τ)_x − f curl τ. Nothing runs
/// ahead of the storm, so this is a wave equation that can be marched westward from rest.
Field linear_wake_m(const ShippedCase& run, double storm_m_s) {
  const Grid& grid = run.grid;
  const Modes modes = run.modes();
  const double c2 = std::pow(modes.internal.speed_m_s, 2);
  const double f = grid.coriolis_per_s(0);
  const double spacing_m = grid.dy_m();
  const double response = modes.interface_response(modes.internal) / run.settings.layers.density_kg_m3[0];
  const Field tau_x = run.field("tau_x", run.last_record());
  const Field tau_y = run.field("tau_y", run.last_record());
  Field w(grid.cell_count());
  Field height_m(grid.cell_count());
  for (int i = grid.nx - 2; i > 0; --i) {
    for (int j = 0; j < grid.ny; ++j) {
      const auto at = [&](int east, int north) {
        return grid.index(i + east, (j + north + grid.ny) % grid.ny);
      };
      const auto bend = [&](const Field& q, int east, int north) {
        return q[at(east, north)] - 2 * q[at(0, 0)] + q[at(-east, -north)];
      };
      const double twist = (tau_y[at(1, 1)] - tau_y[at(1, -1)] - tau_y[at(-1, 1)] + tau_y[at(-1, -1)]) / 4;
      const double curl = (tau_y[at(1, 0)] - tau_y[at(-1, 0)] - tau_x[at(0, 1)] + tau_x[at(0, -1)]) / 2;
      const double forcing = response * (storm_m_s * (bend(tau_x, 1, 0) + twist) - f * spacing_m * curl);
      const double restoring = c2 * bend(w, 0, 1) - std::pow(f * spacing_m, 2) * w[at(0, 0)];
      w[at(-1, 0)] = 2 * w[at(0, 0)] - w[at(1, 0)] + (restoring + forcing) / (storm_m_s * storm_m_s - c2);
      height_m[at(-1, 0)] = height_m[at(0, 0)] + (w[at(0, 0)] + w[at(-1, 0)]) / 2 * spacing_m / storm_m_s;
    }
  }
  return height_m;
}

/// The RMS current north of an eastward track over that south of it.
double left_over_right(const ShippedCase& run) {
  const Field speed = run.field("speed1", run.last_record());
  const auto track = speed.begin() + static_cast<std::ptrdiff_t>(speed.size() / 2);
  return rms_of({track, speed.end()}) / rms_of({speed.begin(), track});
}

/// The RMS of the fourth differences along both axes, over 16: the amplitude of a wave two cells long.
double grid_noise(const Field& field, const Grid& grid) {
  std::vector<double> noise;
  for (int j = 2; j < grid.ny - 2; ++j) {
    for (int i = 2; i < grid.nx - 2; ++i) {
      for (const std::ptrdiff_t stride : {1, grid.nx}) {
        const double* const at = &field[grid.index(i, j)];
        noise.push_back((at[-2 * stride] - 4 * at[-stride] + 6 * at[0] - 4 * at[stride] + at[2 * stride]) /
                        16);
      }
    }
  }
  std::erase_if(noise, [](double value) { return std::isnan(value); });
  return rms_of(noise);
}

}  // namespace

TEST_CASE("hurricane_wake") {
  const std::string scheme = EITHER_SCHEME;
  const ShippedCase run("hurricane_wake", {scheme});
  const Grid& grid = run.grid;
  const auto& track = run.settings.forcing.cyclone->track;
  const double storm_m_s = (track[1].centre.x - track[0].centre.x) / (track[1].time_s - track[0].time_s);
  const double wave_m_s = run.modes().internal.speed_m_s;
  const double wavelength_km =
      2 * pi * std::sqrt(storm_m_s * storm_m_s - wave_m_s * wave_m_s) / grid.coriolis_per_s(0) / 1e3;

  // That is exact for the mean across the track. On the track, waves that spread sideways shorten it.
  const Field interface_m = run.field("eta2", run.last_record());
  check_relative("hurricane wake: wavelength of the cross-track mean, km", wavelength_km,
                 wake_wavelength_km(mean_of_rows(interface_m, grid, 0, grid.ny), grid), 0.007);
  const auto on_track = [&](const Field& field) {
    return mean_of_rows(field, grid, grid.ny / 2 - 1, grid.ny / 2 + 1);
  };
  check_relative("hurricane wake: wavelength on the track, km",
                 wake_wavelength_km(on_track(linear_wake_m(run, storm_m_s)), grid),
                 wake_wavelength_km(on_track(interface_m), grid), 0.05);

  // The interface rises by a third of the upper layer. Linear theory gives its height only for a weaker
  // storm.
  const ShippedCase weak("hurricane_wake", {"forcing.cyclone.wind_factor=0.3", scheme});
  const auto linear_m = on_track(linear_wake_m(weak, storm_m_s));
  const auto weak_m = on_track(weak.field("eta2", weak.last_record()));
  check_relative("weak storm: wavelength on the track, km", wake_wavelength_km(linear_m, grid),
                 wake_wavelength_km(weak_m, grid), 0.01);
  check_relative("weak storm: highest crest on the track, m", largest_size(linear_m), largest_size(weak_m),
                 0.10);

  const double north = 1 / left_over_right(run);
  check_between("hurricane wake: current, right over left, in the north", north, 1.3, 1.5);
  check_relative("hurricane wake: current, left over right, in the south", north,
                 left_over_right(ShippedCase("hurricane_wake", {"grid.f0=-7e-5", scheme})), 1e-4);
}

TEST_CASE("hurricane_ike with fixed coasts") {
  struct Peak {
    const char* station;
    double height_m;
    double hour;
    double bound;  ///< of the height's relative error
  };
  std::vector<std::string> fixed_coasts{"physics={viscosity: 200, quadratic_drag: 0.0025}",
                                        "bathymetry.min_depth=5 m",
                                        "tracers=",
                                        "mixing.richardson=0",
                                        "output.variables=[eta1_max, eta2]",
                                        "forcing.cyclone.profile=holland_gradient",
                                        "time.scheme=leapfrog"};
  const ShippedCase run("hurricane_ike", fixed_coasts);
  const auto stations = run.series.read_labels("station_name");
  const auto times_s = run.series.read("time");
  const auto surface_m = run.series.read("station_eta1");
  // From a separate NumPy program of the same equations, with walls all round and no smoothing.
  for (const Peak& peak :
       {Peak{"Galveston", 2.2, 78, 0.05}, {"High Island", 3.1, 80, 0.085}, {"Sabine Pass", 3.2, 80, 0.09}}) {
    const std::size_t station = std::ranges::find(stations, peak.station) - stations.begin();
    REQUIRE(station < stations.size());
    std::vector<double> gauge_m;
    for (std::size_t n = station; n < surface_m.size(); n += stations.size()) {
      gauge_m.push_back(surface_m[n]);
    }
    const auto highest = std::ranges::max_element(gauge_m);
    const std::string name = std::string("Ike: peak at ") + peak.station;
    check_relative(name + ", m", peak.height_m, *highest, peak.bound);
    check_between(name + ", hour", times_s[highest - gauge_m.begin()] / 3600, peak.hour - 2, peak.hour + 2);
  }

  auto in_long_steps = fixed_coasts;
  in_long_steps.back() = "time.scheme=split";
  const ShippedCase long_run("hurricane_ike", in_long_steps);
  check_between("Ike, fixed coasts: split against leapfrog, highest water",
                relative_rms(long_run, run, "eta1_max"), 0, 0.015);

  constexpr double landfall_s = 78 * 3600;
  fixed_coasts.insert(fixed_coasts.end(), {"smoothing.strength=0", "time.duration=78 h"});
  const ShippedCase raw("hurricane_ike", fixed_coasts);
  const Field clean_m = run.field("eta2", run.record_nearest(landfall_s));
  const Field noisy_m = raw.field("eta2", raw.last_record());
  check_between("Ike: grid noise of the interface, smoothed over raw",
                grid_noise(clean_m, run.grid) / grid_noise(noisy_m, run.grid), 0, 0.33);
  const auto wake_m = [&](const ShippedCase& of) {
    return of.series.read("eta2_rms").at(std::ranges::lower_bound(times_s, landfall_s - 1) - times_s.begin());
  };
  check_between("Ike: RMS of the interface, smoothed over raw", wake_m(run) / wake_m(raw), 0.96, 1);
  const Field surge_m = raw.field("eta1_max", raw.last_record());
  const Field shift_m = difference(run.field("eta1_max", run.record_nearest(landfall_s)), surge_m);
  check_between("Ike: largest change of the highest surface, over its peak",
                largest_size(shift_m) / largest_size(surge_m), 0, 0.05);
}

TEST_CASE("a storm's budget closes where the shear is at its limit") {
  const ShippedCase run(
      "hurricane_ike", {"grid.resolution=0.2", "layers.upper_thickness=25", "forcing.cyclone.wind_factor=1.3",
                        "physics.interface_drag=1 mm/s", "tracers=", "output.variables=[eta1_max]",
                        "time.scheme=leapfrog", "time.duration=54h"});
  check_between("strong Ike: energy residual over the work done", unexplained_share(run), 0, 0.001);
}

TEST_CASE("hurricane_ike") {
  const ShippedCase run("hurricane_ike");
  check_between("Ike: fastest current, m/s", largest_size(run.series.read("max_speed")), 1.5, 3);
  check_between("Ike: greatest flooded area, km2", largest_size(run.series.read("flooded_area")) / 1e6, 5e3,
                4e4);
  Field cooling_c = run.field("temperature1", run.last_record());
  std::ranges::for_each(cooling_c, [](double& value) { value = 29 - value; });
  check_between("Ike: greatest cooling, C", largest_size(cooling_c), 3, 7);
  check_between("Ike: energy residual over the work done", unexplained_share(run), 0, 0.002);
}

TEST_CASE("hurricane_ike with layers that do not mix") {
  std::vector<std::string> immiscible{"physics.interface_drag=1 mm/s",
                                      "tracers=", "output.variables=[eta1_max, eta2]"};
  const ShippedCase run("hurricane_ike", immiscible);
  immiscible.emplace_back("time.scheme=leapfrog");
  const ShippedCase leapfrog("hurricane_ike", immiscible);
  // Leapfrog rings where the lower layer drains from the shelf's edge, and its highest water keeps that.
  check_between("Ike: split against leapfrog, highest water", relative_rms(run, leapfrog, "eta1_max"), 0,
                0.02);
  check_between("Ike: the same, in under 40 m of water", relative_rms(run, leapfrog, "eta1_max", 40), 0,
                0.015);
  check_between("Ike: split against leapfrog, interface", relative_rms(run, leapfrog, "eta2"), 0, 0.05);
}

}  // namespace swsim::test
