#include "sim/solver/footprint.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/model/drifter_releases.hpp"
#include "sim/solver/device_state.hpp"
#include "sim/solver/forcing/weather_maker.hpp"
#include "sim/solver/processes/mixer.hpp"

namespace swsim {
namespace {

/// Whether weather or outside vary is not known before the inputs are open, so a number alone counts as
/// steady.
int frames_of(const InputSpecs& fields, FieldUse use) {
  return std::ranges::all_of(fields.given(use),
                             [&](const InputInfo& input) { return fields.constant(input.key).has_value(); })
             ? 1
             : 2;
}

/// Beside those of the state.
int working_planes(const Settings& settings) {
  using namespace records;
  const Terms terms(settings);
  const int weather_frames = terms.cyclone || terms.tidal_potential || terms.rivers
                                 ? 2
                                 : frames_of(settings.fields, FieldUse::forcing);
  const int outside_frames = terms.boundary_tide ? 2 : frames_of(settings.fields, FieldUse::outside);
  constexpr int depth_and_snapshot = 2;
  return 2 * terms.level_planes() + terms.wave_planes() + terms.friction_planes() + depth_and_snapshot +
         mixer_planes(terms, settings) + (terms.subgrid ? RELIEF_PLANES : 0) +
         (terms.infiltration ? SOIL_PLANES : 0) + weather_frames * terms.weather_planes() +
         given_weather_planes(terms) + terms.sponge_planes() +
         (terms.outside ? outside_frames * terms.level_planes() : 0);
}

}  // namespace

void require_precision(const DeviceInfo& device, Precision precision) {
  if (precision == Precision::float64 && !device.has_float64) {
    throw InputError(
        "{} has no float64. Set `compute.precision: float32`, or choose another device with --device",
        device.name);
  }
}

DeviceFootprint device_footprint(const Device& device, const Settings& settings, const Grid& grid) {
  const DeviceInfo& info = device.info();
  const Precision precision = settings.compute.precision;
  require_precision(info, precision);

  const std::size_t stored_cells = static_cast<std::size_t>(pitch_of(grid)) * (grid.ny + 1);
  const StateSize state(settings);
  const std::size_t copies = Terms(settings).adapts_step ? 2 : 1;  // of the state, to go back to
  const std::size_t cell_bytes = working_planes(settings) * bytes_in(precision) + copies * state.bytes_a_cell;
  // The drifters are held once more, and each has the number of its release.
  const std::size_t member_bytes = stored_cells * cell_bytes + (copies + 1) * state.list_bytes +
                                   drifter_count(settings.drifters) * sizeof(int);
  if (state.list_bytes > std::min(info.max_buffer_bytes, device.memory_budget_bytes() / 3)) {
    throw InputError("drifters: {} has too little memory for {} of them. Lower the counts", info.name,
                     drifter_count(settings.drifters));
  }
  // A group of the state is one buffer, and so are the waves of a split step; a failure log counts cells in
  // 30 bits.
  const int widest_planes =
      std::max<int>(Terms(settings).wave_planes(), Terms(settings).subgrid ? records::RELIEF_PLANES : 0);
  const std::size_t most_cells = std::min(
      {device.memory_budget_bytes() / cell_bytes,
       info.max_buffer_bytes / std::max(state.most_bytes_a_cell, widest_planes * bytes_in(precision)),
       std::size_t{1} << 30});
  constexpr std::size_t most_members_a_launch = 65535;  // the third dimension of an NVIDIA launch
  return {
      .bytes_per_member = member_bytes,
      .members_that_fit = std::min({most_cells / stored_cells, device.memory_budget_bytes() / member_bytes,
                                    info.max_buffer_bytes / (state.list_bytes + 1), most_members_a_launch}),
      .cells_that_fit = most_cells - most_cells / 50};  // less the padding of a square grid
}

}  // namespace swsim
