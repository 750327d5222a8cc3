#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/commands.hpp"
#include "sim/bench/benchmark.hpp"

namespace swsim {
namespace {

const char* name_of(const KernelTiming& timing) {
  return timing.kernel == KernelChoice::tiled ? "tiled" : "fused";
}

const char* scheme_of(const KernelTiming& timing) {
  return timing.scheme == TimeScheme::split ? "split" : "leapfrog";
}

nlohmann::ordered_json timing_json(const KernelTiming& timing, const BenchmarkResult& result) {
  return {{"scheme", scheme_of(timing)},
          {"kernel", name_of(timing)},
          {"tuning", timing.tuning},
          {"cell_steps_per_second", timing.cell_steps_per_second},
          {"seconds_per_step", timing.seconds_per_step},
          {"model_seconds_per_second", timing.step_s / timing.seconds_per_step},
          {"time_step", timing.step_s},
          {"substeps", timing.substeps},
          {"spread", timing.spread},
          {"ratio_to_wall", timing.cell_steps_per_second / result.wall_cell_steps_per_second},
          {"device_bytes_per_cell", timing.device_bytes_per_cell}};
}

/// The figures of the fastest kernel are repeated at the top level of the JSON.
void print_json(const BenchOptions& options, const DeviceInfo& device, const BenchmarkResult& result) {
  nlohmann::ordered_json report{{"device", device.name},
                                {"size", options.size},
                                {"members", options.members},
                                {"precision", options.precision}};
  report.update(timing_json(
      *std::ranges::max_element(result.timings, {}, &KernelTiming::cell_steps_per_second), result));
  report["copy_bytes_per_second"] = result.copy_bytes_per_second;
  report["wall_cell_steps_per_second"] = result.wall_cell_steps_per_second;
  for (const auto& timing : result.timings) {
    report["timings"].push_back(timing_json(timing, result));
  }
  std::string line = report.dump(0);  // with a space after each colon, as scripts may expect
  std::erase(line, '\n');
  fmt::print("{}\n", line);
}

void print_table(const BenchOptions& options, const DeviceInfo& device, const BenchmarkResult& result) {
  fmt::print("{}, {} compute units: {} of {} x {} cells, {}\n", device.name, device.compute_units,
             options.members == 1 ? "one ocean" : fmt::format("{} oceans", options.members), options.size,
             options.size, options.precision);
  fmt::print("copy bandwidth {:.1f} GB/s, so the memory wall is {:.3f}e9 cell-steps/s\n",
             result.copy_bytes_per_second / 1e9, result.wall_cell_steps_per_second / 1e9);
  fmt::print(
      "kernel  cell-steps/s  spread    us/step  of the wall  bytes/cell  scheme    step, s  model s/s  "
      "tuning\n");
  for (const auto& timing : result.timings) {
    fmt::print("{:6} {:11.3f}e9 {:6.1f}% {:10.2f} {:12.2f} {:11.1f}  {:8} {:8.4g} {:10.5g}  {}\n",
               name_of(timing), timing.cell_steps_per_second / 1e9, 100 * timing.spread,
               timing.seconds_per_step * 1e6,
               timing.cell_steps_per_second / result.wall_cell_steps_per_second, timing.device_bytes_per_cell,
               scheme_of(timing), timing.step_s, timing.step_s / timing.seconds_per_step, timing.tuning);
  }
  if (result.bits_checked) {
    fmt::print("fused and tiled had the same bits\n");
  }
}

}  // namespace

ExitStatus bench_command(const BenchOptions& options) {
  std::vector<Tuning> tunings;
  std::ranges::transform(options.tunings, std::back_inserter(tunings), parse_tuning);
  if (options.kernel == "tiled") {
    tunings.clear();
  } else if (tunings.empty()) {
    tunings.push_back(tuning_from_environment());
  }
  Device device(options.device);
  BenchOptions settled = options;
  if (settled.size == 0) {
    settled.size = device.info().is_gpu ? 4096 : 1024;
  }
  settled.overrides.push_back("compute.precision=" + options.precision);
  const bool time_tiled = options.kernel == "tiled" || options.kernel == "both";
  std::vector<Settings> oceans;
  for (const std::string scheme : {"leapfrog", "split"}) {
    if (options.scheme == scheme || options.scheme == "both") {
      auto overrides = settled.overrides;
      overrides.push_back("time.scheme=" + scheme);
      oceans.push_back(benchmark_ocean(settled.size, overrides));
    }
  }
  const auto result = run_benchmark(device, oceans, options.members, time_tiled, tunings);
  (options.json ? print_json : print_table)(settled, device.info(), result);
  return ExitStatus::finished;
}

}  // namespace swsim
