#include "sim/io/input/file_stamp.hpp"

#include <sys/stat.h>

#include "sim/core/errors.hpp"

namespace swsim {

FileStamp::FileStamp(std::filesystem::path path) : path_(std::move(path)), first_(current_state()) {}

FileStamp::State FileStamp::current_state() const {
  struct stat status {};
  if (stat(path_.c_str(), &status) != 0) {
    return {};
  }
  return {true, status.st_ino, status.st_size, {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
}

void FileStamp::require_unchanged() const {
  const State now = current_state();
  if (now == first_) {
    return;
  }
  std::string change = "written to";
  if (!now.exists) {
    change = "removed";
  } else if (now.inode != first_.inode) {
    change = "replaced";
  } else if (now.bytes < first_.bytes) {
    change = fmt::format("cut from {} to {} bytes", first_.bytes, now.bytes);
  }
  throw InputError("{} was {} during the run", path_.string(), change);
}

}  // namespace swsim
