#include "sim/ensemble/perturbation.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/ensemble/random_field.hpp"
#include "sim/model/layers.hpp"

namespace swsim {
namespace {

constexpr std::array perturbation_keys{"ensemble.perturb.eta1", "ensemble.perturb.eta2"};

/// Of the surface and of the interface.
using Perturbations = std::array<std::optional<Perturbation>, 2>;

Perturbations perturbations_of(const Settings& settings) {
  return settings.ensemble ? Perturbations{settings.ensemble->perturb_eta1, settings.ensemble->perturb_eta2}
                           : Perturbations{};
}

/// Each cell's area, or 0 where the layer does not exist.
Field layer_areas_m2(const Grid& grid, const Bed& bed, const LayerSettings& layers, std::size_t layer) {
  layer = layers.reduced_gravity ? 0 : layer;  // the deep layer lies under all of the sea
  Field areas(grid.cell_count());
  for (int j = 0; j < grid.ny; ++j) {
    const double area_m2 = grid.area_m2(j);
    for (auto cell = grid.index(0, j); cell < grid.index(0, j + 1); ++cell) {
      areas[cell] = rest_thickness_m(bed.rest_depth_m(cell), layers).at(layer) > 0 ? area_m2 : 0;
    }
  }
  return areas;
}

/// Gives the field a mean of 0 and the root mean square asked for, both by area.
void standardise(Field& field, const Field& areas_m2, double rms) {
  const auto mean_of = [&](auto quantity) {
    double sum = 0;
    double total_m2 = 0;
    for (std::size_t cell = 0; cell < field.size(); ++cell) {
      sum += areas_m2[cell] * quantity(field[cell]);
      total_m2 += areas_m2[cell];
    }
    return total_m2 > 0 ? sum / total_m2 : 0;
  };
  const double mean = mean_of([](double value) { return value; });
  const double spread = std::sqrt(mean_of([mean](double value) { return (value - mean) * (value - mean); }));
  const double scale = spread > 1e-9 * std::abs(mean) ? rms / spread : 0;  // a lone cell cannot vary
  for (std::size_t cell = 0; cell < field.size(); ++cell) {
    field[cell] = areas_m2[cell] > 0 ? scale * (field[cell] - mean) : 0;
  }
}

class PerturbedInputs : public OceanInputs {
 public:
  PerturbedInputs(const Member& member, Device& device, const Grid& grid)
      : plain_(member.inputs),
        device_(device),
        grid_(grid),
        layers_(member.settings.layers),
        thickening_per_rise_(member.settings.physics.gravity_m_s2 / reduced_gravity_m_s2(member.settings)),
        perturbations_(perturbations_of(member.settings)),
        seed_(member.settings.ensemble.value().seed),
        number_(member.number) {}

  SharedBed bed() override { return plain_->bed(); }
  SharedTide boundary_tide() override { return plain_->boundary_tide(); }
  const std::vector<Discharge>& discharges() override { return plain_->discharges(); }

  SharedSource source(std::string_view key) override {
    Field heights_m;
    for (std::size_t layer = 0; layer < perturbations_.size(); ++layer) {
      // With reduced gravity the state is how far the layer has thickened, which either height tells.
      const auto& wanted = perturbations_.at(layer);
      if (!wanted ||
          key != (layer == 0 || layers_.reduced_gravity ? input::initial.eta1 : input::initial.eta2)) {
        continue;
      }
      const double factor = !layers_.reduced_gravity ? 1 : layer == 0 ? thickening_per_rise_ : -1;
      const RandomStream stream(seed_, perturbation_keys.at(layer), number_);
      Field noise_m = correlated_noise(device_, grid_, stream, wanted->length_m);
      standardise(noise_m, layer_areas_m2(grid_, *bed(), layers_, layer), factor * wanted->amplitude_m);
      std::ranges::transform(heights_m, noise_m, noise_m.begin(), std::plus<>());
      heights_m = std::move(noise_m);
    }
    if (heights_m.empty()) {
      return plain_->source(key);
    }
    if (const SharedField given = plain_->field(key)) {
      std::ranges::transform(heights_m, *given, heights_m.begin(), std::plus<>());
    }
    return std::make_shared<const FieldSource>(std::move(heights_m));
  }

 private:
  std::shared_ptr<OceanInputs> plain_;
  Device& device_;
  const Grid& grid_;
  LayerSettings layers_;
  double thickening_per_rise_;  ///< of the surface, with reduced gravity
  Perturbations perturbations_;
  std::uint64_t seed_;
  int number_;
};

}  // namespace

void require_perturbable(const Member& member, const Grid& grid) {
  const auto perturbations = perturbations_of(member.settings);
  for (std::size_t layer = 0; layer < perturbations.size(); ++layer) {
    const auto& wanted = perturbations.at(layer);
    if (!wanted) {
      continue;
    }
    if (wanted->length_m > longest_correlation_m(grid)) {
      throw InputError("{}.length: {} is more than the grid's longer side of {}. Give a shorter length",
                       perturbation_keys.at(layer), format_quantity(wanted->length_m, Dimension::length),
                       format_quantity(longest_correlation_m(grid), Dimension::length));
    }
    const auto areas_m2 = layer_areas_m2(grid, *member.inputs->bed(), member.settings.layers, layer);
    if (std::ranges::count_if(areas_m2, [](double area) { return area > 0; }) < 2) {
      throw InputError("{}: member {} has no {} to perturb. Remove the key, or check the depth",
                       perturbation_keys.at(layer), member.number, layer == 0 ? "sea" : "lower layer");
    }
  }
}

std::shared_ptr<OceanInputs> perturbed_inputs(const Member& member, Device& device, const Grid& grid) {
  if (member.number == 0 || perturbations_of(member.settings) == Perturbations{}) {
    return member.inputs;
  }
  return std::make_shared<PerturbedInputs>(member, device, grid);
}

}  // namespace swsim
