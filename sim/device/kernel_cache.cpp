#include "sim/device/kernel_cache.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace swsim {
namespace {

namespace fs = std::filesystem;

/// A home that is over its quota looks writable, so only a trial tells.
bool make_folder_with_room(const fs::path& folder) {
  constexpr off_t build_bytes = 2 << 20;
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  std::string trial = folder / "trial-XXXXXX";
  const int descriptor = mkstemp(trial.data());
  if (descriptor < 0) {
    return false;
  }
  unlink(trial.c_str());
  const int cause = posix_fallocate(descriptor, 0, build_bytes);
  close(descriptor);
  return cause != ENOSPC && cause != EDQUOT;
}

/// Code is loaded from a kernel cache, so one in a shared place must belong to this user alone.
fs::path private_temporary_folder() {
  std::error_code error;
  const fs::path temporary = fs::temp_directory_path(error);
  fs::path folder = (error ? fs::path("/tmp") : temporary) / fmt::format("swsim-cache-{}", geteuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid()) {
    return folder;
  }
  std::string unique = folder.string() + "-XXXXXX";
  return mkdtemp(unique.data()) != nullptr ? unique : ".";
}

template <typename T>
bool read_at(std::istream& file, std::uintmax_t offset, T& value) {
  return file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(&value), sizeof value)
      .good();
}

/// A shared library ends with the table of its sections.
bool is_whole_library(std::istream& file, std::uintmax_t bytes) {
  ElfW(Ehdr) header{};
  return read_at(file, 0, header) && std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_shoff + header.e_shnum * header.e_shentsize <= bytes;
}

/// LLVM bitcode is a signature, then blocks that each begin with their kind and their length in words.
bool is_whole_bitcode(std::istream& file, std::uintmax_t bytes) {
  std::array<char, 4> signature{};
  if (!read_at(file, 0, signature) || std::string_view(signature.data(), signature.size()) != "BC\xc0\xde") {
    return false;
  }
  std::uintmax_t end = signature.size();
  for (std::array<std::uint32_t, 2> block{}; read_at(file, end, block) && block[0] != 0;) {
    end += sizeof block + std::uintmax_t{4} * block[1];
  }
  return end == bytes;
}

bool is_damaged(const fs::path& path) {
  const bool library = path.extension() == ".so";
  if (!library && path.filename() != "program.bc") {
    return false;
  }
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff bytes = file.tellg();
  return file && !(library ? is_whole_library(file, bytes) : is_whole_bitcode(file, bytes));
}

std::atomic<int> builds_under_way = 0;

void explain_exit() {
  if (const char* const cache = std::getenv("POCL_CACHE_DIR"); builds_under_way > 0 && cache != nullptr) {
    std::fprintf(
        stderr,
        "error: the OpenCL driver gave up while it built kernels in %s. It writes files of over 1 MB "
        "there: check the free space, the quota and the file-size limit (ulimit -f)\n",
        cache);
  }
}

}  // namespace

fs::path kernel_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "swsim"}, {"HOME", ".cache/swsim"}}) {
    const char* const base = std::getenv(variable);
    if (base != nullptr && *base == '/' && make_folder_with_room(fs::path(base) / below)) {
      return fs::path(base) / below;
    }
  }
  return private_temporary_folder();
}

void remove_damaged_entries(const fs::path& pocl_cache) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(pocl_cache, error); !error && entry != end(entry);
       entry.increment(error)) {
    // Other processes build at the top level, and move only finished files below it.
    if (std::error_code ignored; entry.depth() > 0 && is_damaged(entry->path())) {
      fs::remove(entry->path(), ignored);
    }
  }
}

ExitExplainer::ExitExplainer() {
  [[maybe_unused]] static const int registered = std::atexit(explain_exit);
  ++builds_under_way;
}

ExitExplainer::~ExitExplainer() { --builds_under_way; }

}  // namespace swsim
