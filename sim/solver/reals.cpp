#include "sim/solver/reals.hpp"

#include <algorithm>

#include "sim/parallel/team.hpp"

namespace swsim {
namespace {

RealArray reals_for(const Region& region, Precision precision) {
  const std::size_t count = region.runs * region.run_bytes / bytes_in(precision);
  return precision == Precision::float64 ? RealArray(std::vector<double>(count))
                                         : RealArray(std::vector<float>(count));
}

}  // namespace

std::vector<std::byte> narrowed(std::span<const double> values, Precision precision) {
  if (precision == Precision::float64) {
    const auto bytes = std::as_bytes(values);
    return {bytes.begin(), bytes.end()};
  }
  std::vector<std::byte> bytes(values.size() * sizeof(float));
  std::byte* next = bytes.data();
  for (const double value : values) {
    const auto narrow = static_cast<float>(value);
    std::memcpy(next, &narrow, sizeof narrow);
    next += sizeof narrow;
  }
  return bytes;
}

Argument real_argument(double value, Precision precision) {
  return precision == Precision::float64 ? Argument(value) : Argument(static_cast<float>(value));
}

RealArray read_reals(Queue& queue, const Buffer& buffer, const Region& region, Precision precision) {
  RealArray values = reals_for(region, precision);
  std::visit([&](auto& array) { queue.read(buffer, region, array.data()); }, values);
  return values;
}

RealArray reals_from(std::span<const std::byte> bytes, Precision precision) {
  return precision == Precision::float64 ? RealArray(values_from<double>(bytes))
                                         : RealArray(values_from<float>(bytes));
}

RealArray reals_from(std::span<const std::byte> bytes, const Region& region, Precision precision) {
  RealArray values = reals_for(region, precision);
  auto* const target =
      std::visit([](auto& array) { return std::as_writable_bytes(std::span(array)).data(); }, values);
  for (std::size_t run = 0; run < region.runs; ++run) {
    std::ranges::copy(bytes.subspan(region.offset + run * region.stride, region.run_bytes),
                      target + run * region.run_bytes);
  }
  return values;
}

Field widened(const RealArray& values) {
  return std::visit([](const auto& array) { return Field(array.begin(), array.end()); }, values);
}

Program real_program(const std::string& file, Precision precision, int lanes) {
  return Program{file, {}}.define("FLOAT64", precision == Precision::float64).define("LANES", lanes);
}

LaunchSize plane_launch(std::size_t width, std::size_t height, std::size_t planes) {
  return {{width, height, planes}, {32, 2, 1}};  // no larger than the tiled kernels' groups
}

}  // namespace swsim
