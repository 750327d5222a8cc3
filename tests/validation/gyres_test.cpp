// The circulation that steady winds drive in a closed basin.
#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

/// The northward transport, in m³/s, between the western wall and each cell's eastern face, across the south
/// faces of row `j`. It is positive in a clockwise gyre.
std::vector<double> streamfunction_m3_s(const Field& transport_m2_s, const Grid& grid, int j) {
  auto along = row_of(transport_m2_s, grid, j);
  std::ranges::transform(along, along.begin(), [&](double face) { return face * grid.dx_south_m(j); });
  std::partial_sum(along.begin(), along.end(), along.begin());
  return along;
}

/// Stommel (1948): the solution of (r/D) ∇²ψ + β ψ_x = curl τ / ρ that is 0 on the walls, midway up the
/// basin.
double stommel_m3_s(const ShippedCase& run, double x_m) {
  const double beta = std::get<PlaneSettings>(run.settings.grid).beta_per_m_s;
  const double decay_per_s = run.settings.fields.constant("physics.linear_drag").value() / run.depth_m();
  const double width_m = run.grid.nx * run.grid.dx_m(0);
  const double l = pi / (run.grid.ny * run.grid.dy_m());
  const double half_sum = -beta / (2 * decay_per_s);
  const double slow = half_sum + std::hypot(half_sum, l);
  const double fast = half_sum - std::hypot(half_sum, l);
  const double slow_share =
      (1 - std::exp(fast * width_m)) / (std::exp(slow * width_m) - std::exp(fast * width_m));
  return run.parameter("tau0") / (run.settings.layers.density_kg_m3[0] * decay_per_s * l) *
         (1 - slow_share * std::exp(slow * x_m) - (1 - slow_share) * std::exp(fast * x_m));
}

/// The cells between whole degrees of longitude and latitude.
struct Box {
  Box(const Grid& grid, double west_deg, double east_deg, double south_deg, double north_deg)
      : west(std::lround((west_deg - grid.origin.x) / grid.spacing.x)),
        east(std::lround((east_deg - grid.origin.x) / grid.spacing.x)),
        south(std::lround((south_deg - grid.origin.y) / grid.spacing.y)),
        north(std::lround((north_deg - grid.origin.y) / grid.spacing.y)) {}

  template <typename Value>
  double mean(const Grid& grid, Value value) const {
    double sum = 0;
    double area_m2 = 0;
    for (int j = south; j < north; ++j) {
      for (int i = west; i < east; ++i) {
        sum += value(i, j) * grid.area_m2(j);
        area_m2 += grid.area_m2(j);
      }
    }
    return sum / area_m2;
  }

  int west, east, south, north;
};

double curl_at(const Grid& grid, const Field& eastward, const Field& northward, int i, int j) {
  const auto along = [&](int row) { return eastward[grid.index(i, row)] * grid.dx_m(row); };
  const double across = (northward[grid.index(i + 1, j)] - northward[grid.index(i - 1, j)]) * grid.dy_m();
  return (across - along(j + 1) + along(j - 1)) / (2 * grid.area_m2(j));
}

/// Until Rossby waves arrive, the interface rises at H₂/D of the Ekman pumping, curl(τ / ρf).
double pumped_rise_m(const ShippedCase& run, const Box& box, std::size_t last_record) {
  const Grid& grid = run.grid;
  const Field depth_m = run.snapshots.read("depth");
  const auto& layers = run.settings.layers;
  double rise_m = 0;
  for (std::size_t record = 1; record <= last_record; ++record) {  // the first has no wind yet
    std::array drift{run.field("tau_x", record), run.field("tau_y", record)};
    for (Field& part : drift) {
      for (std::size_t n = 0; n < part.size(); ++n) {
        part[n] /= layers.density_kg_m3[0] * grid.coriolis_per_s(static_cast<int>(n / grid.nx));
      }
    }
    rise_m += (record == last_record ? 0.5 : 1) * run.times_s[1] * box.mean(grid, [&](int i, int j) {
      return curl_at(grid, drift[0], drift[1], i, j) *
             (1 - layers.upper_thickness_m / depth_m[grid.index(i, j)]);
    });
  }
  return rise_m;
}

/// `vorticity_per_s` is the least and the most that the upper layer's mean may be on the last day.
void check_gyre(const ShippedCase& run, const std::string& name, const Box& box, double rise_bound,
                std::array<double, 2> vorticity_per_s) {
  const Grid& grid = run.grid;
  const std::size_t early = run.record_nearest(90 * 86400);
  const Field interface_m = run.field("eta2", early);
  check_relative(name + ": interface after 90 days, m", pumped_rise_m(run, box, early),
                 box.mean(grid, [&](int i, int j) { return interface_m[grid.index(i, j)]; }), rise_bound);

  const Field u = run.field("u1", run.last_record());
  const Field v = run.field("v1", run.last_record());
  const double vorticity = box.mean(grid, [&](int i, int j) { return curl_at(grid, u, v, i, j); });
  check_between(name + ": vorticity, 1e-9/s", vorticity * 1e9, vorticity_per_s[0] * 1e9,
                vorticity_per_s[1] * 1e9);
}

}  // namespace

TEST_CASE("stommel_gyre") {
  const ShippedCase run("stommel_gyre", {EITHER_SCHEME});
  const auto measured = streamfunction_m3_s(run.field("hv1", run.last_record()), run.grid, run.grid.ny / 2);
  std::vector<double> expected(run.grid.nx);
  for (int i = 0; i < run.grid.nx; ++i) {
    expected[i] = stommel_m3_s(run, run.grid.x_face(i + 1));
  }
  check_relative("Stommel gyre: peak transport, Sv", std::ranges::max(expected) / 1e6,
                 std::ranges::max(measured) / 1e6, 0.002);
  check_between("Stommel gyre: largest error across the basin, % of peak",
                100 * largest_size(difference(measured, expected)) / largest_size(expected), 0, 0.5);
}

TEST_CASE("double_gyre") {
  const ShippedCase split("double_gyre", {"time.duration=120 days"});
  const ShippedCase leapfrog("double_gyre", {"time.duration=120 days", "time.scheme=leapfrog"});
  for (const std::string variable : {"eta1", "eta2", "speed1"}) {
    check_between("gyre: split against leapfrog, " + variable, relative_rms(split, leapfrog, variable), 0,
                  0.005);
  }
  check_between("gyre: energy residual over the work done, split", unexplained_share(split), 0, 0.001);
  check_between("gyre: energy residual over the work done, leapfrog", unexplained_share(leapfrog), 0, 0.0001);
}

TEST_CASE("north_atlantic") {
  // The first year, on a grid that is coarse enough for a test.
  const ShippedCase run(
      "north_atlantic",
      {"grid.resolution=1", "physics={viscosity: 1.5e4, quadratic_drag: 0.0025}", "boundaries.sponge_width=4",
       "time.duration=360 days", "output.every=10 days", "output.means=", EITHER_SCHEME});
  const Grid& grid = run.grid;
  check_gyre(run, "subtropical gyre", Box(grid, -60, -30, 18, 35), 0.08, {-13e-9, -9e-9});
  check_gyre(run, "subpolar gyre", Box(grid, -48, -25, 50, 58), 0.25, {3e-9, 4.6e-9});

  const Box section(grid, -82, -8, 30, 31);
  const auto upper_m3_s = streamfunction_m3_s(run.field("hv1", run.last_record()), grid, section.south);
  const auto lower_m3_s = streamfunction_m3_s(run.field("hv2", run.last_record()), grid, section.south);
  const int offshore = Box(grid, -70, -8, 30, 31).west - 1;
  check_between("30N: northward transport west of 70W, Sv",
                (upper_m3_s[offshore] + lower_m3_s[offshore]) / 1e6, 3.3, 4.9);
  const auto northward_m_s = row_of(run.field("v1", run.last_record()), grid, section.south);
  const auto fastest = std::ranges::max_element(northward_m_s, {}, [](double v) { return std::fmax(v, 0); });
  check_between("30N: longitude of the fastest northward flow",
                grid.x_centre(fastest - northward_m_s.begin()), -81, -78);
  check_between("30N: its speed over the fastest flow east of 70W",
                *fastest / largest_size({northward_m_s.begin() + offshore + 1, northward_m_s.end()}), 2.5,
                3.7);
}

}  // namespace swsim::test
