#include "sim/solver/stepper.hpp"

#include <fmt/core.h>

#include "sim/solver/tiling.hpp"

namespace swsim {

Stepper::Stepper(const Batch& batch, bool weather_varies, const Tuning& tuning) : batch_(batch) {
  if (batch.settings().compute.kernel == KernelChoice::tiled) {
    prepare_tiled(weather_varies);
  } else {
    prepare_fused(weather_varies, complete_tuning(tuning, batch.device.info(),
                                                  {batch.precision, batch.size() * batch.grid.cell_count(),
                                                   batch.terms.layers, batch.terms.wet_dry}));
  }
}

Program Stepper::program(const std::string& file, int lanes, bool weather_varies) const {
  Program result = batch_.program(file, lanes).define("WEATHER_VARIES", weather_varies);
  batch_.terms.define_in(result);
  return result;
}

void Stepper::prepare_tiled(bool weather_varies) {
  for (const char* const name : {"step_eta", "step_u", "step_v"}) {
    kernels_.push_back(batch_.queue().kernel(program("kernels/step/tiled.cl", 1, weather_varies), name));
  }
  range_ = plane_launch(batch_.grid.nx, batch_.grid.ny, batch_.size());
  range_.group = {8, 8, 1};
}

void Stepper::prepare_fused(bool weather_varies, const Tuning& tuning) {
  const bool for_cpu = tuning.arrangement == Arrangement::vectors;
  Program fused = program(for_cpu ? "kernels/step/fused_cpu.cl" : "kernels/step/fused_gpu.cl", tuning.lanes,
                          weather_varies);
  fused.define("STAGES", tuning.steps)
      .define("GROUP_WIDTH", tuning.width)
      .define("WEST_HALO", tuning.west_halo())
      .define("LIMITS_REGISTERS", tuning.registers != 0)
      .define("WARP_SHUFFLES", tuning.arrangement == Arrangement::shuffles);
  if (batch_.device.info().is_gpu) {  // a CPU gains nothing from this, and would rebuild for each grid
    const records::Layout& layout = batch_.layout;
    fused.macros["FIXED_LAYOUT"] =
        fmt::format("{},{},{},{},{},{},{},{},{}", layout.nx, layout.ny, layout.pitch, layout.periodic_x,
                    layout.periodic_y, layout.interior_west, layout.interior_east, layout.interior_south,
                    layout.interior_north);
  }
  if (batch_.device.info().is_nvidia && tuning.registers != 0) {
    fused.options = fmt::format("-cl-nv-maxrregcount={}", tuning.registers);
  }
  kernels_.push_back(batch_.queue().kernel(fused, "step_fused"));

  const auto tiles = cut_tiles(batch_, tuning);
  last_arguments_ = {batch_.queue().upload(tiles)};
  if (for_cpu) {
    last_arguments_.emplace_back(static_cast<int>(tiles.size()));
    last_arguments_.emplace_back(batch_.queue().allocate(sizeof(int)));
    // Enough groups that every thread gets one, however greedily the first threads take them.
    range_ = {{std::size_t{4} * batch_.device.info().compute_units, 1, 1}, {1, 1, 1}};
  } else {
    const std::size_t width = tuning.width;
    const std::size_t stages = tuning.steps;
    range_ = {{tiles.size() * width, stages, 1}, {width, stages, 1}};
  }
  most_steps_a_pass_ = tuning.steps;
}

void Stepper::pass(const Arguments& arguments) const {
  for (const Kernel& kernel : kernels_) {
    batch_.launch(kernel, range_, arguments + last_arguments_);
  }
}

}  // namespace swsim
