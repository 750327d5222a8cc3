#include "sim/analysis/device_product.hpp"

#include <algorithm>

namespace swsim {
namespace {

constexpr int run_terms = 32;
constexpr int part_terms = 1024;

std::size_t pieces_of(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

Precision usable(Precision precision, const DeviceInfo& device) {
  return device.has_float64 ? precision : Precision::float32;
}

}  // namespace

ProductTiling ProductTiling::usual_for(const DeviceInfo& device, Precision precision) {
  if (!device.is_gpu) {
    return device.float_vector_width >= 16 && precision == Precision::float32
               ? ProductTiling{64, 64, 32, 16, 16, 16}
               : ProductTiling{32, 32, 32, 8, 8, 8};
  }
  return device.is_nvidia && precision == Precision::float32 ? ProductTiling{128, 64, 16, 8, 8, 4}
                                                             : ProductTiling{64, 64, 8, 4, 4, 4};
}

ProductSum::ProductSum(Device& device, Precision precision)
    : ProductSum(device, precision,
                 ProductTiling::usual_for(device.info(), usable(precision, device.info()))) {}

ProductSum::ProductSum(Device& device, Precision precision, const ProductTiling& tiling)
    : queue_(device.queue()), precision_(usable(precision, device.info())), tiling_(tiling) {
  Program program = real_program("kernels/analysis/product.cl", precision_, tiling.lanes);
  program.define("TILE_M", tiling.tile_m).define("TILE_N", tiling.tile_n).define("TILE_K", tiling.tile_k);
  program.define("BLOCK_M", tiling.block_m).define("BLOCK_N", tiling.block_n);
  program.define("RUN_TERMS", run_terms).define("PART_TERMS", part_terms);
  multiply_parts_ = queue_.kernel(program, "multiply_parts");
  add_parts_ = queue_.kernel(program, "add_parts");
}

const Buffer& ProductSum::Scratch::at_least(Queue& queue, std::size_t wanted_bytes) {
  if (bytes < wanted_bytes) {
    buffer = queue.allocate(wanted_bytes);
    bytes = wanted_bytes;
  }
  return buffer;
}

DeviceMatrix ProductSum::upload(const Matrix& matrix) const {
  const std::size_t size = bytes_in(precision_);
  const std::size_t stride = padded(matrix.columns) * size;
  DeviceMatrix uploaded{queue_.allocate(matrix.rows * stride), matrix.rows, matrix.columns};
  std::vector<std::byte> bytes(matrix.rows * stride);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    std::ranges::copy(narrowed(matrix.row(row), precision_), &bytes[row * stride]);
  }
  queue_.write(uploaded.values, {0, matrix.rows * stride}, std::move(bytes));
  return uploaded;
}

void ProductSum::add(const DeviceMatrix& v, const DeviceMatrix& a, bool symmetric) {
  rows_ = v.columns;
  columns_ = a.columns;
  symmetric_ = symmetric;
  const std::size_t values = padded(rows_) * padded(columns_);
  const std::size_t bytes = values * bytes_in(precision_);
  const std::size_t parts = pieces_of(a.rows, part_terms);
  const auto lanes_in = [&](std::size_t count) { return static_cast<int>(padded(count) / tiling_.lanes); };
  const std::size_t items = tiling_.tile_m / tiling_.block_m * (tiling_.tile_n / tiling_.block_n);

  const bool is_whole_sum = kept_ == 0 && parts == 1;
  const Buffer& high = high_.at_least(queue_, bytes);
  const Buffer& target = is_whole_sum ? high : parts_.at_least(queue_, parts * bytes);
  queue_.launch(
      multiply_parts_,
      {{pieces_of(columns_, tiling_.tile_n) * items, pieces_of(rows_, tiling_.tile_m), parts}, {items, 1, 1}},
      {v.values, a.values, lanes_in(rows_), lanes_in(columns_), static_cast<int>(a.rows), symmetric ? 1 : 0,
       target});
  if (!is_whole_sum) {
    queue_.launch(
        add_parts_, {{values / tiling_.lanes, 1, 1}, {64, 1, 1}},
        {target, static_cast<int>(parts), lanes_in(values), kept_, high, low_.at_least(queue_, bytes)});
  }
  kept_ = is_whole_sum ? 1 : 2;
}

Matrix ProductSum::take() {
  Matrix sum(rows_, columns_);
  const std::size_t stride = padded(columns_);
  for (int n = 0; n < kept_; ++n) {
    const auto add_term = [&](const auto& term) {
      for (std::size_t row = 0; row < rows_; ++row) {
        std::transform(sum.row(row).begin(), sum.row(row).end(), &term[row * stride], sum.row(row).begin(),
                       std::plus{});
      }
    };
    std::visit(add_term, read_reals(queue_, (n == 0 ? high_ : low_).buffer,
                                    {0, rows_ * stride * bytes_in(precision_)}, precision_));
  }
  for (std::size_t m = 0; symmetric_ && m < rows_; ++m) {
    for (std::size_t n = 0; n < m; ++n) {
      sum(m, n) = sum(n, m);
    }
  }
  clear();
  return sum;
}

Matrix ProductSum::multiply(const Matrix& v, const Matrix& a) {
  add(upload(v), upload(a));
  return take();
}

}  // namespace swsim
