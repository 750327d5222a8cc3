#include "sim/solver/step/leapfrog_scheme.hpp"

#include <fmt/core.h>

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
  Program program = batch.program(file, lanes).define("WEATHER_VARIES", weather_varies);
  batch.terms.define_in(program);
  batch.fix_layout_in(program);
  return program;
}

LeapfrogScheme::LeapfrogScheme(const Batch& batch, bool weather_varies, const std::optional<Tuning>& fused,
                               const Buffer& waves)
    : batch_(batch) {
  if (fused) {
    kernels_ = {batch.queue().kernel(fused_program(batch, weather_varies, *fused), "step_fused")};
    launch_ = launch_over(batch, cut_tiles(batch, step_tile_rule(*fused)), *fused, fused->steps);
    most_steps_a_pass_ = fused->steps;
  } else {
    for (const char* const name : {"step_eta", "step_u", "step_v"}) {
      kernels_.push_back(
          batch.queue().kernel(step_program(batch, "kernels/step/tiled.cl", 1, weather_varies), name));
    }
    launch_.range = plane_launch(batch.grid.nx, batch.grid.ny, batch.size());
    launch_.range.group = {8, 8, 1};
  }
  launch_.last_arguments = Arguments{waves} + launch_.last_arguments;
}

void LeapfrogScheme::pass(TimeStep /*step*/, const Arguments& arguments) const {
  for (const Kernel& kernel : kernels_) {
    batch_.launch(kernel, launch_.range, arguments + launch_.last_arguments);
  }
}

}  // namespace swsim
