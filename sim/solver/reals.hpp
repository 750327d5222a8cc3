// Moving doubles to a device that works in either precision.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "sim/device/queue.hpp"
#include "sim/model/state.hpp"

namespace swsim {

inline std::size_t bytes_in(Precision precision) { return precision == Precision::float64 ? 8 : 4; }

/// The kernels' `wide`.
inline Precision widest_precision(const DeviceInfo& device) {
  return device.has_float64 ? Precision::float64 : Precision::float32;
}

std::vector<std::byte> narrowed(std::span<const double> values, Precision precision);

/// For records that hold nothing but reals.
template <typename Record>
std::vector<std::byte> narrowed_records(const std::vector<Record>& records, Precision precision) {
  std::vector<double> values(records.size() * sizeof(Record) / sizeof(double));
  std::memcpy(values.data(), records.data(), records.size() * sizeof(Record));
  return narrowed(values, precision);
}

Argument real_argument(double value, Precision precision);
RealArray read_reals(Queue& queue, const Buffer& buffer, const Region& region, Precision precision);
RealArray reals_from(std::span<const std::byte> bytes, Precision precision);
RealArray reals_from(std::span<const std::byte> bytes, const Region& region, Precision precision);
Field widened(const RealArray& values);

/// With the macros that kernels/base/real.cl asks for.
Program real_program(const std::string& file, Precision precision, int lanes = 1);

/// One work-item for each element of a stack of planes.
LaunchSize plane_launch(std::size_t width, std::size_t height, std::size_t planes);

}  // namespace swsim
