// Flows that rotation holds in balance: how they arise, last and break down.
#include <complex>

#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

/// The first row's mean over the second half of the run, tapered so that no part-period of a wave is left in.
std::vector<double> settled_row(const ShippedCase& run, const std::string& variable) {
  const std::size_t count = run.last_record() / 2;
  std::vector<double> mean(run.grid.nx);
  for (std::size_t n = 0; n < count; ++n) {
    const double weight = 2 * std::pow(std::sin(pi * n / count), 2) / count;
    const Field values = run.field(variable, run.last_record() - n);
    for (int i = 0; i < run.grid.nx; ++i) {
      mean[i] += weight * values[i];
    }
  }
  return mean;
}

/// The surface's departure from its first record, as an RMS over the cells and the later records.
double surface_drift_m(const ShippedCase& run) {
  const Field start = run.field("eta1", 0);
  std::vector<double> drifts;
  for (std::size_t record = 1; record <= run.last_record(); ++record) {
    drifts.push_back(rms_of(difference(run.field("eta1", record), start)));
  }
  return rms_of(drifts);
}

/// The linear rate of rise of the interface at `offshore_m` from the coast that the wind drives water from.
/// Each mode takes its share of the stress, and decays from both coasts over its own deformation radius.
double upwelling_m_s(const ShippedCase& run, double stress_n_m2, double offshore_m) {
  const Modes modes = run.modes();
  const double half_width_m = run.grid.nx * run.grid.dx_m(0) / 2;
  const auto rise_m_s = [&](const Mode& mode) {
    const double radius_m = mode.speed_m_s / run.grid.coriolis_per_s(0);
    const double shape =
        std::sinh((half_width_m - offshore_m) / radius_m) / std::cosh(half_width_m / radius_m);
    return -modes.interface_response(mode) * shape * stress_n_m2 /
           (run.settings.layers.density_kg_m3[0] * mode.speed_m_s);
  };
  return rise_m_s(modes.surface) + rise_m_s(modes.internal);
}

}  // namespace

TEST_CASE("geostrophic_adjustment") {
  const ShippedCase run("geostrophic_adjustment", {EITHER_SCHEME});
  const double half_step_m = run.parameter("a");
  const double f = run.grid.coriolis_per_s(0);
  const double radius_m = run.modes().internal.speed_m_s / f;
  const int middle = run.grid.nx / 2;
  const auto from_step_m = [&](int i) { return run.grid.x_centre(i) - run.grid.x_face(middle); };

  const auto interface_m = settled_row(run, "eta2");
  std::vector<double> errors;
  for (int i = 0; i < run.grid.nx; ++i) {
    const double s = from_step_m(i);
    errors.push_back(interface_m[i] / half_step_m - std::copysign(1 - std::exp(-std::abs(s) / radius_m), s));
  }
  check_between("adjustment: largest error of the interface, % of a", 100 * largest_size(errors), 0, 0.45);

  const double shear_m_s = settled_row(run, "v2")[middle] - settled_row(run, "v1")[middle];
  const double slope = half_step_m / radius_m * std::exp(-from_step_m(middle) / radius_m);
  check_relative("adjustment: shear of the jet, mm/s", 1e3 * reduced_gravity_m_s2(run.settings) * slope / f,
                 1e3 * shear_m_s, 0.01);
}

TEST_CASE("zonal_flow") {
  const double coarse_m = surface_drift_m(ShippedCase("zonal_flow"));
  const double medium_m = surface_drift_m(ShippedCase("zonal_flow", {"grid.resolution=1.875"}));
  const double fine_m = surface_drift_m(ShippedCase("zonal_flow", {"grid.resolution=0.9375"}));
  check_between("zonal flow: error of the surface at 3.75 degrees, m", coarse_m, 0, 1.5);
  check_relative("zonal flow: order, 3.75 to 1.875 degrees", 2, std::log2(coarse_m / medium_m), 0.006);
  check_relative("zonal flow: order, 1.875 to 0.9375 degrees", 2, std::log2(medium_m / fine_m), 0.002);
}

TEST_CASE("baroclinic_instability") {
  const ShippedCase run("baroclinic_instability", {EITHER_SCHEME});
  const Grid& grid = run.grid;
  const double k = 2 * pi / (grid.nx * grid.dx_m(0));
  const double total_squared = k * k + std::pow(pi / (grid.ny * grid.dy_m()), 2);
  const double coupling = 2 * std::pow(grid.coriolis_per_s(0), 2) /
                          (reduced_gravity_m_s2(run.settings) * run.settings.layers.upper_thickness_m);
  const double growth_per_s =
      k * run.parameter("U") * std::sqrt((coupling - total_squared) / (coupling + total_squared));

  // The seed is half a growing wave and half a decaying one, which is under 1% of it after 2.5 e-foldings.
  std::vector<double> log_amplitudes;
  for (auto record = run.record_nearest(2.5 / growth_per_s); record <= run.last_record(); ++record) {
    const auto interface_m = row_of(run.field("eta2", record), grid, grid.ny / 2);
    std::complex<double> wave;
    for (int i = 0; i < grid.nx; ++i) {
      wave += interface_m[i] * std::polar(1.0, k * grid.x_centre(i));
    }
    log_amplitudes.push_back(std::log(std::abs(wave)));
  }
  check_relative("baroclinic instability: growth rate, 1/day", growth_per_s * 86400,
                 slope_of(log_amplitudes) / run.times_s[1] * 86400, 0.05);
}

TEST_CASE("coastal_upwelling") {
  const ShippedCase run("coastal_upwelling", {"output.variables=[eta2, h1, tau_y]", EITHER_SCHEME});
  const std::size_t coast = run.grid.nx - 1;
  const double stress_n_m2 = -run.field("tau_y", run.last_record())[coast];
  const std::size_t early = run.record_nearest(86400);
  const double blown_s = run.times_s[early] - run.settings.forcing.ramp_s / 2;
  for (const int cells : {0, 10}) {
    const double offshore_m = (cells + 0.5) * run.grid.dx_m(0);
    check_relative(
        "upwelling: rise after a day, " + std::string(cells == 0 ? "at the coast" : "a radius out") + ", m",
        upwelling_m_s(run, stress_n_m2, offshore_m) * blown_s, run.field("eta2", early)[coast - cells],
        cells == 0 ? 0.027 : 0.011);
  }

  check_relative("upwelling: final upper layer at the coast, m", run.settings.layers.min_thickness_m,
                 run.field("h1", run.last_record())[coast], 1e-4);
  const auto upper_m3 = run.series.read("volume1");
  check_relative("upwelling: entrained volume against the layer's gain, km3",
                 (upper_m3.back() - upper_m3.front()) / 1e9, run.series.read("entrained_volume").back() / 1e9,
                 1e-4);
  check_between("upwelling: drift of the total volume", largest_size(run.series.read("volume_drift")), 0,
                1e-8);
}

}  // namespace swsim::test
