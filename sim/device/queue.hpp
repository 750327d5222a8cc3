// Memory, programs and launches on one device, in order. Failures throw MachineError.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sim/device/device.hpp"

namespace swsim {

/// A shared handle to device memory. A kernel sees a default-made one as a null pointer.
class Buffer {
 public:
  explicit operator bool() const { return memory_ != nullptr; }
  bool operator<(const Buffer& other) const { return memory_.owner_before(other.memory_); }

 private:
  friend class Queue;
  struct Memory;
  std::shared_ptr<Memory> memory_;
};

class Kernel {
  friend class Queue;
  struct Code;
  std::shared_ptr<Code> code_;
};

/// A buffer, or a value passed by its bytes.
class Argument {
 public:
  Argument(Buffer buffer) : buffer_(std::move(buffer)) {}

  template <typename Value>
  requires std::is_trivially_copyable_v<Value> Argument(const Value& value) : size_(sizeof value) {
    static_assert(sizeof value <= sizeof bytes_);
    std::memcpy(bytes_.data(), &value, sizeof value);
  }

 private:
  friend class Queue;
  Buffer buffer_;
  std::array<std::byte, 64> bytes_{};
  std::size_t size_ = 0;
};

using Arguments = std::vector<Argument>;
Arguments operator+(Arguments first, const Arguments& rest);

/// Work-items in three dimensions. They are rounded up to whole groups.
struct LaunchSize {
  std::array<std::size_t, 3> items;
  std::array<std::size_t, 3> group;
  std::size_t first_row = 0;  ///< the second dimension counts from this
};

/// Equally spaced runs of bytes in a buffer. On the host they lie end to end.
struct Region {
  std::size_t offset = 0;
  std::size_t run_bytes = 0;
  std::size_t runs = 1;
  std::size_t stride = 0;
};

/// A file under kernels/, and the macros and compiler options to build it with.
struct Program {
  std::string file;
  std::map<std::string, std::string> macros;
  std::string options = {};

  template <typename Number>
  Program& define(const std::string& name, Number value) {
    macros[name] = std::to_string(static_cast<int>(value));
    return *this;
  }
};

class Queue {
 public:
  explicit Queue(const DeviceInfo& info);
  ~Queue();

  /// Filled with zeros.
  Buffer allocate(std::size_t bytes);
  void copy(const Buffer& source, const Buffer& target);
  /// Within one buffer, to the same shape at another offset.
  void copy(const Buffer& buffer, const Region& source, std::size_t target_offset);

  /// Does not wait for earlier work: the queue keeps `bytes` until they are sent.
  void write(const Buffer& buffer, const Region& region, std::vector<std::byte> bytes);
  /// Waits for earlier work.
  void read(const Buffer& buffer, const Region& region, void* target);

  /// The same at a GPU's full speed, for one of a few sizes. The bytes stay valid until the next transfer.
  std::span<const std::byte> view(const Buffer& buffer, const Region& region);

  /// For a device that has the host's memory. It waits for earlier work, and none may use the buffer until
  /// the result is gone.
  std::shared_ptr<std::byte> map(const Buffer& buffer);

  /// These two are for regions that move again and again, which a GPU takes through pinned memory. Neither
  /// waits. The result of the first waits for the bytes, and gives them once.
  std::function<std::vector<std::byte>()> begin_read(const Buffer& buffer, const Region& region);
  void begin_write(const Buffer& buffer, const Region& region, std::vector<std::byte> bytes);

  template <typename Value>
  void write(const Buffer& buffer, const std::vector<Value>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    write(buffer, {0, bytes.size()}, {bytes.begin(), bytes.end()});
  }

  template <typename Value>
  Buffer upload(const std::vector<Value>& values) {
    Buffer buffer = allocate(values.size() * sizeof(Value));
    write(buffer, values);
    return buffer;
  }

  template <typename Value>
  std::vector<Value> download(const Buffer& buffer, std::size_t count) {
    std::vector<Value> values(count);
    read(buffer, {0, count * sizeof(Value)}, values.data());
    return values;
  }

  /// Builds the program as OpenCL C 1.2, unless this queue has done so already.
  Kernel kernel(const Program& program, const std::string& name);
  /// The arguments come in parts, since joining them would slow the steps of a small grid.
  void launch(const Kernel& kernel, const LaunchSize& range, const Arguments& first,
              const Arguments& second = {}, const Arguments& third = {});
  /// Has the device start on what is queued.
  void flush();
  void finish();

  /// Of the buffers that exist now.
  std::size_t allocated_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace swsim
