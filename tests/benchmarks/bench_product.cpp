// Times Vᵀ·A in float32 beside CLBlast's GEMM, on the same random matrices, and measures the error of both.
//
//   bench_product [DEVICE [TILING...]]     a tiling is tile_m,tile_n,tile_k,block_m,block_n,lanes
#include "sim/device/opencl.hpp"
// CLBlast's header must follow the choice of an OpenCL version.
#include <clblast.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <random>

#include "sim/analysis/device_product.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

struct Problem {
  std::string name;
  Matrix v;
  Matrix a;

  double operations() const { return 2.0 * a.rows * v.columns * a.columns; }
};

/// Positive, so that rounding errors do not hide in cancellation.
Matrix random_matrix(std::size_t rows, std::size_t columns, std::mt19937& generator) {
  Matrix matrix(rows, columns);
  std::ranges::generate(matrix.values, [&] { return std::uniform_real_distribution<float>()(generator); });
  return matrix;
}

/// The median of 7 timings, after one to warm up. Each is of several calls, to hide the wait for the device.
double median_seconds(const std::function<void()>& launch, const std::function<void()>& finish, int calls) {
  std::vector<double> seconds;
  for (int timing = 0; timing < 8; ++timing) {
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) {
      launch();
    }
    finish();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                      calls);
  }
  std::sort(seconds.begin() + 1, seconds.end());
  return seconds[4];
}

/// The largest relative error among a few hundred results, against sums in float64.
double sampled_error(const Problem& problem, const std::function<double(std::size_t, std::size_t)>& result) {
  double worst = 0;
  for (std::size_t sample = 0; sample < 300; ++sample) {
    const std::size_t m = sample * 7919 % problem.v.columns;
    const std::size_t n = sample * 104729 % problem.a.columns;
    double exact = 0;
    for (std::size_t k = 0; k < problem.a.rows; ++k) {
      exact += problem.v(k, m) * problem.a(k, n);
    }
    const double error = std::abs(result(m, n) / exact - 1);
    worst = error <= worst ? worst : error;
  }
  return worst;
}

struct Timing {
  double seconds = HUGE_VAL;
  double error = 0;
};

/// The faster of the result by rows and by columns, with CLBlast's scratch memory allocated beforehand.
Timing time_clblast(const DeviceInfo& info, const Problem& problem, int calls) {
  const cl::Context context(opencl_devices().at(info.index));
  cl::CommandQueue queue(context);
  const auto upload = [&](const Matrix& matrix) {
    std::vector<float> values(matrix.values.begin(), matrix.values.end());
    return cl::Buffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float), values.data());
  };
  const cl::Buffer v = upload(problem.v);
  const cl::Buffer a = upload(problem.a);
  const std::size_t m = problem.v.columns;
  const std::size_t n = problem.a.columns;
  const std::size_t k = problem.a.rows;
  std::vector<float> result(m * n);
  const cl::Buffer c = upload(Matrix(m, n));
  Timing best;
  for (const bool by_rows : {true, false}) {
    using enum clblast::Transpose;
    const auto layout = by_rows ? clblast::Layout::kRowMajor : clblast::Layout::kColMajor;
    const auto v_form = by_rows ? kYes : kNo;
    const auto a_form = by_rows ? kNo : kYes;
    const std::size_t stride = by_rows ? n : m;
    std::size_t scratch_bytes = 0;
    clblast::GemmTempBufferSize<float>(layout, v_form, a_form, m, n, k, 0, m, 0, n, 0, stride, &queue(),
                                       scratch_bytes);
    const cl::Buffer scratch(context, CL_MEM_READ_WRITE, scratch_bytes + 4);
    const auto launch = [&] {
      const auto status = clblast::Gemm(layout, v_form, a_form, m, n, k, 1.0F, v(), 0, m, a(), 0, n, 0.0F,
                                        c(), 0, stride, &queue(), nullptr, scratch());
      check_opencl(static_cast<cl_int>(status), "running CLBlast");
    };
    if (const double seconds = median_seconds(
            launch, [&] { queue.finish(); }, calls);
        seconds < best.seconds) {
      queue.enqueueReadBuffer(c, CL_TRUE, 0, result.size() * sizeof(float), result.data());
      best = {seconds, sampled_error(
                           problem, [&](auto i, auto j) { return result[by_rows ? i * n + j : j * m + i]; })};
    }
  }
  return best;
}

Timing time_own(Device& device, const ProductTiling& tiling, const Problem& problem, int calls) {
  ProductSum product(device, Precision::float32, tiling);
  const DeviceMatrix v = product.upload(problem.v);
  const DeviceMatrix a = product.upload(problem.a);
  const auto launch = [&] {
    product.clear();
    product.add(v, a);
  };
  const double seconds = median_seconds(
      launch, [&] { device.queue().finish(); }, calls);
  return {seconds, sampled_error(problem, product.take())};
}

ProductTiling parse_tiling(const std::string& text) {
  std::vector<int> sizes;
  for (const std::string_view size : split(text, ',')) {
    sizes.push_back(std::stoi(std::string(size)));
  }
  return {sizes.at(0), sizes.at(1), sizes.at(2), sizes.at(3), sizes.at(4), sizes.at(5)};
}

void run_product_benchmark(const std::vector<std::string>& arguments) {
  Device device(arguments.empty() ? "auto" : arguments.front());
  const bool gpu = device.info().is_gpu;
  std::vector tilings{ProductTiling::usual_for(device.info(), Precision::float32)};
  for (std::size_t n = 1; n < arguments.size(); ++n) {
    tilings.push_back(parse_tiling(arguments[n]));
  }
  // A band of 1,000 members, as the commands meet it, and the square on which a library is at its best.
  const std::size_t members = gpu ? 1000 : 250;
  const std::size_t cells = gpu ? 16384 : 4096;
  const std::size_t side = gpu ? 4096 : 512;
  std::mt19937 generator(1);
  const std::vector<Problem> problems{
      {"covariance", random_matrix(cells, members, generator), random_matrix(cells, members, generator)},
      {"combination", random_matrix(members, members, generator), random_matrix(members, cells, generator)},
      {"square", random_matrix(side, side, generator), random_matrix(side, side, generator)}};
  fmt::print("{}\n", device.info().name);
  for (const Problem& problem : problems) {
    const int calls = gpu ? 5 : 1;
    const Timing library = time_clblast(device.info(), problem, calls);
    const auto print_row = [&](const std::string& name, Timing timing) {
      fmt::print("  {:20} {:9.1f} GFLOP/s  {:4.0f}% of CLBlast  error {:.1e}\n", name,
                 problem.operations() / timing.seconds / 1e9, 100 * library.seconds / timing.seconds,
                 timing.error);
    };
    fmt::print("{}: {} x {} results, each of {} terms\n", problem.name, problem.v.columns, problem.a.columns,
               problem.a.rows);
    print_row("CLBlast", library);
    for (std::size_t n = 0; n < tilings.size(); ++n) {
      print_row(n == 0 ? "swsim" : arguments[n], time_own(device, tilings[n], problem, calls));
    }
  }
}

}  // namespace
}  // namespace swsim

int main(int argc, char** argv) {
  try {
    swsim::run_product_benchmark({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
