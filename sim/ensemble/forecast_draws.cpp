#include "sim/ensemble/forecast_draws.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/ensemble/member_files.hpp"
#include "sim/ensemble/random.hpp"

namespace swsim {
namespace {

double halton_point(int index, int base) {
  return index == 0 ? 0 : (index % base + halton_point(index / base, base)) / base;
}

double normal_quantile(double chance) {
  double low = -6;
  double high = 6;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (std::erfc(-middle / std::numbers::sqrt2) / 2 < chance ? low : high) = middle;
  }
  return low;
}

/// From the member's point of an even sequence, with a shift that the seed gives all members.
double even_normal(std::uint64_t seed, const std::string& stream, double point) {
  return normal_quantile(std::fmod(point + RandomStream(seed, stream, 0).uniform(), 1));
}

/// Turns the independent draw at knot `to` into one that is correlated with the value at `from`.
void follow_knot(std::vector<double>& chain, std::size_t from, std::size_t to) {
  const auto root_of_lead = [](std::size_t knot) {
    return std::sqrt(error_knot_spacing_h * static_cast<double>(knot));
  };
  const double correlation = std::exp(-std::abs(root_of_lead(to) - root_of_lead(from)) / 5);
  chain[to] = correlation * chain[from] + std::sqrt(1 - correlation * correlation) * chain[to];
}

}  // namespace

// At 48 hours the members are Halton points, which cover the errors more evenly than chance would, however
// many there are.
UnitErrors draw_forecast_errors(std::uint64_t seed, int member, std::size_t knots) {
  constexpr std::array<int, error_kind_count> bases{2, 3, 5, 7, 11};
  const std::size_t pivot = std::min(static_cast<std::size_t>(48 / error_knot_spacing_h), knots - 1);
  UnitErrors errors;
  for (std::size_t kind = 0; kind < errors.size(); ++kind) {
    std::vector<double>& chain = errors.at(kind);
    chain = RandomStream(seed, fmt::format("forecast chain {}", kind), member).normals(knots);
    chain[pivot] =
        even_normal(seed, fmt::format("forecast shift {}", kind), halton_point(member, bases.at(kind)));
    for (std::size_t knot = pivot + 1; knot < knots; ++knot) {
      follow_knot(chain, knot - 1, knot);
    }
    for (std::size_t knot = pivot; knot > 0; --knot) {
      follow_knot(chain, knot, knot - 1);
    }
  }
  return errors;
}

// Halton's next bases would leave a few members all on one side. Multiples of an irrational number do not.
ModelErrors draw_model_errors(const Settings& forecast, int member) {
  const EnsembleSettings& ensemble = forecast.ensemble.value();
  const ForecastSpread& sizes = ensemble.forecast.value();
  const double stress = even_normal(ensemble.seed, "forecast model error", member * std::numbers::sqrt2);
  const double level = even_normal(ensemble.seed, "forecast level error", member * std::numbers::phi);
  // A member's own parent has the error already, and a single active layer has no level of its own.
  const bool has_level = !has_own_parents(forecast) && !forecast.layers.reduced_gravity;
  return {sizes.spread * sizes.model_error * stress,
          has_level ? sizes.spread * sizes.level_error_m * level : 0};
}

}  // namespace swsim
