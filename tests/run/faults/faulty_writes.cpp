// Preloaded into swsim, to inject a fault. It counts the writes to files whose names match the wildcard
// $FAULT_FILES, and a renaming counts as a write under the old name. At write number $FAULT_WRITE the process
// gets the signal $FAULT_SIGNAL or, if that is 0, the disk fills up for good.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fcntl.h>
#include <fnmatch.h>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <thread>

namespace {

std::atomic<int> writes_seen = 0;
std::atomic<bool> disk_is_full = false;

int setting(const char* name) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : 0;
}

bool strikes_now(const std::filesystem::path& file) {
  const char* const wildcard = std::getenv("FAULT_FILES");
  return wildcard != nullptr && fnmatch(wildcard, file.filename().c_str(), 0) == 0 &&
         ++writes_seen == setting("FAULT_WRITE");
}

void strike() {
  if (const int number = setting("FAULT_SIGNAL"); number != 0) {
    kill(getpid(), number);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // for another thread to take the signal
  } else {
    disk_is_full = true;
  }
}

/// False if the disk has no room. A full disk still lets a file be changed within its length.
bool admit_write(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  constexpr std::size_t page_bytes = 4096;
  std::error_code ignored;
  const auto file = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored);
  if (strikes_now(file)) {  // a long write may be cut between two pages
    syscall(SYS_pwrite64, descriptor, bytes, count / 2 / page_bytes * page_bytes, offset);
    strike();
  }
  struct stat status {};
  if (disk_is_full && descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 &&
      file.string().starts_with(std::filesystem::current_path().string()) &&
      offset + static_cast<off_t>(count) > status.st_size) {
    errno = ENOSPC;
    return false;
  }
  return true;
}

}  // namespace

extern "C" {
ssize_t faulty_write(int descriptor, const void* bytes, std::size_t count) __asm__("write");
ssize_t faulty_pwrite(int descriptor, const void* bytes, std::size_t count, off_t offset) __asm__("pwrite");
ssize_t faulty_pwrite64(int descriptor, const void* bytes, std::size_t count,
                        off_t offset) __asm__("pwrite64");
int faulty_rename(const char* from, const char* to) __asm__("rename");

ssize_t faulty_write(int descriptor, const void* bytes, std::size_t count) {
  return admit_write(descriptor, bytes, count, lseek(descriptor, 0, SEEK_CUR))
             ? syscall(SYS_write, descriptor, bytes, count)
             : -1;
}

ssize_t faulty_pwrite(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  return admit_write(descriptor, bytes, count, offset)
             ? syscall(SYS_pwrite64, descriptor, bytes, count, offset)
             : -1;
}

ssize_t faulty_pwrite64(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  return faulty_pwrite(descriptor, bytes, count, offset);
}

int faulty_rename(const char* from, const char* to) {
  if (strikes_now(from)) {
    strike();
  }
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
}
