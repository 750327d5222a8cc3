#include "sim/model/constituents.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

/// An angle that grows steadily from its value at J2000, which is noon on 1 January 2000.
struct MeanAngle {
  double at_j2000_deg;
  double deg_per_century;

  double rad_at(double centuries) const {
    return std::fmod(at_j2000_deg + deg_per_century * centuries, 360) * radians_per_degree;
  }
};

constexpr double hours_per_century = 36525 * 24;
constexpr Date j2000{std::chrono::seconds{946728000}};

constexpr MeanAngle lunar_perigee{83.3532465, 4069.0137287};
constexpr MeanAngle lunar_node{125.0445479, -1934.1362891};
/// In the order of Constituent::multiples.
constexpr std::array<MeanAngle, 4> fundamental_angles{
    {{0, 15 * hours_per_century}, {218.3164477, 481267.88123421}, {280.46646, 36000.76983}, lunar_perigee}};

/// Where the Moon's orbit crosses the equator, in Schureman's symbols.
struct LunarOrbit {
  double inclination_rad;  ///< I, to the equator
  double nu_rad;           ///< the crossing's right ascension
  double xi_rad;           ///< the crossing's longitude in the orbit
};

LunarOrbit lunar_orbit(double centuries) {
  constexpr double obliquity = 23.452 * radians_per_degree;
  constexpr double tilt = 5.145 * radians_per_degree;  // of the orbit to the ecliptic
  const double node = lunar_node.rad_at(centuries);
  const double inclination =
      std::acos(std::cos(obliquity) * std::cos(tilt) - std::sin(obliquity) * std::sin(tilt) * std::cos(node));
  const double nu = std::asin(std::sin(tilt) * std::sin(node) / std::sin(inclination));
  const double crossing_to_node =
      std::atan2(std::sin(obliquity) * std::sin(node) / std::sin(inclination),
                 std::cos(node) * std::cos(nu) + std::sin(node) * std::sin(nu) * std::cos(obliquity));
  return {inclination, nu, node - crossing_to_node};
}

/// f exp(i u). Each divisor is the mean of its numerator over a turn of the node.
std::complex<double> nodal_modulation(NodalGroup group, double centuries) {
  const auto [inclination, nu, xi] = lunar_orbit(centuries);
  const double sine = std::sin(inclination);
  const double half_cosine_squared = std::pow(std::cos(inclination / 2), 2);
  const std::complex<double> of_m2 = std::polar(std::pow(half_cosine_squared, 2) / 0.9154, 2 * (xi - nu));
  using enum NodalGroup;
  switch (group) {
    case mm:
      return (2.0 / 3 - sine * sine) / 0.5021;
    case mf:
      return std::polar(sine * sine / 0.1578, -2 * xi);
    case o1:
      return std::polar(sine * half_cosine_squared / 0.38, 2 * xi - nu);
    case j1:
      return std::polar(std::sin(2 * inclination) / 0.7214, -nu);
    case oo1:
      return std::polar(sine * (1 - half_cosine_squared) / 0.0164, -2 * xi - nu);
    case m2:
      return of_m2;
    case l2:
      return of_m2 * (1.0 - std::polar(6 * std::pow(std::tan(inclination / 2), 2),
                                       2 * (lunar_perigee.rad_at(centuries) - xi)));
    // K1 and K2 are each a lunar part and a steady solar one.
    case k1:
      return std::polar(0.9468 * std::sin(2 * inclination), -nu) + 0.3170;
    case k2:
      return std::polar(4.3640 * sine * sine, -2 * nu) + 0.3174;
    case solar:
      break;
  }
  return 1;
}

}  // namespace

double Constituent::speed_deg_per_hour() const {
  double deg_per_century = 0;
  for (std::size_t k = 0; k < multiples.size(); ++k) {
    deg_per_century += multiples[k] * fundamental_angles[k].deg_per_century;
  }
  return deg_per_century / hours_per_century;
}

std::complex<double> Constituent::phasor(Date start, double time_s) const {
  const double centuries =
      (std::chrono::duration<double>(start - j2000).count() + time_s) / 3600 / hours_per_century;
  double argument_rad = offset_deg * radians_per_degree;
  for (std::size_t k = 0; k < multiples.size(); ++k) {
    argument_rad += multiples[k] * fundamental_angles[k].rad_at(centuries);
  }
  return std::pow(nodal_modulation(nodal_group, centuries), nodal_power) * std::polar(1.0, argument_rad);
}

std::span<const Constituent> known_constituents() {
  using enum NodalGroup;
  // Near K1 the Earth's fluid core resonates, so the diurnal Love factors differ.
  static constexpr auto table = std::to_array<Constituent>({
      {"M2", {2, -2, 2, 0}, 0, m2, 1, 0.242334, 0.693},
      {"S2", {2, 0, 0, 0}, 0, solar, 1, 0.112841, 0.693},
      {"N2", {2, -3, 2, 1}, 0, m2, 1, 0.046398, 0.693},
      {"K2", {2, 0, 2, 0}, 0, k2, 1, 0.030704, 0.693},
      {"2N2", {2, -4, 2, 2}, 0, m2, 1, 0.006141, 0.693},
      {"Mu2", {2, -4, 4, 0}, 0, m2, 1, 0.007408, 0.693},
      {"Nu2", {2, -3, 4, -1}, 0, m2, 1, 0.008811, 0.693},
      {"L2", {2, -1, 2, -1}, 180, l2, 1, 0.006850, 0.693},
      // Its offset is the Sun's perigee, which moves under 2 degrees in a century.
      {"T2", {2, 0, -1, 0}, 283, solar, 1, 0.006608, 0.693},
      {"K1", {1, 0, 1, 0}, -90, k1, 1, 0.141565, 0.736},
      {"O1", {1, -2, 1, 0}, 90, o1, 1, 0.100514, 0.695},
      {"P1", {1, 0, -1, 0}, 90, solar, 1, 0.046843, 0.706},
      {"Q1", {1, -3, 1, 1}, 90, o1, 1, 0.019256, 0.695},
      {"J1", {1, 1, 1, -1}, -90, j1, 1, 0.007915, 0.693},
      {"OO1", {1, 2, 1, 0}, -90, oo1, 1, 0.004338, 0.693},
      {"M4", {4, -4, 4, 0}, 0, m2, 2, 0, 0},
      {"MS4", {4, -2, 2, 0}, 0, m2, 1, 0, 0},
      {"MN4", {4, -5, 4, 1}, 0, m2, 2, 0, 0},
      {"S4", {4, 0, 0, 0}, 0, solar, 1, 0, 0},
      {"M6", {6, -6, 6, 0}, 0, m2, 3, 0, 0},
      {"Mf", {0, 2, 0, 0}, 0, mf, 1, 0.041742, 0.693},
      {"Mm", {0, 1, 0, -1}, 0, mm, 1, 0.022026, 0.693},
      {"Ssa", {0, 0, 2, 0}, 0, solar, 1, 0.019446, 0.693},
      // The seasons make the annual tide, and gravity next to none of it.
      {"Sa", {0, 0, 1, 0}, 0, solar, 1, 0, 0},
  });
  return table;
}

const Constituent& constituent_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Constituent& constituent : known_constituents()) {
    if (lower_case(constituent.name) == lower_case(name)) {
      return constituent;
    }
    names.push_back(constituent.name);
  }
  throw InputError("{} is not a known tidal constituent. Choose from {}", excerpt(name),
                   fmt::join(names, ", "));
}

}  // namespace swsim
