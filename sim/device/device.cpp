#include "sim/device/device.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/device/driver_quirks.hpp"
#include "sim/device/opencl.hpp"
#include "sim/device/queue.hpp"

namespace swsim {
namespace {

/// The kernels are OpenCL C 1.2, and are compiled at run time. The plain ones need work-groups of 8 by 8.
bool runs_kernels(const cl::Device& device) {
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  return device.getInfo<CL_DEVICE_AVAILABLE>() != 0 && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0 &&
         !language.starts_with("OpenCL C 1.0") && !language.starts_with("OpenCL C 1.1") &&
         device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() >= 64;
}

DeviceInfo describe(const cl::Device& device, int index) {
  const auto extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const auto type = device.getInfo<CL_DEVICE_TYPE>();
  return {
      .index = index,
      .name = device.getInfo<CL_DEVICE_NAME>(),
      .platform = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
      .driver_version = device.getInfo<CL_DRIVER_VERSION>(),
      .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0,
      .is_nvidia = extensions.find("cl_nv_compiler_options") != std::string::npos,
      .has_float64 = extensions.find("cl_khr_fp64") != std::string::npos,
      .has_fma = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_FMA) != 0,
      .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
      .float_vector_width = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()),
      .max_work_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
      .local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
      .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .runs_kernels = runs_kernels(device),
  };
}

/// Every device that matches `wanted`.
std::vector<DeviceInfo> candidates(const std::vector<DeviceInfo>& devices, const std::string& wanted) {
  const std::string name = lower_case(wanted);
  const bool is_index = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  const auto has_index = [&](const DeviceInfo& device) { return std::to_string(device.index) == name; };
  // A long number, such as 4090, is part of a name and not an index.
  const bool by_index = is_index && name.size() <= 2;
  std::vector<DeviceInfo> found;
  std::ranges::copy_if(devices, std::back_inserter(found), [&](const DeviceInfo& device) {
    if (name == "auto") {
      return true;
    }
    if (name == "gpu" || name == "cpu") {
      return device.is_gpu == (name == "gpu");
    }
    return by_index ? has_index(device)
                    : lower_case(device.name + ' ' + device.platform).find(name) != std::string::npos;
  });
  return found;
}

/// The matching devices of the most powerful model. Several ranks on one machine take them in turn.
std::vector<DeviceInfo> best_candidates(const std::vector<DeviceInfo>& devices, const std::string& wanted) {
  auto found = candidates(devices, wanted);
  if (found.empty()) {
    std::string listed;
    for (const auto& device : devices) {
      listed += fmt::format("\n  {}: {} ({})", device.index, device.name, device.is_gpu ? "gpu" : "cpu");
    }
    throw InputError("no device matches '{}'. Give auto, cpu, gpu, an index or part of a name:{}", wanted,
                     listed);
  }
  // Compute units come last, because an integrated GPU can report more of them than a faster card.
  const DeviceInfo best = *std::ranges::max_element(found, {}, [](const DeviceInfo& device) {
    return std::tuple(device.runs_kernels, device.is_gpu, device.is_nvidia, device.has_float64,
                      device.compute_units);
  });
  std::erase_if(found, [&](const DeviceInfo& device) {
    return device.name != best.name || device.platform != best.platform ||
           device.runs_kernels != best.runs_kernels;
  });
  return found;
}

std::size_t users_per_device(const std::string& wanted, NodeShare share, std::size_t slabs) {
  const auto devices = best_candidates(list_devices(share), wanted);
  if (devices.front().is_gpu && std::getenv("SLURM_GPUS_PER_TASK") != nullptr) {
    share.ranks = 1;  // Slurm shows each rank only the GPUs that are its own
  }
  return (share.ranks * slabs + devices.size() - 1) / devices.size();
}

}  // namespace

std::vector<DeviceInfo> list_devices(NodeShare share) {
  prepare_drivers(share);
  std::vector<DeviceInfo> devices;
  for (const auto& device : opencl_devices()) {
    devices.push_back(describe(device, static_cast<int>(devices.size())));
  }
  if (devices.empty()) {
    throw MachineError(
        "no OpenCL device was found. Install a driver: pocl-opencl-icd for any CPU, nvidia-opencl-icd for "
        "NVIDIA, rocm-opencl-icd for AMD or intel-opencl-icd for Intel graphics. On a cluster, load the "
        "module of the GPU's driver");
  }
  return devices;
}

DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted, NodeShare share) {
  const auto best = best_candidates(devices, wanted);
  return best[share.rank % best.size()];
}

Device::Device(const std::string& wanted, NodeShare share, NodeShare slab)
    : Device(choose_device(list_devices(share), wanted, {share.rank * slab.ranks + slab.rank}),
             users_per_device(wanted, share, slab.ranks)) {}

Device::Device(DeviceInfo info, std::size_t sharing_ranks)
    : info_(std::move(info)),
      memory_budget_bytes_(info_.memory_bytes / sharing_ranks / 10 * 9),  // the driver needs some for itself
      queue_(info_.runs_kernels
                 ? std::make_unique<Queue>(info_)
                 : throw MachineError(
                       "{} cannot run the kernels, which need a compiler of OpenCL C 1.2 and work-groups of "
                       "64. Install a newer driver, or pocl-opencl-icd for the CPU",
                       info_.name)) {}

Device::~Device() = default;

}  // namespace swsim
