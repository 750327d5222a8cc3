#pragma once

#include <filesystem>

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
  explicit GrowingFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  /// What a call has found done to the file, as "removed". Empty while it is intact.
  const std::string& damage() const { return damage_; }

  /// These return whether the file is intact, and throw MachineError if it cannot be written.
  bool check();
  /// `records` has the same number for each record variable. Other variables are overwritten.
  bool append(const Record& records);
  bool finish(const Revision& last);

 private:
  std::filesystem::path path_;
  std::string header_checksum_;
  std::size_t record_count_ = 0;
  std::string damage_;
};

}  // namespace swsim
