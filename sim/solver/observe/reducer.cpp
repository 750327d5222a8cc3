#include "sim/solver/observe/reducer.hpp"
#include "sim/model/tides.hpp"
#include "sim/solver/slabs/exchange.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// Of a Tally in kernels/observe/reduce.cl: a sum is a double or two floats.
std::size_t tally_bytes(Precision wide) {
  return records::SUMS * sizeof(double) + records::PEAKS * bytes_in(wide);
}

/// `values` are one member's Tally, as numbers of the kernels' `wide` type.
Diagnostics diagnostics_from(std::span<const double> values, Precision wide, const Settings& settings) {
  using namespace records;
  const std::size_t parts = wide == Precision::float64 ? 1 : 2;
  const auto sum = [&](int which) {
    return parts == 1 ? values[which] : values[2 * which] + values[2 * which + 1];
  };
  const auto peak = [&](int which) { return values[parts * SUMS + which]; };

  const auto& density = settings.layers.density_kg_m3;
  const std::array weight_jump_pa_m{surface_gravity_m_s2(settings) * density[0],
                                    settings.physics.gravity_m_s2 * (density[1] - density[0])};
  const std::array excess_m3{sum(ETA_SUM) - sum(ETA_SUM + 1), sum(ETA_SUM + 1)};
  Diagnostics result;
  for (int k = 0; k < 2; ++k) {
    result.rest_volume_m3.at(k) = sum(REST_SUM + k);
    result.volume_m3.at(k) = sum(REST_SUM + k) + excess_m3.at(k);
    result.mass_kg += density.at(k) * result.volume_m3.at(k);
    result.kinetic_energy_j += density.at(k) * sum(KINETIC_SUM + k) / 2;
    result.potential_energy_j += weight_jump_pa_m.at(k) * sum(POTENTIAL_SUM + k) / 2;
    if (const double area_m2 = sum(AREA_SUM + k); area_m2 > 0) {
      result.eta_rms_m.at(k) = std::sqrt(sum(SQUARED_HEIGHT_SUM + k) / area_m2);
      result.eta_mean_abs_m.at(k) = sum(ABSOLUTE_HEIGHT_SUM + k) / area_m2;
      result.min_thickness_m.at(k) = 0 - peak(THINNESS_PEAK + k);
    }
  }
  result.max_speed_m_s = peak(SPEED_PEAK);
  result.courant = peak(COURANT_PEAK);
  result.peak_speed_so_far_m_s = std::max(peak(PEAK_SPEED_SO_FAR), 0.0);
  result.entrained_volume_m3 = sum(ENTRAINED_SUM);
  result.clamped_volume_m3 = sum(CLAMPED_VOLUME_SUM);
  result.mixing_loss_j = density[0] * sum(MIXING_LOSS_SUM);
  if (settings.layers.reduced_gravity) {  // the heights so far are those of the layer's thickening
    for (auto* const heights_m : {&result.eta_rms_m, &result.eta_mean_abs_m}) {
      *heights_m = {(1 - density[0] / density[1]) * heights_m->front(), heights_m->front()};
    }
  }
  result.wet_area_m2 = sum(AREA_SUM);
  result.flooded_area_m2 = sum(FLOODED_AREA_SUM);
  result.zone_energy_j = density[0] * sum(ZONE_ENERGY_SUM);
  for (int n = 0; double& power_w : result.powers_w) {
    power_w = density[0] * sum(FIRST_POWER_SUM + n++);
  }
  return result;
}

/// The work-items that share a row.
std::size_t reduction_width(const Batch& batch) { return batch.device.info().is_gpu ? 32 : 1; }

/// With every term that costs little, so that most runs share one program.
Program tally_program(const Batch& batch) {
  Program program = batch.fitted_program("kernels/observe/diagnostics.cl", batch.device_lanes());
  for (const auto* const term :
       {"VISCOSITY", "MANNING", "QUADRATIC_DRAG", "INTERFACE_DRAG", "WIND", "AIR_PRESSURE"}) {
    program.define(std::string("HAS_") + term, true);
  }
  return program.define("SPLIT", false)
      .define("REDUCTION_WIDTH", reduction_width(batch))
      .define("HAS_NO_SLIP", batch.terms.no_slip)
      .define("HAS_SMAGORINSKY", batch.terms.smagorinsky)
      .define("FRICTION_MAPS", batch.terms.friction_maps)
      .define("FRICTION_PLANES", batch.terms.friction_planes());
}

}  // namespace

// Each row is tallied by itself, so the order of a member's sums depends on neither its batch nor its slabs.
// The corners on a northern wall make one more row.
Reducer::Reducer(const Batch& batch)
    : batch_(batch),
      wall_rows_(batch.grid.periodic_y ? 0 : 1),
      own_rows_(batch.slab.own_rows() + (batch.slab.is_last() ? wall_rows_ : 0)),
      tally_states_(batch.queue().kernel(tally_program(batch), "tally_states")),
      tally_powers_(batch.queue().kernel(tally_program(batch), "tally_row_powers")),
      reduce_tallies_(batch.queue().kernel(tally_program(batch), "reduce_tallies")) {
  const std::size_t bytes = batch.size() * tally_bytes(widest_precision(batch.device.info()));
  partial_ = batch.queue().allocate((batch.grid.ny + wall_rows_) * bytes);
  result_ = batch.queue().allocate(bytes);
}

LaterDiagnostics Reducer::diagnostics(const TallySources& sources) const {
  const auto groups = [&](std::size_t count) {
    return LaunchSize{{reduction_width(batch_), count, batch_.size()}, {reduction_width(batch_), 1, 1}};
  };
  batch_.launch(tally_states_, groups(own_rows_),
                {sources.current, sources.entrained, sources.accumulated.buffer, sources.accumulated.count,
                 batch_.terms.accumulated_plane("speed1_max"), partial_});
  if (sources.previous) {
    batch_.launch(tally_powers_, groups(own_rows_), sources.frames,
                  {sources.friction, sources.previous, sources.current, partial_});
  }
  const Precision wide = widest_precision(batch_.device.info());
  const std::size_t own_bytes = own_rows_ * tally_bytes(wide);
  join_lists(batch_, partial_, {0, own_bytes, batch_.size(), own_bytes});
  batch_.queue().launch(reduce_tallies_, groups(1), {partial_, batch_.grid.ny + wall_rows_, result_});

  return [this, wide, bytes = batch_.queue().begin_read(result_, {0, batch_.size() * tally_bytes(wide)})] {
    const Field values = widened(reals_from(bytes(), wide));
    const std::size_t each = values.size() / batch_.size();
    std::vector<Diagnostics> all;
    all.reserve(batch_.size());
    for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
      all.push_back(diagnostics_from(std::span(values).subspan(slot * each, each), wide,
                                     batch_.members[slot].settings));
    }
    return all;
  };
}

}  // namespace swsim
