#include "sim/io/netcdf_access.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/errors.hpp"
#include "sim/io/netcdf_length.hpp"

namespace swsim {
namespace {

/// The first line of the message: netcdf-cxx4 adds a place in its own source.
std::string_view cause_of(const netCDF::exceptions::NcException& error) {
  const std::string_view message = error.what();
  return message.substr(0, message.find('\n'));
}

std::optional<std::string> text_attribute_by_id(int file, int variable, const std::string& name) {
  const auto lock = lock_netcdf();
  nc_type type = NC_NAT;
  std::size_t length = 0;
  if (nc_inq_att(file, variable, name.c_str(), &type, &length) != NC_NOERR) {
    return std::nullopt;
  }
  if (type == NC_CHAR) {
    std::string text(length, '\0');
    netCDF::ncCheck(nc_get_att_text(file, variable, name.c_str(), text.data()), __FILE__, __LINE__);
    return text.substr(0, text.find('\0'));
  }
  if (type != NC_STRING || length == 0) {
    return std::nullopt;
  }
  std::vector<char*> strings(length);
  netCDF::ncCheck(nc_get_att_string(file, variable, name.c_str(), strings.data()), __FILE__, __LINE__);
  std::string text = strings.front() != nullptr ? strings.front() : "";
  nc_free_string(length, strings.data());
  return text;
}

/// netCDF probes HDF5 by trial and error, and turns off its printing of errors on the first thread alone.
void silence_hdf5() {
  using SetHandler = int (*)(std::int64_t stack, void* handler, void* data);
  if (const auto set_handler = reinterpret_cast<SetHandler>(dlsym(RTLD_DEFAULT, "H5Eset_auto2"))) {
    set_handler(0, nullptr, nullptr);
  }
}

/// netcdf-cxx4 has no way to set the size of the blocks that are read, which is 8 kB by default.
struct BufferedFile : netCDF::NcFile {
  BufferedFile(const std::string& path, std::size_t block_bytes) {
    netCDF::ncCheck(nc__open(path.c_str(), NC_NOWRITE, &block_bytes, &myId), __FILE__, __LINE__);
    nullObject = false;
  }
};

}  // namespace

std::unique_lock<std::recursive_mutex> lock_netcdf() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  if (thread_local bool is_first = true; std::exchange(is_first, false)) {
    silence_hdf5();
  }
  return lock;
}

void require_regular_file(const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) {
    throw InputError("cannot read {}: {}", path.string(), error.message());
  }
  if (!is_regular_file(status)) {  // opening a pipe would hang
    throw InputError("cannot read {}: it is not a regular file", path.string());
  }
}

NetcdfName::NetcdfName(const std::filesystem::path& path, Use use) {
  // Joining the parts anew drops doubled slashes, which would make a URL. ".." stays, as links may precede
  // it.
  std::filesystem::path local;
  for (const auto& part : absolute(path)) {
    local /= part;
  }
  name_ = local;
  if (name_.find('\\') != std::string::npos) {  // netCDF-4 would turn it into a slash
    descriptor_ = open(name_.c_str(), O_RDONLY | O_CLOEXEC | (use == Use::create ? O_CREAT : 0), 0666);
    netCDF::ncCheck(descriptor_ < 0 ? errno : NC_NOERR, __FILE__, __LINE__);
    name_ = fmt::format("/proc/self/fd/{}", descriptor_);
  }
}

NetcdfName::~NetcdfName() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

void NetcdfCloser::operator()(netCDF::NcFile* file) const {
  const auto lock = lock_netcdf();
  delete file;
}

NetcdfFile open_to_read(const std::filesystem::path& path) {
  require_regular_file(path);
  require_whole_classic_file(path);
  return reading(
      path, [&] { return NetcdfFile(new netCDF::NcFile(NetcdfName(path).c_str(), netCDF::NcFile::read)); });
}

NetcdfFile open_with_buffer(const std::filesystem::path& path, std::size_t most_block_bytes) {
  require_regular_file(path);
  std::error_code unknown;  // opening will name the cause
  const std::size_t block_bytes = std::min<std::size_t>(file_size(path, unknown), most_block_bytes);
  return reading(path, [&] { return NetcdfFile(new BufferedFile(NetcdfName(path).c_str(), block_bytes)); });
}

std::optional<std::string> text_attribute(const netCDF::NcVar& variable, const std::string& name) {
  return text_attribute_by_id(variable.getParentGroup().getId(), variable.getId(), name);
}

std::optional<std::string> text_attribute(const netCDF::NcGroup& file, const std::string& name) {
  return text_attribute_by_id(file.getId(), NC_GLOBAL, name);
}

void throw_read_error(const std::filesystem::path& path, const netCDF::exceptions::NcException& error) {
  switch (error.errorCode()) {
    case NC_ENOMEM:
    case ENOMEM:
    case EIO:
    case EMFILE:
      throw MachineError("cannot read {}: {}", path.string(), cause_of(error));
    case NC_ENOTNC:
      throw InputError("{} is not a NetCDF file. Unpack it if it is an archive", path.string());
    case NC_EHDFERR:
      throw InputError("{} is truncated, damaged or still being written ({}). Fetch or write it again",
                       path.string(), cause_of(error));
    default:
      throw InputError("cannot read {}: {}", path.string(), cause_of(error));
  }
}

void throw_write_error(const std::filesystem::path& path, const netCDF::exceptions::NcException& error) {
  // Of a netCDF-4 file, the library reports a lack of room as "HDF error" or "Permission denied".
  const bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
  throw MachineError("cannot write {}: {}", path.string(), no_room ? std::strerror(errno) : cause_of(error));
}

}  // namespace swsim
