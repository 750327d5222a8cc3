// Timing the real driver on a rough, stirred ocean with every friction term on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/device/device.hpp"
#include "sim/model/settings/settings.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

/// A square ocean of `size` cells a side. Each override is "dotted.key=value". Throws InputError.
Settings benchmark_ocean(int size, const std::vector<std::string>& overrides);

struct KernelTiming {
  TimeScheme scheme = TimeScheme::leapfrog;
  KernelChoice kernel = KernelChoice::fused;
  std::string tuning;  ///< of the fused kernel, in full
  double cell_steps_per_second = 0;
  double seconds_per_step = 0;
  double spread = 0;  ///< the slowest timing less the fastest, over the median
  double device_bytes_per_cell = 0;
  double step_s = 0;  ///< of model time
  int substeps = 0;
};

struct BenchmarkResult {
  double copy_bytes_per_second = 0;  ///< read plus written
  double wall_cell_steps_per_second = 0;
  std::vector<KernelTiming> timings;
  bool bits_checked = false;  ///< every fused tuning had the bits of the tiled kernels
};

/// For each ocean, times the tiled kernels if asked, and then the fused one with each tuning. Throws
/// MachineError when they differ, and InputError when the members of the first ocean do not fit the device. A
/// later one is then left out.
BenchmarkResult run_benchmark(Device& device, const std::vector<Settings>& oceans, int members,
                              bool time_tiled, const std::vector<Tuning>& tunings);

}  // namespace swsim
