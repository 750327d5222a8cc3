#include "sim/solver/convolution.hpp"

#include "sim/model/filter_weights.hpp"
#include "sim/model/records.hpp"
#include "sim/solver/reals.hpp"

namespace swsim {
namespace {

static_assert(static_cast<int>(EdgeRule::reflect) == records::EDGE_REFLECT &&
              static_cast<int>(EdgeRule::nearest) == records::EDGE_NEAREST &&
              static_cast<int>(EdgeRule::wrap) == records::EDGE_WRAP &&
              static_cast<int>(EdgeRule::constant) == records::EDGE_CONSTANT);

struct ConvolutionPass {
  std::vector<double> weights;  ///< the southernmost row first
  std::size_t width;
  EdgeRule edge;
  double edge_value;
};

Field run_passes(Device& device, const Field& planes, int nx, int ny,
                 const std::vector<ConvolutionPass>& passes) {
  Queue& queue = device.queue();
  const Precision precision = widest_precision(device.info());
  const Kernel kernel = queue.kernel(real_program("kernels/smoothing/convolve.cl", precision), "convolve");
  const std::size_t bytes = planes.size() * bytes_in(precision);
  Buffer source = queue.upload(narrowed(planes, precision));
  Buffer result = queue.allocate(bytes);
  for (const auto& pass : passes) {
    queue.launch(kernel, plane_launch(nx, ny, planes.size() / nx / ny),
                 {nx, ny, source, queue.upload(narrowed(pass.weights, precision)),
                  static_cast<int>(pass.width), static_cast<int>(pass.weights.size() / pass.width),
                  static_cast<int>(pass.edge), real_argument(pass.edge_value, precision), result});
    std::swap(source, result);
  }
  return widened(read_reals(queue, source, {0, bytes}, precision));
}

}  // namespace

Field convolve(Device& device, const Field& planes, int nx, int ny, const SmoothSpec& smooth) {
  const auto& [filter, edge, edge_value] = smooth;
  if (filter.shape == FilterShape::full) {
    std::vector<double> weights;
    for (const auto& row : filter.rows) {
      weights.insert(weights.end(), row.begin(), row.end());
    }
    return run_passes(device, planes, nx, ny, {{weights, filter.rows.at(0).size(), edge, edge_value}});
  }
  const std::vector<double> weights = axis_weights(filter);
  return run_passes(device, planes, nx, ny,
                    {{weights, weights.size(), edge, edge_value}, {weights, 1, edge, edge_value}});
}

Field convolve(Device& device, const Field& planes, int nx, int ny, const AxisFilter& along_x,
               const AxisFilter& along_y) {
  return run_passes(
      device, planes, nx, ny,
      {{along_x.weights, along_x.weights.size(), along_x.edge, 0}, {along_y.weights, 1, along_y.edge, 0}});
}

}  // namespace swsim
