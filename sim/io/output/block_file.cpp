// The blocks come first, then their index, then the index's own StoredBlock.
#include "sim/io/output/block_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/io/output/checksum.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {
namespace {

std::uint64_t checksum_of_block(std::string_view bytes) {
  Checksum sum;
  while (!bytes.empty()) {
    sum.add(take_bytes<double>(bytes));
  }
  return sum.value();
}

void require_block_written(bool is_written, const std::filesystem::path& file) {
  if (!is_written) {
    throw MachineError("cannot write {}: {}", file.string(), std::strerror(errno));
  }
}

}  // namespace

BlockWriter::BlockWriter(std::filesystem::path path)
    : path_(std::move(path)),
      staged_(staging_path(path_)),
      descriptor_(open(staged_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  require_block_written(descriptor_ >= 0, path_);
}

BlockWriter::~BlockWriter() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
    unlink(staged_.c_str());
  }
}

StoredBlock BlockWriter::append(std::string_view bytes) {
  StoredBlock block{0, bytes.size(), checksum_of_block(bytes)};
  {
    const std::scoped_lock lock(mutex_);
    block.offset = std::exchange(end_, end_ + bytes.size());
  }
  require_block_written(write_at(descriptor_, bytes, block.offset), path_);
  return block;
}

void BlockWriter::write(const std::string& name, std::string_view bytes) {
  const StoredBlock block = append(bytes);
  const std::scoped_lock lock(mutex_);
  append_bytes(index_, block);
  index_ += name + '\0';
}

void BlockWriter::close() {
  std::string last;
  append_bytes(last, append(index_));
  append(last);
  require_block_written(::close(std::exchange(descriptor_, -1)) == 0, path_);
}

BlockReader::BlockReader(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) {
    throw InputError("cannot read {}: {}", path_.string(), std::strerror(errno));
  }
  try {
    StoredBlock block;
    const off_t end = lseek(descriptor_, -static_cast<off_t>(sizeof block), SEEK_END);
    require_sound(end >= 0 && pread(descriptor_, &block, sizeof block, end) > 0 &&
                  std::cmp_less_equal(block.bytes, end) && block.offset == end - block.bytes);
    const std::string index = bytes_of(block);
    for (std::string_view rest = index; !rest.empty();) {
      block = take_bytes<StoredBlock>(rest);
      const std::string name(rest.substr(0, rest.find('\0')));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      index_[name] = block;
    }
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

BlockReader::~BlockReader() { close(descriptor_); }

void BlockReader::require_sound(bool is_sound) const {
  if (!is_sound) {
    throw InputError("{} is truncated or damaged. Remove it, and --resume does that work again",
                     path_.string());
  }
}

std::string BlockReader::bytes_of(const StoredBlock& block) const {
  std::string bytes(block.bytes, '\0');
  require_sound(pread(descriptor_, bytes.data(), bytes.size(), block.offset) == std::ssize(bytes) &&
                checksum_of_block(bytes) == block.checksum);
  return bytes;
}

std::string BlockReader::read(const std::string& name) const {
  require_sound(has(name));
  return bytes_of(index_.at(name));
}

}  // namespace swsim
