#include "sim/model/tides.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/constituents.hpp"
#include "sim/model/layers.hpp"

namespace swsim {

double surface_gravity_m_s2(const Settings& settings) {
  return wave_gravity_m_s2(settings) * (1 - (settings.tides ? settings.tides->self_attraction : 0));
}

Field equilibrium_row_factors(const Grid& grid) {
  Field factors(static_cast<std::size_t>(potential_species) * grid.ny);
  for (int j = 0; j < grid.ny; ++j) {
    const double lat_rad = grid.y_centre(j) * radians_per_degree;
    factors[j] = 0.5 - 1.5 * std::pow(std::sin(lat_rad), 2);
    factors[grid.ny + j] = std::sin(2 * lat_rad);
    factors[2 * grid.ny + j] = std::pow(std::cos(lat_rad), 2);
  }
  return factors;
}

namespace {

double ramp_at(const Settings& settings, double time_s) {
  const double ramp_s = settings.tides.value().ramp_s;
  return ramp_s > 0 ? std::min((time_ramped_s(settings) + time_s) / ramp_s, 1.0) : 1;
}

}  // namespace

Field equilibrium_column_factors_m(const Settings& settings, const Grid& grid, double time_s) {
  std::array<std::complex<double>, potential_species> at_greenwich_m{};
  for (const std::string& name : settings.tides.value().constituents) {
    if (const Constituent& constituent = constituent_named(name); constituent.equilibrium_m > 0) {
      at_greenwich_m.at(constituent.species()) += ramp_at(settings, time_s) * constituent.love_factor *
                                                  constituent.equilibrium_m *
                                                  constituent.phasor(settings.time.start, time_s);
    }
  }
  Field factors_m;
  for (int species = 0; species < potential_species; ++species) {
    for (int i = 0; i < grid.nx; ++i) {
      const double lon_rad = grid.x_centre(i) * radians_per_degree;
      factors_m.push_back(std::real(at_greenwich_m.at(species) * std::polar(1.0, species * lon_rad)));
    }
  }
  return factors_m;
}

Field boundary_tide_weights(const Settings& settings, double time_s) {
  Field weights;
  for (const std::string& name : settings.tides.value().constituents) {
    const std::complex<double> phasor =
        ramp_at(settings, time_s) * constituent_named(name).phasor(settings.time.start, time_s);
    weights.insert(weights.end(), {phasor.real(), -phasor.imag()});
  }
  return weights;
}

}  // namespace swsim
