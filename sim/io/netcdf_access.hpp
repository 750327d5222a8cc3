// Safe use of the netCDF libraries. For sim/io alone: no header that other folders see includes this one.
#pragma once

#include <cerrno>
#include <filesystem>
#include <memory>
#include <mutex>
#include <netcdf>
#include <optional>
#include <string>

namespace swsim {

/// netCDF is not thread-safe, and output is written in the background. Hold this around every call into it.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lock_netcdf();

/// Throws InputError if the path is missing, or is a folder, a pipe or a device.
void require_regular_file(const std::filesystem::path& path);

/// A name for a file that netCDF will not misread. It holds for as long as this object exists.
class NetcdfName {
 public:
  enum class Use { open, create };
  explicit NetcdfName(const std::filesystem::path& path, Use use = Use::open);
  ~NetcdfName();
  NetcdfName(const NetcdfName&) = delete;
  NetcdfName& operator=(const NetcdfName&) = delete;

  const char* c_str() const { return name_.c_str(); }

 private:
  std::string name_;
  int descriptor_ = -1;
};

/// Closes under the lock, and never throws. A writer calls close() itself first, to learn of a failure.
struct NetcdfCloser {
  void operator()(netCDF::NcFile* file) const;
};
using NetcdfFile = std::unique_ptr<netCDF::NcFile, NetcdfCloser>;

/// Throws InputError if the file is missing, unreadable, not NetCDF or truncated.
NetcdfFile open_to_read(const std::filesystem::path& path);

/// For a file that will be read in long stretches. Its length is the caller's to check.
NetcdfFile open_with_buffer(const std::filesystem::path& path, std::size_t most_block_bytes);

/// An attribute of type NC_CHAR or NC_STRING. Absent if there is none, or if it holds numbers.
std::optional<std::string> text_attribute(const netCDF::NcVar& variable, const std::string& name);
std::optional<std::string> text_attribute(const netCDF::NcGroup& file, const std::string& name);

/// Throws InputError, or MachineError if memory ran out or the disk failed.
[[noreturn]] void throw_read_error(const std::filesystem::path& path,
                                   const netCDF::exceptions::NcException& error);
/// Throws MachineError.
[[noreturn]] void throw_write_error(const std::filesystem::path& path,
                                    const netCDF::exceptions::NcException& error);

/// Runs `action` under the lock. A netCDF exception becomes an error that names the file.
template <typename Action>
auto reading(const std::filesystem::path& path, Action&& action) {
  const auto lock = lock_netcdf();
  try {
    return action();
  } catch (const netCDF::exceptions::NcException& error) {
    throw_read_error(path, error);
  }
}

/// As `reading`, for output.
template <typename Action>
auto writing(const std::filesystem::path& path, Action&& action) {
  const auto lock = lock_netcdf();
  try {
    errno = 0;
    return action();
  } catch (const netCDF::exceptions::NcException& error) {
    throw_write_error(path, error);
  }
}

}  // namespace swsim
