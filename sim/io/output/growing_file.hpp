#pragma once

#include <cstdint>
#include <filesystem>

#include "sim/io/output/record_appender.hpp"
#include "sim/io/output/record_file.hpp"

namespace swsim {

/// A classic file to which a run adds records. Whenever the process dies, each record that it counts is
/// whole.
///
/// The file is open only during a call, so that an ensemble may have thousands. Each call first checks that
/// no other program has removed, cut or replaced it. Once that has happened, the file is left alone.
class GrowingFile {
 public:
  /// Takes the file as it is now.
  explicit GrowingFile(const OutputReader& file);
  /// Takes a file that is staged with this layout and no records, for when it is in place.
  GrowingFile(std::filesystem::path path, const FileLayout& layout);

  const std::filesystem::path& path() const { return path_; }
  /// What a call has found done to the file, as "removed". Empty while it is intact.
  const std::string& damage() const { return damage_; }

  /// These return whether the file is intact, and throw MachineError if it cannot be written.
  bool check();
  /// `records` has the same number for each record variable. Other variables are overwritten.
  bool append(const Record& records);
  bool finish(const Revision& last);

 private:
  /// What the file system tells of a file without opening it.
  struct Stamp {
    static Stamp of(const std::filesystem::path& file);
    bool operator==(const Stamp&) const = default;

    std::uint64_t inode = 0;
    std::int64_t bytes = -1;
    std::int64_t written_ns = 0;
  };

  void write(const Record& records, std::size_t bytes);

  std::filesystem::path path_;
  Stamp intact_;  ///< while the file has this stamp, its header need not be read
  RecordAppender appender_;
  std::int64_t end_of_records_ = -1;  ///< in bytes, once a write has shown where that is
  std::string header_checksum_;
  std::size_t record_count_ = 0;
  std::string damage_;
};

}  // namespace swsim
