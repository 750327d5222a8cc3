#include "sim/solver/step/leapfrog_scheme.hpp"

#include <fmt/core.h>

#include "sim/solver/step/tiling.hpp"

namespace swsim {
namespace {

Program fused_program(const Batch& batch, bool weather_varies, const Tuning& tuning) {
  Program fused = step_program(
      batch,
      tuning.arrangement == Arrangement::vectors ? "kernels/step/fused_cpu.cl" : "kernels/step/fused_gpu.cl",
      tuning.lanes, weather_varies);
  fused.define("STAGES", tuning.steps)
      .define("GROUP_WIDTH", tuning.width)
      .define("WEST_HALO", tuning.west_halo())
      .define("LIMITS_REGISTERS", tuning.registers != 0)
      .define("WARP_SHUFFLES", tuning.arrangement == Arrangement::shuffles);
  if (batch.device.info().is_nvidia && tuning.registers != 0) {
    fused.options = fmt::format("-cl-nv-maxrregcount={}", tuning.registers);
  }
  return fused;
}

}  // namespace

Program step_program(const Batch& batch, const std::string& file, int lanes, bool weather_varies) {
  Program program = batch.fitted_program(file, lanes).define("WEATHER_VARIES", weather_varies);
  batch.terms.define_in(program);
  return program;
}

LeapfrogScheme::LeapfrogScheme(const Batch& batch, bool weather_varies,
                               const std::optional<FusedTunings>& fused, Buffer waves)
    : batch_(batch), waves_(std::move(waves)) {
  if (!fused) {
    LaunchSize range = batch.own_lane_range(1);
    range.group = {8, 8, 1};
    for (const char* const name : {"step_eta", "step_u", "step_v"}) {
      kernels_.add(
          batch.queue().kernel(step_program(batch, "kernels/step/tiled.cl", 1, weather_varies), name), range);
    }
    return;
  }
  std::size_t part = 0;
  const auto add = [&](const Tuning& tuning, const std::vector<records::Tile>& tiles, bool subgrid) {
    if (!tiles.empty()) {
      kernels_.add(part,
                   batch.queue().kernel(
                       fused_program(batch, weather_varies, tuning).define("SUBGRID", subgrid), "step_fused"),
                   tiles, tuning, tuning.steps);
    }
  };
  const auto& [whole, flat] = *fused;
  most_steps_a_pass_ = whole.steps;
  for (RowSpans rows : interior_and_edges(batch, whole.steps + 1)) {
    if (batch.terms.split && whole.arrangement == Arrangement::shuffles) {
      rows = in_common_bands(batch, rows, step_tile_rule(whole));
    }
    if (flat) {
      const auto tiles =
          cut_tiles_by_relief(batch, rows, {step_tile_rule(*flat), step_tile_rule(whole)}, whole.steps + 2);
      add(whole, tiles[1], true);
      add(*flat, tiles[0], false);
    } else {
      add(whole, cut_tiles(batch, rows, step_tile_rule(whole)), false);
    }
    ++part;
  }
}

void LeapfrogScheme::pass(TimeStep step, const Arguments& arguments,
                          const std::vector<const Planes*>& read) const {
  std::vector<Halo> halos;
  halos.reserve(read.size());
  for (const Planes* const planes : read) {
    halos.push_back({*planes, most_steps_a_pass_ + 1});
  }
  kernels_.launch(step, halos, arguments + Arguments{waves_});
}

}  // namespace swsim
