#include "sim/device/queue.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>
#include <thread>

#include "sim/core/errors.hpp"
#include "sim/device/kernel_cache.hpp"
#include "sim/device/kernel_source.hpp"
#include "sim/device/opencl.hpp"

namespace swsim {

struct Buffer::Memory {
  cl::Buffer handle;
  std::size_t bytes = 0;
};

struct Kernel::Code {
  cl::Kernel handle;
  std::string activity;
};

struct Queue::State {
  /// Host memory that a GPU reaches by itself. It is slow to get, and so is used again.
  struct Pinned {
    cl::Buffer handle;
    std::span<std::byte> bytes;
    cl::Event last_use{};
  };

  struct Transfer {
    cl::Event done;
    std::vector<std::byte> bytes;
  };

  cl::Event begin_read(const cl::Buffer& handle, const Region& region, void* target) const;
  cl::Event begin_write(const cl::Buffer& handle, const Region& region, const void* source) const;

  std::shared_ptr<Pinned> free_pinned(std::size_t size) {
    for (const auto& some : pinned) {
      if (some.use_count() == 1 && some->bytes.size() == size &&
          some->last_use.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE) {
        return some;
      }
    }
    cl_int status = CL_SUCCESS;
    const cl::Buffer handle(*context, CL_MEM_ALLOC_HOST_PTR, size);
    void* const first = commands->enqueueMapBuffer(handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size,
                                                   nullptr, nullptr, &status);
    check_opencl(status, "allocating");
    return pinned.emplace_back(
        std::make_shared<Pinned>(Pinned{handle, {static_cast<std::byte*>(first), size}}));
  }

  /// Frees the host copies of finished transfers, and waits if the unfinished ones hold too much memory.
  void retire_transfers() {
    constexpr std::size_t most_held_bytes = 256 << 20;
    while (!transfers.empty()) {
      const Transfer& oldest = transfers.front();
      if (held_bytes > most_held_bytes) {
        check_opencl(oldest.done.wait(), "sending data");
      } else if (oldest.done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
        return;
      }
      held_bytes -= oldest.bytes.size();
      transfers.pop_front();
    }
  }

  cl::Program build(const std::string& source, const std::string& file, const std::string& options) const {
    const ExitExplainer explainer;
    // Denormal numbers are slow on CPUs. Finite-maths options would remove the checks for NaN.
    const std::string all_options = "-cl-std=CL1.2 -cl-denorms-are-zero -w " + options;
    // PoCL 5 fails now and then while another process puts the same program into the cache.
    constexpr int attempts = 5;
    for (int attempt = 1;; ++attempt) {
      cl::Program program(*context, source, false);
      if (program.build({device}, all_options.c_str()) == CL_SUCCESS) {
        return program;
      }
      if (attempt == attempts) {
        throw MachineError(
            "the OpenCL driver could not build {}. If its cache (~/.cache/swsim) is full or damaged, delete "
            "it.\n{}",
            file, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(50 * attempt));
    }
  }

  cl::Device device;
  std::shared_ptr<cl::Context> context;
  std::shared_ptr<cl::CommandQueue> commands;
  std::string device_macros;
  std::map<std::string, cl::Program> programs;
  std::deque<Transfer> transfers;
  std::size_t held_bytes = 0;
  bool is_gpu = false;
  std::vector<std::shared_ptr<Pinned>> pinned;
  std::vector<std::weak_ptr<Buffer::Memory>> buffers;
};

namespace {

/// A Region as OpenCL's rectangle calls take it.
struct Rectangle {
  explicit Rectangle(const Region& region)
      : stride(std::max(region.stride, region.run_bytes)), size{region.run_bytes, region.runs, 1} {}
  cl::array<std::size_t, 3> origin(std::size_t offset) const { return {offset % stride, offset / stride, 0}; }

  std::size_t stride;
  cl::array<std::size_t, 3> size;
};

constexpr cl::array<std::size_t, 3> host_origin{};

/// One for all the queues on a device, for as long as any of them has it.
template <typename Shared, typename... Parameters>
std::shared_ptr<Shared> shared_on(const DeviceInfo& info, const Parameters&... parameters) {
  static std::mutex mutex;
  static std::map<int, std::weak_ptr<Shared>> by_device;
  const std::scoped_lock lock(mutex);
  auto shared = by_device[info.index].lock();
  if (!shared) {
    cl_int status = CL_SUCCESS;
    shared = std::make_shared<Shared>(parameters..., &status);
    check_opencl(status, "opening " + info.name);
    by_device[info.index] = shared;
  }
  return shared;
}

}  // namespace

Arguments operator+(Arguments first, const Arguments& rest) {
  constexpr std::size_t of_a_step = 28;
  first.reserve(std::max(first.size() + rest.size(), of_a_step));
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

Queue::Queue(const DeviceInfo& info) : state_(std::make_unique<State>()) {
  cl_int status = CL_SUCCESS;
  state_->device = opencl_devices().at(info.index);
  // A GPU would give two contexts turns.
  state_->context = shared_on<cl::Context>(info, state_->device, nullptr, nullptr, nullptr);
  state_->is_gpu = info.is_gpu;
  // PoCL 3 may abort if one kernel runs twice at once in two sizes, so the queues on a CPU are one.
  constexpr cl_command_queue_properties in_order = 0;
  state_->commands =
      info.is_gpu ? std::make_shared<cl::CommandQueue>(*state_->context, state_->device, in_order, &status)
                  : shared_on<cl::CommandQueue>(info, *state_->context, state_->device, in_order);
  check_opencl(status, "opening " + info.name);
  state_->device_macros = fmt::format(
      "#define ON_GPU {:d}\n#define ON_NVIDIA {:d}\n#define HAS_FLOAT64 {:d}\n#define HAS_FMA {:d}\n",
      info.is_gpu, info.is_nvidia, info.has_float64, info.has_fma);
}

// Wait, because transfers may still be reading host memory, and PoCL may still be compiling.
Queue::~Queue() {
  for (const auto& pinned : state_->pinned) {
    state_->commands->enqueueUnmapMemObject(pinned->handle, pinned->bytes.data());
  }
  state_->commands->finish();
}

Buffer Queue::allocate(std::size_t bytes) {
  bytes = std::max<std::size_t>((bytes + 3) / 4 * 4, 4);  // whole words, for the fill below
  cl_int status = CL_SUCCESS;
  Buffer buffer;
  buffer.memory_ = std::make_shared<Buffer::Memory>(
      Buffer::Memory{cl::Buffer(*state_->context, CL_MEM_READ_WRITE, bytes, nullptr, &status), bytes});
  check_opencl(status, "allocating");
  std::erase_if(state_->buffers, [](const auto& memory) { return memory.expired(); });
  state_->buffers.push_back(buffer.memory_);
  check_opencl(state_->commands->enqueueFillBuffer(buffer.memory_->handle, cl_uint{0}, 0, bytes),
               "allocating");
  return buffer;
}

void Queue::copy(const Buffer& source, const Buffer& target) {
  check_opencl(state_->commands->enqueueCopyBuffer(source.memory_->handle, target.memory_->handle, 0, 0,
                                                   source.memory_->bytes),
               "copying");
}

void Queue::copy(const Buffer& buffer, const Region& source, std::size_t target_offset) {
  const Rectangle shape(source);
  const cl::Buffer& handle = buffer.memory_->handle;
  check_opencl(state_->commands->enqueueCopyBufferRect(handle, handle, shape.origin(source.offset),
                                                       shape.origin(target_offset), shape.size, shape.stride,
                                                       0, shape.stride, 0),
               "copying");
}

cl::Event Queue::State::begin_write(const cl::Buffer& handle, const Region& region,
                                    const void* source) const {
  const Rectangle shape(region);
  cl::Event done;
  check_opencl(region.runs == 1 ? commands->enqueueWriteBuffer(handle, CL_FALSE, region.offset,
                                                               region.run_bytes, source, nullptr, &done)
                                : commands->enqueueWriteBufferRect(
                                      handle, CL_FALSE, shape.origin(region.offset), host_origin, shape.size,
                                      shape.stride, 0, region.run_bytes, 0, source, nullptr, &done),
               "sending data");
  return done;
}

void Queue::write(const Buffer& buffer, const Region& region, std::vector<std::byte> bytes) {
  if (bytes.empty()) {
    return;
  }
  state_->retire_transfers();
  state_->held_bytes += bytes.size();
  cl::Event done = state_->begin_write(buffer.memory_->handle, region, bytes.data());
  state_->transfers.push_back({std::move(done), std::move(bytes)});
}

void Queue::begin_write(const Buffer& buffer, const Region& region, std::vector<std::byte> bytes) {
  if (!state_->is_gpu) {
    write(buffer, region, std::move(bytes));
    return;
  }
  const auto pinned = state_->free_pinned(bytes.size());
  std::ranges::copy(bytes, pinned->bytes.begin());
  pinned->last_use = state_->begin_write(buffer.memory_->handle, region, pinned->bytes.data());
}

cl::Event Queue::State::begin_read(const cl::Buffer& handle, const Region& region, void* target) const {
  const Rectangle shape(region);
  cl::Event done;
  check_opencl(region.runs == 1 ? commands->enqueueReadBuffer(handle, CL_FALSE, region.offset,
                                                              region.run_bytes, target, nullptr, &done)
                                : commands->enqueueReadBufferRect(
                                      handle, CL_FALSE, shape.origin(region.offset), host_origin, shape.size,
                                      shape.stride, 0, region.run_bytes, 0, target, nullptr, &done),
               "computing");
  return done;
}

void Queue::read(const Buffer& buffer, const Region& region, void* target) {
  check_opencl(state_->begin_read(buffer.memory_->handle, region, target).wait(), "computing");
  state_->retire_transfers();
}

std::span<const std::byte> Queue::view(const Buffer& buffer, const Region& region) {
  const auto pinned = state_->free_pinned(region.run_bytes * region.runs);
  pinned->last_use = state_->begin_read(buffer.memory_->handle, region, pinned->bytes.data());
  check_opencl(pinned->last_use.wait(), "computing");
  return pinned->bytes;
}

std::shared_ptr<std::byte> Queue::map(const Buffer& buffer) {
  cl_int status = CL_SUCCESS;
  const auto& [handle, bytes] = *buffer.memory_;
  void* const first = state_->commands->enqueueMapBuffer(handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                         bytes, nullptr, nullptr, &status);
  check_opencl(status, "computing");
  return {static_cast<std::byte*>(first), [this, buffer](std::byte* mapped) {
            state_->commands->enqueueUnmapMemObject(buffer.memory_->handle, mapped);
          }};
}

std::function<std::vector<std::byte>()> Queue::begin_read(const Buffer& buffer, const Region& region) {
  if (state_->is_gpu) {
    const auto pinned = state_->free_pinned(region.run_bytes * region.runs);
    pinned->last_use = state_->begin_read(buffer.memory_->handle, region, pinned->bytes.data());
    return [pinned] {
      check_opencl(pinned->last_use.wait(), "computing");
      return std::vector(pinned->bytes.begin(), pinned->bytes.end());
    };
  }
  const std::shared_ptr<State::Transfer> transfer(new State::Transfer, [](const State::Transfer* unused) {
    unused->done.wait();  // the device may still be writing
    delete unused;
  });
  transfer->bytes.resize(region.run_bytes * region.runs);
  transfer->done = state_->begin_read(buffer.memory_->handle, region, transfer->bytes.data());
  return [transfer] {
    check_opencl(transfer->done.wait(), "computing");
    return std::move(transfer->bytes);
  };
}

Kernel Queue::kernel(const Program& program, const std::string& name) {
  std::string macros = state_->device_macros;
  for (const auto& [macro, value] : program.macros) {
    macros += fmt::format("#define {} {}\n", macro, value);
  }
  const std::string key = program.file + program.options + macros;
  if (!state_->programs.contains(key)) {
    state_->programs[key] =
        state_->build(macros + kernel_source(program.file), program.file, program.options);
  }
  cl_int status = CL_SUCCESS;
  Kernel kernel;
  kernel.code_ = std::make_shared<Kernel::Code>(
      Kernel::Code{cl::Kernel(state_->programs[key], name.c_str(), &status), "running " + name});
  check_opencl(status, "loading " + name);
  return kernel;
}

void Queue::launch(const Kernel& kernel, const LaunchSize& range, const Arguments& first,
                   const Arguments& second, const Arguments& third) {
  Kernel::Code& code = *kernel.code_;
  cl_uint position = 0;
  for (const Arguments* const part : {&first, &second, &third}) {
    for (const Argument& argument : *part) {
      cl_mem memory = argument.buffer_ ? argument.buffer_.memory_->handle() : nullptr;
      check_opencl(argument.size_ > 0 ? code.handle.setArg(position, argument.size_, argument.bytes_.data())
                                      : code.handle.setArg(position, sizeof(cl_mem), &memory),
                   code.activity);
      ++position;
    }
  }
  const auto& [items, group, first_row] = range;
  const auto rounded = [](std::size_t count, std::size_t size) { return (count + size - 1) / size * size; };
  check_opencl(state_->commands->enqueueNDRangeKernel(
                   code.handle, {0, first_row, 0},
                   {rounded(items[0], group[0]), rounded(items[1], group[1]), rounded(items[2], group[2])},
                   {group[0], group[1], group[2]}),
               code.activity);
}

void Queue::flush() { check_opencl(state_->commands->flush(), "computing"); }

void Queue::finish() { check_opencl(state_->commands->finish(), "computing"); }

std::size_t Queue::allocated_bytes() const {
  std::size_t bytes = 0;
  for (const auto& buffer : state_->buffers) {
    const auto memory = buffer.lock();
    bytes += memory ? memory->bytes : 0;
  }
  return bytes;
}

}  // namespace swsim
