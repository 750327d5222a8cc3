// `smoothing`: a filter on the running state.
#include <numeric>

#include "sim/model/filter_weights.hpp"
#include "sim/solver/processes/process.hpp"

namespace swsim {
namespace {

class Smoother : public Process {
 public:
  Smoother(const Batch& batch, DeviceState& state)
      : batch_(batch), owed_(state["owed"]), settings_(batch.settings().smoothing.value()) {
    const std::vector<double> weights = axis_weights(settings_.filter);
    radius_ = static_cast<int>(weights.size() / 2);
    weights_ = batch.queue().upload(narrowed(std::span(weights).subspan(radius_), batch.precision));
    std::vector<double> tails(radius_);
    std::partial_sum(weights.rbegin(), weights.rbegin() + radius_, tails.rbegin());
    tails_ = batch.queue().upload(narrowed(tails, batch.precision));
  }

  Step next_after(Step step) const override { return schedule_.next_after(step); }

  void apply(Step /*step*/, LevelPairs& levels, const Arguments& /*weather*/) override {
    const Buffer previous = levels.previous.buffer;
    const Buffer current = levels.current.buffer;
    const Buffer spare = levels.spare_previous.buffer;
    const Buffer second_spare = levels.spare_current.buffer;
    // The substeps of a split step keep the surface waves of each level at one time already.
    const int carried_steps = (settings_.velocity || settings_.eta1) && !batch_.terms.split ? 1 : 0;
    const int as_velocity = settings_.velocity ? 1 : 0;
    const auto carry = [&](int steps, int from_velocity, int to_velocity) {
      if (steps != 0 || settings_.velocity) {
        batch_.launch(carry_, {steps, from_velocity, to_velocity, current, previous});
        batch_.launch(carry_, {-steps, from_velocity, to_velocity, previous, current});
      }
    };

    carry(carried_steps, 0, as_velocity);
    const double filter = batch_.settings().time.filter;
    for (const auto& [level, weight] :
         {std::pair{previous, 1 / (2 - 2 * filter)}, {current, (1 - 2 * filter) / (2 - 2 * filter)}}) {
      if (settings_.velocity) {
        smooth_velocities(level, spare, second_spare);
      }
      if (settings_.eta1) {
        smooth_surface(0, weight, level, spare, second_spare);
      }
      if (settings_.eta2 && batch_.terms.layers == 2) {
        smooth_surface(1, weight, level, spare, second_spare);
      }
    }
    carry(-carried_steps, as_velocity, 0);
    bound_current_flow(batch_, levels);
  }

 private:
  /// `weight` is the level's in the mean that the tracers fill.
  void smooth_surface(int layer, double weight, const Buffer& level, const Buffer& spare,
                      const Buffer& fluxes) const {
    using namespace records;
    const Argument owed_share = batch_.real(weight * settings_.strength);
    batch_.launch(mark_, lanes_, {layer, level, level, fluxes});
    batch_.launch(fluxes_, lanes_, {tails_, radius_, X, fluxes});
    batch_.launch(allow_fluxes_, lanes_, {layer, X, level, level, fluxes});
    batch_.launch(apply_fluxes_, lanes_,
                  {layer, X, batch_.real(1), level, level, fluxes, spare, owed_share, owed_.buffer});
    batch_.launch(mark_, lanes_, {layer, level, spare, fluxes});
    batch_.launch(fluxes_, lanes_, {tails_, radius_, Y, fluxes});
    batch_.launch(allow_fluxes_, lanes_, {layer, Y, level, spare, fluxes});
    batch_.launch(
        apply_fluxes_, lanes_,
        {layer, Y, batch_.real(settings_.strength), level, spare, fluxes, level, owed_share, owed_.buffer});
  }

  void smooth_velocities(const Buffer& level, const Buffer& spare, const Buffer& thicknesses) const {
    using namespace records;
    batch_.launch(measure_, {level, thicknesses});
    batch_.launch(velocities_, {weights_, radius_, X, batch_.real(1), thicknesses, level, level, spare});
    batch_.launch(velocities_,
                  {weights_, radius_, Y, batch_.real(settings_.strength), thicknesses, level, spare, level});
  }

  const Batch& batch_;
  const Planes& owed_;
  const SmoothingSettings& settings_;
  Schedule schedule_{settings_.every_s, batch_.step_s};
  int radius_ = 0;
  Buffer weights_;  ///< from the middle outward
  Buffer tails_;
  Program surfaces_ = batch_.fitted_program("kernels/smoothing/surfaces.cl", batch_.device_lanes());
  LaunchSize lanes_ = batch_.lane_range(batch_.device_lanes());
  Kernel mark_ = batch_.queue().kernel(surfaces_, "mark_surface");
  Kernel fluxes_ = batch_.queue().kernel(surfaces_, "surface_fluxes");
  Kernel allow_fluxes_ = batch_.queue().kernel(surfaces_, "allow_surface_fluxes");
  Kernel apply_fluxes_ = batch_.queue().kernel(surfaces_, "apply_surface_fluxes");
  Kernel carry_ = batch_.support_kernel("carry_flow");
  Kernel measure_ = batch_.support_kernel("measure_faces");
  Kernel velocities_ = batch_.support_kernel("smooth_velocities");
};

}  // namespace

extern const ProcessKind smoother{
    .is_wanted = [](const Terms&, const Settings& settings) { return settings.smoothing.has_value(); },
    // The velocities, the surface and the interface each take the filter's radius and a limiter's cell, in
    // turn.
    .halo_cells =
        [](const Settings& settings) {
          return 3 * (static_cast<int>(axis_weights(settings.smoothing.value().filter).size() / 2) + 2) + 4;
        },
    .make = [](const Batch& batch, DeviceState& state) -> std::unique_ptr<Process> {
      return std::make_unique<Smoother>(batch, state);
    }};

}  // namespace swsim
