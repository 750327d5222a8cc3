#include "sim/solver/reducer.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

constexpr int moment_count = static_cast<int>(records::CHANNELS) * static_cast<int>(records::MOMENTS);

/// Of a ReducedValues in kernels/observe/reduce.cl: a total is a double or two floats.
std::size_t tally_bytes(Precision wide) {
  return moment_count * sizeof(double) + records::PEAKS * bytes_in(wide);
}

struct ReducedValues {
  /// `values` are one member's, as numbers of the kernels' `wide` type.
  ReducedValues(std::span<const double> values, Precision wide) {
    const int parts = wide == Precision::float64 ? 1 : 2;
    for (int n = 0; n < moment_count * parts; ++n) {
      moments.at(n / parts) += values[n];
    }
    std::ranges::copy(values.subspan(moment_count * parts), peaks.begin());
  }

  double moment(int channel, int which) const { return moments.at(channel * records::MOMENTS + which); }

  std::array<double, moment_count> moments{};
  std::array<double, records::PEAKS> peaks{};
};

Diagnostics diagnostics_from(const ReducedValues& reduced, const Settings& settings) {
  using namespace records;
  const auto& density = settings.layers.density_kg_m3;
  const std::array density_jump{density[0], density[1] - density[0]};
  const double interface_m3 = reduced.moment(ETA_CHANNEL + 1, SUM);
  const std::array excess_m3{reduced.moment(ETA_CHANNEL, SUM) - interface_m3, interface_m3};
  Diagnostics result;
  for (int k = 0; k < 2; ++k) {
    const double area_m2 = reduced.moment(ETA_CHANNEL + k, WEIGHT);
    if (area_m2 == 0) {
      continue;
    }
    const double squares = reduced.moment(ETA_CHANNEL + k, SQUARE_SUM);
    result.volume_m3.at(k) = reduced.moment(REST_CHANNEL + k, SUM) + excess_m3.at(k);
    result.mass_kg += density.at(k) * result.volume_m3.at(k);
    result.kinetic_energy_j += density.at(k) * reduced.moment(KINETIC_CHANNEL + k, SUM) / 2;
    result.potential_energy_j += settings.physics.gravity_m_s2 * density_jump.at(k) * squares / 2;
    result.eta_rms_m.at(k) = std::sqrt(squares / area_m2);
    result.eta_mean_abs_m.at(k) = reduced.moment(ETA_CHANNEL + k, ABSOLUTE_SUM) / area_m2;
    result.min_thickness_m.at(k) = -reduced.peaks.at(THINNESS_PEAK + k);
  }
  result.max_speed_m_s = reduced.peaks[SPEED_PEAK];
  result.courant = reduced.peaks[COURANT_PEAK];
  result.entrained_volume_m3 = reduced.moment(ENTRAINED_CHANNEL, SUM);
  return result;
}

}  // namespace

// The bands follow from the grid alone, so the order of a member's sums does not depend on its batch.
Reducer::Reducer(const Batch& batch)
    : batch_(batch),
      band_rows_(std::max(1, 2048 / batch.grid.nx)),
      bands_((batch.grid.ny + band_rows_ - 1) / band_rows_),
      tally_bands_(batch.support_kernel("tally_bands")),
      reduce_tallies_(batch.support_kernel("reduce_tallies")) {
  const std::size_t bytes = batch.size() * tally_bytes(widest_precision(batch.device.info()));
  partial_ = batch.queue().allocate(bands_ * bytes);
  result_ = batch.queue().allocate(bytes);
}

std::vector<Diagnostics> Reducer::diagnostics(const Planes& level, const Planes& entrained) const {
  const auto groups = [&](std::size_t count) {
    return LaunchSize{{records::REDUCTION_WIDTH, count, batch_.size()}, {records::REDUCTION_WIDTH, 1, 1}};
  };
  batch_.launch(tally_bands_, groups(bands_), {level.buffer, entrained.buffer, band_rows_, partial_});
  batch_.queue().launch(reduce_tallies_, groups(1), {partial_, bands_, result_});

  const Precision wide = widest_precision(batch_.device.info());
  const Field values =
      widened(read_reals(batch_.queue(), result_, {0, batch_.size() * tally_bytes(wide)}, wide));
  const std::size_t each = values.size() / batch_.size();
  std::vector<Diagnostics> all;
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    all.push_back(diagnostics_from({std::span(values).subspan(slot * each, each), wide},
                                   batch_.members[slot].settings));
  }
  return all;
}

}  // namespace swsim
