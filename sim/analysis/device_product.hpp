// Sums of matrix products Vᵀ·A on a device. kernels/analysis/product.cl explains the method.
#pragma once

#include "sim/analysis/matrix.hpp"
#include "sim/solver/reals.hpp"

namespace swsim {

/// How the work is shared out, which changes the speed and never the result. Each is a power of 2.
struct ProductTiling {
  int tile_m, tile_n, tile_k;  ///< of a work-group; `tile_k` is 32 at most
  int block_m, block_n;        ///< of a work-item; `lanes` at least
  int lanes;                   ///< values in a vector

  static ProductTiling usual_for(const DeviceInfo& device, Precision precision);
};

struct DeviceMatrix {
  Buffer values;  ///< by rows, each padded to whole lanes
  std::size_t rows = 0;
  std::size_t columns = 0;
};

/// The error of a sum is under 1e-6 of the sum of its terms' sizes, however many they are.
class ProductSum {
 public:
  /// A device with no float64 works in float32.
  ProductSum(Device& device, Precision precision);
  ProductSum(Device& device, Precision precision, const ProductTiling& tiling);

  /// The matrix must hold no NaN.
  DeviceMatrix upload(const Matrix& matrix) const;

  /// Adds Vᵀ·A. Both have the same rows, and as many columns as in the sum's other terms.
  void add(const DeviceMatrix& v, const DeviceMatrix& a) { add(v, a, false); }
  /// Adds Aᵀ·A, at about half the cost.
  void add_square(const DeviceMatrix& a) { add(a, a, true); }

  /// Returns the sum, and starts a new one.
  Matrix take();
  void clear() { kept_ = 0; }

  /// A whole product, while no sum is under way.
  Matrix multiply(const Matrix& v, const Matrix& a);

 private:
  void add(const DeviceMatrix& v, const DeviceMatrix& a, bool symmetric);
  std::size_t padded(std::size_t count) const {
    return (count + tiling_.lanes - 1) / tiling_.lanes * tiling_.lanes;
  }

  /// A buffer that grows on demand, and loses its contents when it does.
  struct Scratch {
    const Buffer& at_least(Queue& queue, std::size_t wanted_bytes);
    Buffer buffer;
    std::size_t bytes = 0;
  };

  Queue& queue_;
  Precision precision_;
  ProductTiling tiling_;
  Kernel multiply_parts_;
  Kernel add_parts_;
  Scratch parts_;
  Scratch high_;
  Scratch low_;
  int kept_ = 0;  ///< 0: the sum is empty; 1: it is `high_`; 2: it is `high_` + `low_`
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  bool symmetric_ = false;
};

}  // namespace swsim
