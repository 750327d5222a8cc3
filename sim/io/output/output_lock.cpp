#include "sim/io/output/output_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "sim/core/errors.hpp"
#include "sim/io/output/output_paths.hpp"

namespace swsim {
namespace {

/// Locked while a process takes or releases its members, so that none locks a file that is being removed.
/// The members' bytes follow it.
constexpr off_t guard_byte = 0;

/// A length of 0 reaches to the end of any file.
bool lock_bytes(int descriptor, int command, short type, off_t first, off_t length) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = first;
  range.l_len = length;
  return fcntl(descriptor, command, &range) == 0;
}

bool still_named(int descriptor, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

OutputLock::OutputLock(const std::filesystem::path& output_file, const std::vector<int>& members,
                       Reporter& reporter)
    : path_(output_stem(weakly_canonical(absolute(output_file)))),
      first_existing_folder_(nearest_existing_folder(path_)) {
  path_.replace_filename("." + path_.filename().string() + ".swsim-lock");
  if (!open_and_guard()) {
    reporter.warn(fmt::format("the file system of {} has no locks, so take care that no other run writes it",
                              output_file.string()));
    return;
  }
  for (const int member : members) {
    if (!lock_bytes(descriptor_, F_OFD_SETLK, F_WRLCK, guard_byte + 1 + member, 1)) {
      release();
      throw InputError("another run is writing {}. Wait for it, or choose another name with -o",
                       output_file.string());
    }
  }
  lock_bytes(descriptor_, F_OFD_SETLK, F_UNLCK, guard_byte, 1);
}

OutputLock::~OutputLock() { release(); }

bool OutputLock::open_and_guard() {
  while (true) {
    std::error_code error;
    create_directories(path_.parent_path(), error);
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw MachineError("cannot write {}: {}", path_.string(),
                         error ? error.message() : std::strerror(errno));
    }
    if (!lock_bytes(descriptor_, F_OFD_SETLKW, F_WRLCK, guard_byte, 1)) {
      unlink(path_.c_str());
      return false;
    }
    if (still_named(descriptor_, path_)) {
      return true;
    }
    close(descriptor_);
  }
}

void OutputLock::release() noexcept {
  if (lock_bytes(descriptor_, F_OFD_SETLKW, F_WRLCK, guard_byte, 1) &&
      lock_bytes(descriptor_, F_OFD_SETLK, F_WRLCK, guard_byte, 0) && still_named(descriptor_, path_)) {
    unlink(path_.c_str());
  }
  close(descriptor_);
  for (auto folder = path_.parent_path(); folder != first_existing_folder_ && rmdir(folder.c_str()) == 0;) {
    folder = folder.parent_path();
  }
}

}  // namespace swsim
