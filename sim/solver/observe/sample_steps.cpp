#include "sim/solver/observe/sample_steps.hpp"

#include <algorithm>

namespace swsim {
namespace {

/// Wider strides would save next to nothing.
constexpr double widest_stride_steps = 256;

/// A well-mixed function of a step. It is part of the results, so it may not depend on a library's version.
std::uint64_t scrambled(Step step) {
  auto bits = static_cast<std::uint64_t>(step);
  for (int round = 0; round < 3; ++round) {
    bits = (bits ^ (bits >> 31U)) * 0x9e3779b97f4a7c15U;  // 2^64 over the golden ratio
  }
  return bits >> 32U;
}

}  // namespace

SampleSteps::SampleSteps(Step begin, Step end, double spacing_steps)
    : begin_(begin),
      end_(end),
      stride_steps_(static_cast<Step>(std::clamp(spacing_steps, 1.0, widest_stride_steps))) {}

Step SampleSteps::sample_in(std::int64_t stride) const {
  const Step first = begin_ + 1 + stride * stride_steps_;
  return std::min(stride == 0 ? first : first + static_cast<Step>(scrambled(first) % stride_steps_), end_);
}

Step SampleSteps::next_after(Step step) const {
  const std::int64_t stride = std::max<Step>(step - begin_, 0) / stride_steps_;
  return sample_in(sample_in(stride) > step ? stride : stride + 1);
}

double SampleSteps::weight_up_to(Step step) const {
  if (step <= begin_ || step >= end_) {
    return static_cast<double>(std::clamp(step, begin_, end_) - begin_);
  }
  const std::int64_t stride = (step - begin_ - 1) / stride_steps_;
  const Step latest = sample_in(sample_in(stride) <= step ? stride : stride - 1);
  return static_cast<double>(latest + next_after(step) - 2 * begin_) / 2;
}

}  // namespace swsim
