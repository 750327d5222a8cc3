#include "sim/solver/reals.hpp"

#include "sim/parallel/team.hpp"

namespace swsim {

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
  const std::size_t count = region.runs * region.run_bytes / bytes_in(precision);
  RealArray values = precision == Precision::float64 ? RealArray(std::vector<double>(count))
                                                     : RealArray(std::vector<float>(count));
  std::visit([&](auto& array) { queue.read(buffer, region, array.data()); }, values);
  return values;
}

RealArray reals_from(std::span<const std::byte> bytes, Precision precision) {
  return precision == Precision::float64 ? RealArray(values_from<double>(bytes))
                                         : RealArray(values_from<float>(bytes));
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
