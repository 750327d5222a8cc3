// Free and forced waves: their speeds, widths and lengths.
#include <complex>

#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

/// Of the crest that runs along row `j`, fitted over all records.
double crest_speed_m_s(const ShippedCase& run, const std::string& variable, int j) {
  std::vector<double> columns;
  for (std::size_t record = 0; record <= run.last_record(); ++record) {
    columns.push_back(crest_of(row_of(run.field(variable, record), run.grid, j)));
  }
  return slope_of(columns) * run.grid.dx_m(j) / run.times_s[1];
}

/// The logarithm of the crest's final height in row `near` over that in row `far`.
double e_foldings(const ShippedCase& run, const std::string& variable, int near, int far) {
  const Field height = run.field(variable, run.last_record());
  return std::log(largest_size(row_of(height, run.grid, near)) / largest_size(row_of(height, run.grid, far)));
}

void check_coastal_wave(const ShippedCase& run, const std::string& name, const std::string& variable,
                        const Mode& mode, double speed_bound, double width_bound) {
  constexpr int seaward_row = 10;
  check_relative(name + ": speed, m/s", mode.speed_m_s, crest_speed_m_s(run, variable, 0), speed_bound);
  check_relative(name + ": trapping width, km", mode.speed_m_s / run.grid.coriolis_per_s(0) / 1e3,
                 seaward_row * run.grid.dy_m() / e_foldings(run, variable, 0, seaward_row) / 1e3,
                 width_bound);
}

/// The baroclinic mode's complex amplitude on the interface along the first row, over the last `period_s`.
std::vector<std::complex<double>> internal_harmonic(const ShippedCase& run, double period_s) {
  const double surface_share = run.modes().surface.interface_over_surface;
  std::vector<std::complex<double>> harmonic(run.grid.nx);
  for (auto record = run.record_nearest(run.times_s.back() - period_s) + 1; record <= run.last_record();
       ++record) {
    const Field eta1 = run.field("eta1", record);
    const Field eta2 = run.field("eta2", record);
    for (int i = 0; i < run.grid.nx; ++i) {
      harmonic[i] +=
          (eta2[i] - surface_share * eta1[i]) * std::polar(1.0, 2 * pi * run.times_s[record] / period_s);
    }
  }
  return harmonic;
}

}  // namespace

TEST_CASE("kelvin_surface") {
  const ShippedCase run("kelvin_surface");
  check_coastal_wave(run, "barotropic Kelvin wave", "eta1", run.modes().surface, 0.0005, 0.001);
}

TEST_CASE("kelvin_internal") {
  const ShippedCase run("kelvin_internal", {EITHER_SCHEME});
  check_coastal_wave(run, "baroclinic Kelvin wave", "eta2", run.modes().internal, 0.0045, 0.0035);
}

TEST_CASE("kelvin_equatorial") {
  const ShippedCase run("kelvin_equatorial", {EITHER_SCHEME});
  const double speed_m_s = run.modes().internal.speed_m_s;
  const int near = run.grid.ny / 2;
  const int far = near + 8;
  check_relative("equatorial Kelvin wave: speed, m/s", speed_m_s, crest_speed_m_s(run, "eta2", near), 0.007);

  const double beta = 2 * earth_rotation_per_s / earth_radius_m;
  const auto y_m = [&](int j) { return run.grid.y_centre(j) * radians_per_degree * earth_radius_m; };
  const double width_m =
      std::sqrt((y_m(far) * y_m(far) - y_m(near) * y_m(near)) / e_foldings(run, "eta2", near, far));
  check_relative("equatorial Kelvin wave: trapping width, km", std::sqrt(2 * speed_m_s / beta) / 1e3,
                 width_m / 1e3, 0.007);
}

TEST_CASE("internal_tide") {
  const ShippedCase run("internal_tide", {EITHER_SCHEME});
  const double omega = run.parameter("omega");
  const double f = run.grid.coriolis_per_s(0);
  const double wavelength_m = 2 * pi * run.modes().internal.speed_m_s / std::sqrt(omega * omega - f * f);
  const auto harmonic = internal_harmonic(run, 2 * pi / omega);

  // From 80 to 360 km off the crest the bed is flat. The phase must grow away from the ridge on both sides.
  for (const int outward : {-1, 1}) {
    std::vector<double> phases{0};
    for (int cells = 20; cells < 90; ++cells) {
      const int i = run.grid.nx / 2 + outward * cells;
      phases.push_back(phases.back() + std::arg(harmonic[i + outward] / harmonic[i]));
    }
    check_relative(
        std::string("internal tide: wavelength to the ") + (outward > 0 ? "east" : "west") + ", km",
        wavelength_m / 1e3, 2 * pi * run.grid.dx_m(0) / slope_of(phases) / 1e3, 0.0045);
  }
}

}  // namespace swsim::test
