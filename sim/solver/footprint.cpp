#include "sim/solver/footprint.hpp"

#include <algorithm>
#include <limits>

#include "sim/core/errors.hpp"
#include "sim/solver/weather_maker.hpp"

namespace swsim {
namespace {

/// Whether weather or outside vary is not known before the inputs are open, so a number alone counts as
/// steady.
template <typename Fields>
int frames_of(const Fields& fields) {
  const auto may_vary = [](const OptionalField& field) {
    return field && !std::holds_alternative<double>(field->source);
  };
  return std::ranges::any_of(fields, may_vary) ? 2 : 1;
}

int real_planes(const Settings& settings) {
  using namespace records;
  const Terms terms(settings);
  const int weather_frames = terms.cyclone ? 2 : frames_of(in_plane_order(settings.forcing.weather));
  constexpr int depth_highest_and_snapshot = 3;
  return 4 * LEVEL_PLANES + depth_highest_and_snapshot + weather_frames * WEATHER_PLANES +
         given_weather_planes(terms) + (terms.open_sides ? SPONGE_PLANES : 0) +
         (terms.outside ? frames_of(in_plane_order(settings.boundaries.outside)) * LEVEL_PLANES : 0);
}

}  // namespace

void require_precision(const DeviceInfo& device, Precision precision) {
  if (precision == Precision::float64 && !device.has_float64) {
    throw InputError(
        "{} has no float64. Set `compute.precision: float32`, or choose another device with --device",
        device.name);
  }
}

DeviceFootprint device_footprint(const Device& device, const Settings& settings) {
  const DeviceInfo& info = device.info();
  const Precision precision = settings.compute.precision;
  require_precision(info, precision);
  const Grid grid(settings);
  const std::size_t stored_cells = static_cast<std::size_t>(layout_of(settings, grid).pitch) * (grid.ny + 1);
  const std::size_t cell_bytes =
      real_planes(settings) * bytes_in(precision) + bytes_in(widest_precision(info));
  // A level is one buffer, and a failure log counts cells in 31 bits.
  const std::size_t most_cells =
      std::min({device.memory_budget_bytes() / cell_bytes,
                info.max_buffer_bytes / (records::LEVEL_PLANES * bytes_in(precision)),
                static_cast<std::size_t>(std::numeric_limits<int>::max())});
  constexpr std::size_t most_members_a_launch = 65535;  // the third dimension of an NVIDIA launch
  return {.bytes_per_member = stored_cells * cell_bytes,
          .members_that_fit = std::min(most_cells / stored_cells, most_members_a_launch),
          .cells_that_fit = most_cells - most_cells / 50};  // less the padding of a square grid
}

}  // namespace swsim
