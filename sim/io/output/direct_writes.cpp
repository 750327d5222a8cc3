#include "sim/io/output/direct_writes.hpp"

#include <endian.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>

#include "sim/core/errors.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {
namespace {

template <typename Stored, typename Value>
void store_big_endian(std::span<const Value> values, char* target) {
  for (const Value value : values) {
    if constexpr (sizeof(Stored) == 8) {
      const std::uint64_t bits = htobe64(std::bit_cast<std::uint64_t>(static_cast<Stored>(value)));
      std::memcpy(target, &bits, sizeof bits);
    } else {
      const std::uint32_t bits = htobe32(std::bit_cast<std::uint32_t>(static_cast<Stored>(value)));
      std::memcpy(target, &bits, sizeof bits);
    }
    target += sizeof(Stored);
  }
}

}  // namespace

void store_values(StoredType type, ValueSpan values, char* target) {
  std::visit(
      [&]<typename Value>(std::span<const Value> span) {
        if constexpr (std::is_same_v<Value, char>) {
          std::ranges::copy(span, target);
        } else if (type == StoredType::float64) {
          store_big_endian<double>(span, target);
        } else if (type == StoredType::float32) {
          store_big_endian<float>(span, target);
        } else {
          store_big_endian<std::int32_t>(span, target);
        }
      },
      values);
}

void write_values(const std::filesystem::path& file, std::int64_t offset, StoredType type, ValueSpan values) {
  constexpr std::size_t values_at_a_time = 1 << 20;
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  bool written = descriptor >= 0;
  std::string bytes;
  for (std::size_t first = 0; written && first < size_of(values); first += values_at_a_time) {
    const std::size_t count = std::min(values_at_a_time, size_of(values) - first);
    bytes.resize(count * bytes_of(type));
    store_values(type, std::visit([&](auto span) { return ValueSpan(span.subspan(first, count)); }, values),
                 bytes.data());
    written = write_at(descriptor, bytes, offset + static_cast<std::int64_t>(first * bytes_of(type)));
  }
  if (const int cause = errno; close(descriptor) != 0 || !written) {
    throw MachineError("cannot write {}: {}", file.string(), std::strerror(written ? errno : cause));
  }
}

}  // namespace swsim
