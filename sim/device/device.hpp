// Finding, choosing and opening an OpenCL device.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace swsim {

struct DeviceInfo {
  int index = 0;  ///< over all platforms
  std::string name;
  std::string platform;
  std::string driver_version;
  bool is_gpu = false;
  bool is_nvidia = false;
  bool has_float64 = false;
  bool has_fma = false;
  int compute_units = 0;
  int float_vector_width = 1;
  std::size_t max_work_group_size = 0;
  std::size_t local_memory_bytes = 0;
  std::size_t memory_bytes = 0;
  std::size_t max_buffer_bytes = 0;
  bool runs_kernels = true;  ///< false with an old driver, such as Mesa's Clover
};

/// This process's place among those of one job on one machine, which share its GPUs or cores.
struct NodeShare {
  int rank = 0;
  int ranks = 1;
};

/// Throws MachineError, with what to install, when there is none.
std::vector<DeviceInfo> list_devices(NodeShare share = {});

/// `wanted` is auto, cpu, gpu, an index or part of a name. Of several that match, one that can run the
/// kernels comes first, and then a GPU. Throws InputError when nothing matches.
DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted,
                         NodeShare share = {});

class Queue;

/// An open device. OpenCL starts threads, so block signals before opening or listing any.
class Device {
 public:
  /// `slab` is its place among those that this process drives.
  explicit Device(const std::string& wanted = "auto", NodeShare share = {}, NodeShare slab = {});
  /// One from `list_devices`. Only the features that `info` lists are used, so a test can switch some off.
  explicit Device(DeviceInfo info, std::size_t sharing_ranks = 1);
  ~Device();

  const DeviceInfo& info() const { return info_; }
  /// The memory that this process may fill: its part of what it shares with other ranks.
  std::size_t memory_budget_bytes() const { return memory_budget_bytes_; }
  Queue& queue() { return *queue_; }

 private:
  DeviceInfo info_;
  std::size_t memory_budget_bytes_;
  std::unique_ptr<Queue> queue_;
};

}  // namespace swsim
