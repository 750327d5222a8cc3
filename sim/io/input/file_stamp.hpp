#pragma once

#include <array>
#include <cstdint>
#include <filesystem>

namespace swsim {

/// Remembers which file a path led to, and its length and time of writing. The libraries would read a file
/// that was cut as zeros, and one that was overwritten as a mixture of two.
class FileStamp {
 public:
  explicit FileStamp(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  /// Throws InputError, naming the file, if it has since been cut, written to, replaced or removed.
  void require_unchanged() const;

  bool operator==(const FileStamp&) const = default;

 private:
  struct State {
    bool exists = false;
    std::uint64_t inode = 0;
    std::int64_t bytes = 0;
    std::array<std::int64_t, 2> written{};  ///< seconds and nanoseconds
    bool operator==(const State&) const = default;
  };
  State current_state() const;

  std::filesystem::path path_;
  State first_;
};

}  // namespace swsim
