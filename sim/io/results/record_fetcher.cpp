#include "sim/io/results/record_fetcher.hpp"

#include <endian.h>
#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

/// 0 if there is no such file. A FileStamp would also change when a running member adds a record.
ino_t inode_of(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

RecordFetcher::RecordFetcher(std::filesystem::path path)
    : path_(std::move(path)), inode_(inode_of(path_)), places_(classic_places(path_)) {}

void RecordFetcher::read(int variable_id, std::size_t record, std::size_t first,
                         std::span<double> values) const {
  std::vector<std::uint32_t> stored(values.size());
  std::ifstream file(path_, std::ios::binary);
  if (!file && errno != ENOENT) {
    throw MachineError("cannot read {}: {}", path_.string(), std::strerror(errno));
  }
  file.seekg(static_cast<std::streamoff>(places_.begins.at(variable_id) + record * places_.record_bytes +
                                         first * sizeof(float)));
  file.read(reinterpret_cast<char*>(stored.data()),
            static_cast<std::streamsize>(stored.size() * sizeof(float)));
  if (!file || inode_of(path_) != inode_) {
    throw InputError("{} changed while it was being read", path_.string());
  }
  std::ranges::transform(stored, values.begin(),
                         [](std::uint32_t bits) { return std::bit_cast<float>(be32toh(bits)); });
}

}  // namespace swsim
