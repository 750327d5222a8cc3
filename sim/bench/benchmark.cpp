#include "sim/bench/benchmark.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "sim/config/config.hpp"
#include "sim/core/allocator.hpp"
#include "sim/core/errors.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/model/stability.hpp"
#include "sim/solver/convolution.hpp"
#include "sim/solver/leapfrog_driver.hpp"
#include "sim/solver/reals.hpp"
#include "sim/solver/step/scheme.hpp"

namespace swsim {
namespace {

constexpr int timings_taken = 5;
constexpr double timing_s = 0.2;
/// What one step must move: two levels of six variables in and out, the depth and two stresses.
constexpr int values_a_cell_step = 27;

struct Timing {
  double median_s = 0;  ///< of one repetition
  double spread = 0;
};

/// `work(n)` does its job n times and waits for the device.
template <typename Work>
Timing time_repetitions(const Work& work) {
  const auto seconds_each = [&work](std::int64_t count) {
    const auto began = std::chrono::steady_clock::now();
    work(count);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() / count;
  };
  std::int64_t count = 1;
  double each_s = seconds_each(count);
  while (each_s * count < timing_s / 8) {
    count *= 4;
    each_s = seconds_each(count);
  }
  count = std::ceil(timing_s / each_s);
  std::array<double, timings_taken> times{};
  std::ranges::generate(times, [&] { return seconds_each(count); });
  std::ranges::sort(times);
  const double median_s = times[timings_taken / 2];
  return {median_s, (times.back() - times.front()) / median_s};
}

/// The faster of the driver's own copy and a kernel's, on buffers far larger than any cache. PoCL's own uses
/// one core.
double copy_bandwidth(Device& device) {
  constexpr std::size_t item_bytes = 16;
  constexpr std::size_t group_items = 256;
  const DeviceInfo& info = device.info();
  const std::size_t most_bytes = std::size_t{info.is_gpu ? 2048U : 512U} << 20;
  const std::size_t items = std::min({most_bytes, info.max_buffer_bytes, device.memory_budget_bytes() / 4}) /
                            item_bytes / group_items * group_items;
  Queue& queue = device.queue();
  const Buffer source = queue.allocate(items * item_bytes);
  const Buffer target = queue.allocate(items * item_bytes);
  const LaunchSize range{{items, 1, 1}, {std::min(group_items, info.max_work_group_size), 1, 1}};
  const Program program{"kernels/bench/copy.cl", {}};
  const Kernel copy = queue.kernel(program, "copy");
  queue.launch(queue.kernel(program, "scramble"), range, {source});
  queue.launch(copy, range, {source, target});
  queue.finish();
  double best_s = INFINITY;
  for (const bool by_kernel : {true, false}) {
    const auto work = [&](std::int64_t count) {
      for (; count > 0; --count) {
        by_kernel ? queue.launch(copy, range, {source, target}) : queue.copy(source, target);
      }
      queue.finish();
    };
    best_s = std::min(best_s, time_repetitions(work).median_s);
  }
  return 2.0 * items * item_bytes / best_s;
}

/// Of the bits of the last member's newest level.
std::size_t fingerprint(const LeapfrogDriver& driver) {
  std::size_t print = 0;
  for (const auto* const variable : {"eta1", "eta2", "hu1", "hu2", "hv1", "hv2"}) {
    std::visit(
        [&print](const auto& values) {
          const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                       values.size() * sizeof values[0]);
          print = 31 * print + std::hash<std::string_view>{}(bytes);
        },
        driver.snapshot(variable).back());
  }
  return print;
}

/// Adds the timings of one ocean to `result`.
void time_ocean(Device& device, const Settings& ocean, int members, bool time_tiled,
                const std::vector<Tuning>& tunings, BenchmarkResult& result) {
  const Grid grid(ocean);
  Unheard silence;
  InputLibrary library(grid, field_smoother(device, grid), silence);
  Member member{0, ocean, library.inputs_for(ocean)};
  const StepLimit limit = stability_limit(member, grid);
  const TimeStep step =
      limit.with_substeps(ocean.time.step_s.value_or(limit.automatic_s(ocean.time)), ocean.time);
  // A whole pass and a part of one, for any number of steps a pass.
  const int steps_to_check = step.substeps > 0 ? 3 : 19;
  Terms terms(ocean);
  terms.layers = has_lower_layer(member) ? 2 : 1;
  const std::size_t cells = grid.cell_count() * members;

  // Gives the state's fingerprint after the steps that are checked.
  const auto try_kernel = [&](KernelChoice kernel, const Tuning& tuning, bool timed) {
    member.settings.compute.kernel = kernel;
    LeapfrogDriver driver(device, {grid, terms, step}, std::vector(members, member), tuning);
    driver.start();
    driver.advance_to(steps_to_check);
    const std::size_t print = fingerprint(driver);
    if (timed) {
      const int steps = kernel == KernelChoice::fused ? tuning.steps : 1;
      const Timing pass = time_repetitions([&](std::int64_t count) {
        driver.advance_to(driver.step() + count * steps);
        device.queue().finish();
      });
      result.timings.push_back({ocean.time.scheme, kernel,
                                kernel == KernelChoice::fused ? format_tuning(tuning) : "",
                                cells * steps / pass.median_s, pass.median_s / steps, pass.spread,
                                static_cast<double>(device.queue().allocated_bytes()) / cells, step.length_s,
                                step.made_substeps(ocean.time)});
    }
    if (driver.failures().back()) {
      throw InputError("the benchmark's ocean became unstable, so its timing means nothing");
    }
    return print;
  };

  const std::size_t expected = try_kernel(KernelChoice::tiled, {}, time_tiled);
  for (const Tuning& asked : tunings) {
    const Tuning tuning =
        complete_tuning(asked, device.info(), workload_of(terms, ocean.compute.precision, cells));
    if (try_kernel(KernelChoice::fused, tuning, true) != expected) {
      throw MachineError(
          "the fused kernel ({}) differs from the tiled ones on {}. Use `compute.kernel: tiled`",
          format_tuning(tuning), device.info().name);
    }
    result.bits_checked = true;
  }
}

}  // namespace

Settings benchmark_ocean(int size, const std::vector<std::string>& overrides) {
  // All of it is wet and has both layers, so the kernels can skip nothing.
  return parse_config(fmt::format(R"(
grid: {{nx: {0}, ny: {0}, dx: 2 km, f0: 1e-4, beta: 2e-12}}
bathymetry: {{depth: 1500 + 600 * sin(x / 23e3) * cos(y / 31e3) + 200 * sin(x / 3.1e3 + y / 4.3e3)}}
layers: {{upper_thickness: 200}}
physics: {{viscosity: 100, linear_drag: 1e-4, quadratic_drag: 2.5e-3, interface_drag: 1e-5}}
boundaries: {{coast: no-slip}}
initial:
  eta1: 0.2 * sin(x / 40e3 + y / 55e3)
  eta2: 10 * cos(x / 35e3 - y / 60e3)
  u1: 0.1
  v1: -0.05
forcing: {{tau_x: -0.1 * cos(2 * pi * y / Ly), tau_y: 0.03}}
time: {{duration: 1 year}})",
                                  size),
                      "benchmark.yaml", overrides);
}

BenchmarkResult run_benchmark(Device& device, const std::vector<Settings>& oceans, int members,
                              bool time_tiled, const std::vector<Tuning>& tunings) {
  const Settings& first = oceans.front();
  const Grid grid(first);
  const auto fits = [&](const Settings& ocean) {
    return device_footprint(device, ocean, grid).members_that_fit >= static_cast<std::size_t>(members);
  };
  if (!fits(first)) {
    const auto footprint = device_footprint(device, first, grid);
    throw InputError("{} holds {} members of this size, or one of up to --size {:.0f}", device.info().name,
                     footprint.members_that_fit, std::floor(std::sqrt(footprint.cells_that_fit)));
  }
  BenchmarkResult result{.copy_bytes_per_second = copy_bandwidth(device), .timings = {}};
  result.wall_cell_steps_per_second =
      result.copy_bytes_per_second / (values_a_cell_step * bytes_in(first.compute.precision));

  reuse_large_blocks();  // as in a run; but not sooner, since buffers in the heap copy more slowly on a CPU
  for (const Settings& ocean : oceans) {
    if (fits(ocean)) {
      time_ocean(device, ocean, members, time_tiled, tunings, result);
    }
  }
  return result;
}

}  // namespace swsim
