// A file of named blocks of bytes, for work in progress whose size is not known beforehand. Unlike a NetCDF
// file, many threads may read or write it at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace swsim {

/// Plain values end to end, in this machine's byte order.
template <typename Value>
void append_bytes(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// Takes the next of those off the front.
template <typename Value>
Value take_bytes(std::string_view& bytes) {
  Value value{};
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
  return value;
}

struct StoredBlock {
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

/// Throws MachineError, naming the file.
class BlockWriter {
 public:
  /// Starts a new version of `path` under its staging name. After close(), commit_files() puts it in place.
  explicit BlockWriter(std::filesystem::path path);
  /// Without close(), that version is removed.
  ~BlockWriter();
  BlockWriter(const BlockWriter&) = delete;
  BlockWriter& operator=(const BlockWriter&) = delete;

  void write(const std::string& name, std::string_view bytes);
  void close();

 private:
  StoredBlock append(std::string_view bytes);

  std::filesystem::path path_;
  std::filesystem::path staged_;
  int descriptor_;
  std::mutex mutex_;
  std::uint64_t end_ = 0;
  std::string index_;
};

/// Throws InputError, naming the file, if it is damaged or lacks a block.
class BlockReader {
 public:
  explicit BlockReader(std::filesystem::path path);
  ~BlockReader();
  BlockReader(const BlockReader&) = delete;
  BlockReader& operator=(const BlockReader&) = delete;

  bool has(const std::string& name) const { return index_.contains(name); }
  std::string read(const std::string& name) const;

 private:
  std::string bytes_of(const StoredBlock& block) const;
  void require_sound(bool is_sound) const;

  std::filesystem::path path_;
  int descriptor_;
  std::map<std::string, StoredBlock> index_;
};

}  // namespace swsim
